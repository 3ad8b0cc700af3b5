//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

const firstRound = `{"title":"Queue","questions":[
	{"id":"broker","prompt":"Which broker?","options":["Kafka","NATS"]},
	{"id":"keep","prompt":"Keep events how long?","context":"They are small.","options":["A week","A year"]},
	{"id":"risks","prompt":"Any risks?"}]}`

var secondRound = strings.Replace(firstRound, "They are small.", "A year takes 40 GB.", 1)

func TestASecondRoundInPiKeepsTheAnswersAndNotes(t *testing.T) {
	t.Parallel()
	askTwice := func(number int, _ gjson.Result) []call {
		switch number {
		case 1:
			return []call{ask(firstRound)}
		case 2:
			return []call{ask(secondRound)}
		}
		return nil
	}
	for version, script := range map[string]string{"1.10.0": newPi, "0.73.1": oldPi} {
		t.Run(version, func(t *testing.T) {
			h := newPiHost(t, NewWorld(t), script, askTwice)
			h.Run(0, "", "setup", "pi")
			screen := opened(h.interactive("plan the queue"), "Which broker?")
			screen.Press("Down", "n").Shows("Your note on NATS").Press("JetStream on", "Enter", "Enter").Shows("They are small.")
			screen.Press("c").Shows("Your note on this question").Press("For audits", "Enter", "Down", "Enter").Shows("Any risks?")
			screen.Press("Deadlines", "BTab").Shows("They are small.").Press("b").Shows("Your message about")
			screen.KeepQuiet().Press("How small?", "Enter") // Without a pause, the b might belong to the message.
			Contains(t, toolResults(h.model.request(2)), "The message is about the question [keep].", "keep the ids", "Their message: How small?")

			opened(screen, "Your message about question 2: How small?", "Asked again: 1 question changed.",
				"You wrote about this question: How small?", "Context (changed)", "A year takes 40 GB.", "● A year", "For audits")
			screen.Press("Enter").Shows("│ Deadlines").Press("Enter").Shows("[ Submit ]").Press("Enter").Shows("Submitted: Queue")
			_, second, _ := strings.Cut(toolResults(h.model.request(3)), "The user submitted")
			Contains(t, second, "Selected: NATS", "Response note: JetStream on", "Selected: A year", "Note: For audits", "Text: Deadlines")
			Lacks(t, second, "How small?", "Source:")
		})
	}
}

func TestASecondRoundOnThePage(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w).do(tallWindow)
	show := func(form string) *Process {
		asker := w.Start(form, "ask", "--ui", "inbox")
		Until(t, func() bool { return strings.Contains(asker.Err.String(), "\n") }, asker.Err.String)
		id, _, _ := strings.Cut(asker.Err.String(), "\n")
		b.openForm(link, id)
		return asker
	}
	asker := show(firstRound)
	b.play("2⏎2⏎Deadlines").fieldHolds("Deadlines").click("Send back…").play("Which kind?").fieldHolds("Which kind?")
	Equal(t, b.violations(), "")
	b.save("message")
	b.click("Back").shows("They are small.").click("Next").shows("Your answers so far go with it").click("Send back")
	Equal(t, typists.Brief(resultOf(t, b, asker)), "returned Which kind? about risks; answered user +NATS; answered user +A year; answered user Deadlines")

	asker = show(strings.Replace(secondRound, "Any risks?", "Any legal risks?", 1))
	b.shows("Asked again: 2 questions changed.", "You wrote about question 3", "Which kind?", "A year takes 40 GB.").chosen("A year")
	Equal(t, b.violations(), "")
	b.save("second-round")
	b.play("⏎").shows("You wrote about this question", "Your answer was not kept.", "Deadlines").save("earlier-text")
	b.click("Use this version").fieldHolds("Deadlines").play("⏎").shows("Submit").save("second-review")
	b.play("⏎")
	Equal(t, typists.Brief(resultOf(t, b, asker)), "submitted; answered user +NATS; answered user +A year; answered user Deadlines")
}

func TestThePageTicksAllByPointerAndByCtrlA(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w).do(tallWindow)
	asker := onPage(w, b, link, `{"prompt":"Which?","type":"checkbox","options":[`+typists.Numbered(120)+`]}`)
	b.click("Tick all").shows("Ticked now: 120 of 120.", "and 20 more").save("tick-all")
	b.play("/item").shows("1 to 50 of 120")
	const withCtrl = 2
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "a", Code: "KeyA", Modifiers: withCtrl})
	Must(t, err)
	b.shows("Ticked now: 0 of 120.").play(" 119").shows("1 to 1 of 1").click("Tick all that match").shows("Ticked now: 1 of 120.").click("Submit")
	Equal(t, typists.Brief(resultOf(t, b, asker)), "submitted; answered user +item 119")
}
