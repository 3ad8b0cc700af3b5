//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	. "github.com/parley/parley/internal/testkit"
)

func TestAnAnswerGivenInOneHostIsKnownInTheOthers(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	inbox := w.Open("inbox").Shows("No form is waiting")
	first, m := codex.start(w, asksAndWaits(queueForm))
	inbox.Shows("Queue", "Codex").Send(Enter).Shows("Which broker?")
	w.KeepQuiet()
	inbox.Send(Down, "nit replays", Enter, Enter, Enter, Enter)
	m.hears(first, "Selected: NATS")
	first.Exits(0)

	lookUp := call{"decisions", `{"query":"broker"}`}
	second, m := claudeCode.start(w, func(request string) *call {
		if strings.Contains(request, "Earlier answers") {
			return nil
		}
		return &lookUp
	})
	m.hears(second, "Response note: it replays")

	h := newPiHost(t, w, newPi, calling(lookUp, ask(queueForm)))
	h.Run(0, "", "setup", "pi")
	screen := opened(h.interactive("go"), "Your earlier answer", "Codex", "2 ○ NATS")
	screen.Press("p").Shows("2 ● NATS").Press("Enter", "Enter", "Enter")
	results := strings.Split(toolResults(h.model.request(2)), "\n----\n")
	Contains(t, results[0], "asked by Codex", "Selected: NATS")
	Contains(t, results[1], "The user submitted", "Response note: it replays")

	id := w.Post(queueForm)
	_, link := w.Web()
	b := chromium(t, w).openForm(link, id).shows("Your earlier answer", ", pi)").until(`document.querySelector(":checked")`, "null")
	if found := b.violations(); found != "" {
		t.Error(found)
	}
	b.keys("p").focusOn("NATS").keys(kb.Enter).shows("Any risks?").click("Skip").focusOn("Submit").keys(kb.Enter)
	Contains(t, w.Run(0, "", "wait", id), `"responseNote": "it replays"`)
}
