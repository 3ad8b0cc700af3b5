//go:build e2e

package e2e

import (
	"image/color"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/parley/parley/internal/cli/demo"
	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

// firefoxFlow is a tab of Firefox, and a store with its server.
type firefoxFlow struct {
	*tab
	browser bidi
	w       *World
	server  *Process
	link    string
}

// The flows share one Firefox, because it is slow to start.
func TestThePageInFirefox(t *testing.T) {
	t.Parallel()
	shared := firefox(t, NewWorld(t))
	for _, flow := range []struct {
		name string
		run  func(firefoxFlow)
	}{
		{"from the inbox by keys", firefoxFlow.fromTheInboxByKeys},
		{"by mouse in a narrow window", firefoxFlow.byMouseInANarrowWindow},
		{"sentences", firefoxFlow.sentences},
		{"editing ahead", firefoxFlow.editingAhead},
		{"reload and Back", firefoxFlow.reloadAndBack},
		{"two tabs and a dying server", firefoxFlow.twoTabsAndADyingServer},
		{"dragging and sending back", firefoxFlow.draggingAndSendingBack},
		{"files", firefoxFlow.files},
	} {
		t.Run(flow.name, func(t *testing.T) {
			w := NewWorld(t)
			server, link := w.Web()
			b := shared.in(t)
			b.must(b.resize(1280, 1000))
			flow.run(firefoxFlow{b, b.driver.(bidi), w, server, link})
		})
	}
}

const demoAnswers = "submitted all good; answered user +nats -kafkaheavy if small; answered user +30d; answered user +shadow +failover soak; " +
	"skipped; answered user >safety >speed >effort; answered user 2027-03-04; answered user 4"

func (f firefoxFlow) ask(form string) (asker *Process) { return onPage(f.w, f.tab, f.link, form) }

func (f firefoxFlow) gives(asker *Process, want string) {
	f.t.Helper()
	Equal(f.t, typists.Brief(resultOf(f.t, f.tab, asker)), want)
}

func (f firefoxFlow) fromTheInboxByKeys() {
	asker := f.w.Start("", "demo", "--ui", "inbox")
	f.visit(f.link).click("Queue choice").shows("Memory").looksRight("firefox-question").stopClock()
	f.answerDemoByKeys()
	f.shows("Your answers are submitted")
	f.gives(asker, demoAnswers)
}

func (f firefoxFlow) byMouseInANarrowWindow() {
	f.must(f.resize(360, 800))
	asker := f.ask(string(demo.Form))
	f.answerDemoByMouse()
	f.gives(asker, demoAnswers)
}

// Outside a field, a slash or an apostrophe that the page leaves alone opens Firefox's quick find, which takes the keys after it.
func (f firefoxFlow) sentences() {
	id := f.w.Post(`[{"prompt":"Which?","options":[{"label":"Postgres","details":"It needs a server."},"SQLite"]},` + caches + `]`)
	f.openForm(f.link, id).paced()
	f.eval(`addEventListener("keypress", ({key, target}) => "/'".includes(key) && !target.matches("textarea, [type=search]") && (window.quickFind = key), true)`)
	isKept := func(sentence string) {
		f.t.Helper()
		f.play(sentence)
		stored := func() string { return f.w.Stored("unsent") }
		Equal(f.t, f.eval("window.quickFind"), "undefined")
		Until(f.t, func() bool { return strings.Contains(stored(), sentence) }, func() string { return sentence + " in " + stored() })
	}
	isKept("it's either/or")
	f.chosen("").play("<esc>")
	isKept("'tis neither")
	f.play("<esc>")
	isKept("/var is full")
	f.play("<esc>").click("Details of Postgres").shows("It needs a server")
	isKept("/opt is full")
	f.click("2. Q2")
	isKept("/tmp isn't full")
	f.order(cachesAtFirst).click("Review")
	isKept("/srv isn't full")
	f.w.Run(0, "", "cancel", id)
	f.shows("withdrawn")
	isKept("/usr isn't full")
}

// The page plays the keys that waited for the server by itself, and must move the caret as the browser would have.
func (f firefoxFlow) editingAhead() {
	asker := f.ask(`[{"prompt":"How many?","type":"number"},{"prompt":"Why?"}]`)
	resume := hang(f.t, f.server)
	f.play("3⏎i👍k<left><left><right><backspace>n<home>th<end> sp<backspace>o").shows("Your keys are kept")
	resume()
	f.fieldHolds("think so").play("⏎").focusOn("Submit").rest(time.Second).play("⏎")
	f.gives(asker, "submitted; answered user 3; answered user think so")
}

// Firefox may put the old ticks and texts back into a page by itself. Only the draft may count.
func (f firefoxFlow) reloadAndBack() {
	const form = `[{"prompt":"Pets?","type":"checkbox","options":["ant","bee","cat"]},{"prompt":"Why?"}]`
	terminal := f.w.Open("ask", f.w.Write("form.json", form)).Shows("Pets?")
	f.openForm(f.link, f.w.Inbox(1)[0].ID).play("1cold⏎")
	f.must(f.browser.tell("browsingContext.reload", object{"wait": "complete"})).chosen("ant").fieldHolds("old")
	terminal.Shows("old")

	f.click("Inbox").shows("1 waiting")
	terminal.Send("12", Down, "cer", Enter)
	f.w.Drafted("older")
	f.eval("history.back()")
	f.chosen("bee").fieldHolds("older").click("Next").play("fur⏎").shows("fur").click("Submit")
	Equal(f.t, typists.Brief(terminal.Result(0)), "submitted; answered user +bee older; answered user fur")

	f.click("Inbox").shows("Finished").eval("history.back()")
	f.shows("submitted").until(`"controls " + document.querySelectorAll("input, .primary").length`, "controls 0")
}

func (f firefoxFlow) twoTabsAndADyingServer() {
	id := f.w.Post(twoTexts)
	second := f.browser.newTab(f.t).openForm(f.link, id).play("one")
	f.openForm(f.link, id).fieldHolds("one").click("2. Q2").play("two")
	second.click("2. Q2").fieldHolds("two").click("Back")

	f.server.Kill()
	second.play("<end> offline").shows("server is not answering")
	second.must(second.driver.(bidi).tell("browsingContext.close", object{}))
	_, link := f.w.Web()
	f.play(" more").openForm(link, id).click("Review").shows("one offline", "two more").click("Submit").shows("submitted")
	Equal(f.t, typists.Brief(f.w.Start("", "wait", id).Result(0)), "submitted; answered user one offline; answered user two more")
}

func (f firefoxFlow) draggingAndSendingBack() {
	asker := f.ask("[" + caches + `,{"prompt":"Why?"}]`)
	_, toY := f.centreOf("Memcached, place")
	x, y := f.centreOf("Redis, place")
	f.must(f.browser.perform("pointer", pointerTo(x, y), buttonDown, pointerTo(x, y+10), pointerTo(x, toY), buttonUp))
	f.order("Valkey Memcached Redis Dragonfly").click("Review").click("Send back").play("what's Valkey?⏎").shows("sent back")
	f.gives(asker, "returned what's Valkey?; answered user >Valkey >Memcached >Redis >Dragonfly; unanswered")
}

func (f firefoxFlow) files() {
	asker, _ := showFiles(f.w, f.tab, f.link, layouts)
	f.picturesDrawn(3).looksRight("firefox-gallery").click("Enlarge two.png").shows("2 of 3").play("<esc>").viewerClosed().rest(time.Second)
	picture := string(PNG(9, 9, color.Black))
	f.must(f.browser.pickFiles(f.w.Write("shot.png", picture))).notice(`Attached "shot.png"`).picturesDrawn(4)
	f.rest(time.Second).click("Two columns").click("Review").click("Submit")
	answered := resultOf(f.t, f.tab, asker).Answers[0]
	Equal(f.t, answered.Selected[0].Label, "Two columns")
	attached, err := os.ReadFile(answered.Attachments[0].Path)
	Must(f.t, err)
	Equal(f.t, string(attached), picture)
}
