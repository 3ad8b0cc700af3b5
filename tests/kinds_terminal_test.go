//go:build unix

package tests

import (
	"testing"

	. "github.com/parley/parley/internal/testkit"
	"github.com/parley/parley/internal/testkit/typists"
)

const storagePlan = `{"title":"Storage","questions":[
	{"id":"db","prompt":"Which database?","options":["sqlite","postgres"]},
	{"id":"disk","type":"number","prompt":"How much disk?","max":5000,"unit":"GB","showIf":{"question":"db","is":["postgres"]}},
	{"id":"day","type":"date","prompt":"By when?","showIf":{"question":"disk"}},
	{"id":"order","type":"rank","prompt":"In what order?","options":["auth","billing","search"]},
	{"id":"os","type":"checkbox","prompt":"Which systems?","min":2,"options":["linux","mac"],"small_print":"Builds cost money."}]}`

func TestWizardAsksEveryKindOnASmallTerminal(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	s := w.OnScreen(40, 10, w.Command(Binary, "ask", w.Write("form.json", storagePlan))).Shows("Which database?")
	s.Send("2", Enter, "forty", Enter).Shows("2. How much disk?", "│ forty", "! ")
	s.Send("\x15", Paste("１ 000 GB\r\n")).Shows("Read as 1000 GB")
	s.Send(Enter, "Mar 4, 2027").Shows("3. By when?", "Read as Thursday, 4 March 2027")
	s.Send(Enter).Shows("No answer until").Send(End, " ", Up).Shows("↕ 2. search")
	s.Send(" ", Up, "3", Enter, "1", Enter).Shows("! Choose at least 2.")
	s.KeepQuiet().Send("\x1b+").Shows("Builds cost money.").Send(Down, " ", Enter).Shows("[Review]").Send(Enter)
	Equal(t, typists.Brief(s.Result(0)), "submitted; answered user +postgres; answered user 1000; answered user 2027-03-04; "+
		"answered user >search >billing >auth; answered user +linux +mac")
}

func TestHurriedKeysGiveNoAnswerThatWasNotMeant(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	s := w.Open("ask", w.Write("form.json", `[{"prompt":"Workers?","type":"number","default":3,"max":8},
		{"prompt":"Order?","type":"rank","options":["Speed","Cost","Safety"]}]`)).Shows("typing replaces it")
	s.Send("40\r2\rtomorrow\r").Shows("40 is too large", `You went on to type "2 tomorrow"`)
	s.KeepQuiet().Send("\x155\r\r").Shows("No answer until", "Enter was ignored")
	s.Send("3,1,2").Shows("taken as the whole order").Send(Enter, Enter)
	Equal(t, typists.Brief(s.Result(0)), "submitted; answered user 5; answered user >Safety >Speed >Cost")
	Contains(t, w.Stored("unsent"), "tomorrow")
}

func TestAQuestionHiddenFromAnotherTerminalKeepsItsKeys(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	asker := w.Open("ask", w.Write("form.json", storagePlan)).Shows("Which database?").Send("2", Enter, "12").Shows("Read as 12 GB")
	inbox := w.Open("inbox").Shows("Storage").KeepQuiet().Send(Enter).Shows("Which database?", "● postgres")
	inbox.KeepQuiet().Send("1", " ").Shows("● sqlite")
	asker.Shows("[No longer asked]").Send("3", Enter, Enter).Shows("│ 123")
	inbox.Send(Tab).Shows("2. In what order?", "No answer until")
	inbox.KeepQuiet().Send(Enter, "12", Enter).Shows("[Review]", "(not sent): 123").Send(Enter)
	Equal(t, typists.Brief(asker.KeepQuiet().Result(0)),
		"submitted; answered user +sqlite; hidden; hidden; answered user >auth >billing >search; answered user +linux +mac")
}
