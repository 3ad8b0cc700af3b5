package inbox

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"

	. "github.com/parley/parley/internal/testkit"
)

// onFinished is an inbox that lists some submitted forms.
func onFinished(t *testing.T, count int) *model {
	st := NewStore(t)
	for i := range count {
		Answer(t, st, Keep(t, st, fmt.Sprintf(`"Question %d 界?"`, i)).ID, "An answer\n\n\twith \x1b[31m lines")
	}
	m := newModel(&feed{store: st, wake: make(chan struct{}, 1)}, screen.Theme{}, Options{})
	m.fit = func(*sheet.Sheet) {}
	t.Cleanup(func() { m.shutDown(st) })
	m.showFinished()
	m.settle()
	return m
}

// settle lets all the work in the background end.
func (m *model) settle() {
	m.chores.finish()
	m.index.Refresh()
	m.Wake()
}

func (m *model) press(input string) {
	var decoder keys.Decoder
	for _, event := range decoder.Feed([]byte(input)) {
		event.At = event.At.Add(time.Hour) // No guard lasts that long.
		m.Update(event)
	}
}

func (m *model) text(width, height int) string {
	var rows []string
	for _, line := range m.View(width, height).Lines {
		rows = append(rows, line.String())
	}
	return strings.Join(rows, "\n")
}

func TestWithoutTheKeyForYesNothingIsForgotten(t *testing.T) {
	m := onFinished(t, 4)
	inputs := []string{
		"\x18", "\x18", "\r", "\r", "\t", "\x1b[27u", "\x1b[27u", "\x1b[A", "\x1b[B", "\x1b[F", "\x1b[H", "\x1b[6~", "\x1b[3~", "\x7f",
		"y", "Y", "yes\r", "delete\r", " ", "\x1b[200~\x19y\n\x1b[201~", "\x1b[<0;3;5M", "\x1b[<65;3;5M",
	}
	random := rand.New(rand.NewPCG(1, 2))
	asked := 0
	for range 3000 {
		m.press(inputs[random.IntN(len(inputs))])
		m.done = false // The walk goes on after a key that quits.
		m.chores.finish()
		Lacks(t, m.text(1+random.IntN(90), 1+random.IntN(20)), "\x1b")
		if m.finished != nil && m.finished.forgetting != nil {
			asked++
		}
	}
	Equal(t, asked > 20, true)
	Equal(t, len(m.store.Traces()), 4)
}

func TestTheFormThatWasAskedAboutIsForgottenThoughTheListMoves(t *testing.T) {
	m := onFinished(t, 2)
	m.press("\x18")
	Answer(t, m.store, Keep(t, m.store, `"Newer?"`).ID, "yes")
	m.settle()
	Contains(t, m.text(80, 24), `Forget "Question 1`)
	m.press("\x19")
	m.settle()
	Contains(t, m.text(80, 24), "2 finished", "Newer?", "❯ Question 0")
}

func TestKeysTypedAheadOfTheReaderForgetNothing(t *testing.T) {
	m := onFinished(t, 1)
	m.press("\r\x18\x1b[B\x19")
	m.settle()
	Contains(t, m.text(80, 24), "An answer")
	Equal(t, len(m.store.Traces()), 1)
}

func TestQuittingWhileAnAmendmentOpensLeavesNone(t *testing.T) {
	m := onFinished(t, 1)
	m.press("\x0f\x03")
	m.shutDown(m.store)
	Equal(t, len(m.store.Waiting()), 0)
}

func TestAWaitingFormIsCountedAmongTheFinishedOnes(t *testing.T) {
	m := onFinished(t, 1)
	KeepRequest(t, m.store, store.NewRequest(store.Body{Form: Parse(t, `"New?"`)}, store.Origin{Agent: "pi"}))
	m.refresh()
	m.Wake()
	Equal(t, m.View(80, 24).Alert, "pi asks: New?")
	Contains(t, m.text(80, 24), "1 finished · 1 waiting")
}
