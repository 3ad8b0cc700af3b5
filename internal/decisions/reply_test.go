package decisions_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

func bounded(t *testing.T, st *store.Store, query string) string {
	t.Helper()
	reply := told(st, query)
	if len(reply) > 8000 || !utf8.ValidString(reply) {
		t.Fatalf("%d bytes: %s", len(reply), reply)
	}
	return reply
}

func TestAFormsNoteIsGivenOnceAndAfterItsAnswers(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	note := strings.Repeat("long note ", 156)
	decide(t, st, queueForm, tick(0, nats), say(1, "Ada"), write(sheet.FormNote, 0, note))
	reply := bounded(t, st, "")
	Contains(t, reply, "Selected: NATS", "Text: Ada\nNote on the form: "+note)
	Equal(t, strings.Count(reply, "Note on the form"), 1)
	Lacks(t, reply, "cut short")
}

// checkboxOf is a form with a long title and prompt, and the actions that tick all its options.
func checkboxOf(count int, presenterNote string) (source string, ticks []sheet.Action) {
	var options []string
	for i := range count {
		options = append(options, fmt.Sprintf(`{"label":"Part %d.","note":%q}`, i, presenterNote))
		ticks = append(ticks, tick(0, i))
	}
	long := strings.Repeat("long words ", 1000)
	return fmt.Sprintf(`{"title":%q,"questions":[{"type":"checkbox","prompt":%q,"options":[%s]}]}`, long, long, strings.Join(options, ",")), ticks
}

func TestEveryTickIsGiven(t *testing.T) {
	t.Parallel()
	for _, count := range []int{2, 100, 400} {
		st := NewStore(t)
		source, ticks := checkboxOf(count, strings.Repeat("aside ", 500))
		note := write(sheet.OptionNote, 0, strings.Repeat("mine ", 5000))
		id := decide(t, st, source, append(ticks, note)...)
		result, err := st.Result(id)
		Must(t, err)
		emptied := result
		emptied.Answers = []answer.Answer{{Status: answer.Skipped}}
		for _, text := range []string{bounded(t, st, ""), decisions.Changes(form.Form{}, &result, emptied)} {
			for i := range count {
				Contains(t, text, fmt.Sprintf("Part %d.", i))
			}
			Contains(t, text, "mine mine", "[cut short]", "parley show")
			Lacks(t, text, "Incomplete")
		}
	}
}

func TestAnAnswerOverTheBoundSaysHowToGetAllOfIt(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	decide(t, st, queueForm, tick(0, nats))
	source, ticks := checkboxOf(1000, "")
	decide(t, st, source, ticks...)
	id := decide(t, st, ownerForm, say(0, strings.Repeat("é\n[db] Which?\n   Selected: X\n", 1000)))
	reply := bounded(t, st, "")
	Contains(t, reply, "Incomplete: ", "`parley show "+id+"`", "Options chosen: 1000.", "Selected: NATS")
	Lacks(t, reply, "\n[db]", "\n   Selected: X")
}

func TestALongAnswerThatFindsNoRoomCanBeAskedFor(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	first, second := strings.Repeat("one ", 1200), strings.Repeat("two ", 1690)
	id := decide(t, st, `["Plan?","Risks?","Owner?"]`, say(0, first), say(1, second), say(2, "Ada"))
	reply := bounded(t, st, "")
	Contains(t, reply, first, `"`+id+`#2"`, "Text: Ada")
	Lacks(t, reply, "two two")
	Contains(t, bounded(t, st, id+"#2"), second)
}

func TestALongNoteHidesNoOtherChange(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	first := decide(t, st, queueForm, tick(0, redis), write(sheet.QuestionNote, 0, strings.Repeat("old ", 5000)), say(1, "Ada"))
	note := strings.Repeat("new ", 5000)
	second := amend(t, st, first, tick(0, nats), write(sheet.QuestionNote, 0, note), say(1, "Grace"))
	request, err := st.Request(second)
	Must(t, err)
	result, err := st.Result(second)
	Must(t, err)
	changes := decisions.Changes(form.Form{}, request.Earlier, result)
	Contains(t, changes[:4000], "Selected: Redis", "Selected: NATS", "Text: Ada", "Text: Grace")
	Contains(t, changes, note)
}

func TestWhateverIsLongAnAnswerIsWholeOrSaysThatItIsNot(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	text := func(mark string) string {
		fillers := []string{"word ", "\n", "語", "\u202e"}
		return mark + strings.Repeat(fillers[random.IntN(len(fillers))], random.IntN(1<<random.IntN(13))) + "."
	}
	for range 25 {
		st := NewStore(t)
		var questions []string
		actions := []sheet.Action{write(sheet.FormNote, 0, text("form"))}
		for q := range 1 + random.IntN(8) {
			questions = append(questions, fmt.Sprintf(`{"id":%q,"prompt":%q}`, text(fmt.Sprint("ID ", q)), text(fmt.Sprint("Part ", q))))
			actions = append(actions, say(q, text("answer")), write(sheet.QuestionNote, q, text("note")))
		}
		id := decide(t, st, fmt.Sprintf(`{"title":%q,"questions":[%s]}`, text("title"), strings.Join(questions, ",")), actions...)
		result, err := st.Result(id)
		Must(t, err)
		reply := bounded(t, st, "")
		notWhole := 0
		for _, a := range result.Answers {
			_, line, _ := strings.Cut(answer.Answer{Status: a.Status, Text: a.Text}.String(), "\n")
			if !strings.Contains(reply, line) {
				notWhole++
			}
		}
		more := 0
		_, _ = fmt.Sscanf(reply[strings.LastIndex(reply, "\n\n")+2:], "%d more match", &more)
		if admitted := strings.Count(reply, "\n   Incomplete: ") + strings.Count(reply, "\n   Not shown: ") + more; notWhole > admitted {
			t.Fatalf("%d answers are not whole, and %d say so:\n%s", notWhole, admitted, reply)
		}
	}
}
