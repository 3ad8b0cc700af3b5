package tests

import (
	"strings"
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

const tripForm = `[{"id":"city","prompt":"Which city?"},{"id":"day","prompt":"Which day?","context":"Soon.","options":["Monday","Friday"]},
	{"id":"bag","prompt":"Which bag?","required":false}]`

var changedTrip = strings.Replace(tripForm, "Soon.", "In May.", 1)

// sentBackTrip answers all but the last question, and sends the form back from there.
func sentBackTrip(t *testing.T) *World {
	w := NewWorld(t)
	screen := w.Open("ask", w.Write("trip.json", tripForm), "--ui", "terminal").Shows("Which city?")
	result := screen.Send("Oslo", Enter, Down, Enter).Shows("alt+m send back").Send("\x1bm").Shows("Your message").Send("How big?", Enter).Result(5)
	Equal(t, result.About, "bag")
	Contains(t, w.Run(0, "", "show", result.ID), "Your message about question 3: How big?")
	return w
}

func TestASecondRoundInPlainMode(t *testing.T) {
	t.Parallel()
	w := sentBackTrip(t)
	screen := w.Open("ask", w.Write("trip.json", changedTrip), "--ui", "plain")
	screen.Shows("Question 2 of 3 (changed)", "You wrote about question 3: How big?", "Context (changed): In May.", "Friday [chosen]")
	result := screen.Send("review\n").Shows("1. Submit").Send("1\n").Result(0)
	Equal(t, typists.Brief(result), "submitted; answered user Oslo; answered user +Friday; unanswered")
}

func TestAScriptGetsNoCarriedAnswersAsItsOwn(t *testing.T) {
	t.Parallel()
	w := sentBackTrip(t)
	id := w.Post(changedTrip)
	Contains(t, w.Run(0, "", "show", id), "Asked again", "Oslo")
	w.Run(2, `{"day":"Monday"}`, "answer", id)
	result := Decode[answer.Result](t, w.Run(0, `{"city":"Rome","day":"Monday"}`, "answer", id))
	Equal(t, typists.Brief(result), "submitted; answered script Rome; answered script +Monday; unanswered")
}

func TestASecondRoundIsBlankAfreshAndWithoutAStore(t *testing.T) {
	t.Parallel()
	w := sentBackTrip(t)
	for _, flag := range []string{"--no-store", "--fresh"} {
		screen := w.Open("ask", w.Write("trip.json", changedTrip), "--ui", "terminal", flag).Shows("Which city?")
		Lacks(t, screen.Text(), "Oslo", "Asked again")
		screen.Send("\x03").Result(130)
	}
}
