//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

// This file tests that the page acts only on what the person saw.

var tallWindow = chromedp.EmulateViewport(1280, 1400)

const databases = `{"prompt":"Which?","default":"Postgres","options":["Postgres",{"label":"SQLite","description":"One small file."}]}`

// hang stops a server until resume is called. Its requests wait, and do not fail.
func hang(t *testing.T, server *Process) (resume func()) {
	Must(t, server.Cmd.Process.Signal(syscall.SIGSTOP))
	return func() { Must(t, server.Cmd.Process.Signal(syscall.SIGCONT)) }
}

func (b *tab) chosen(labels string) *tab {
	b.t.Helper()
	return b.until(`"[" + [...document.querySelectorAll(".option:has(:checked) .name")].map((e) => e.innerText) + "]"`, "["+labels+"]")
}

// deafen keeps a page from hearing of changes made elsewhere, as happens between two of its polls.
func (b *tab) deafen() *tab {
	b.eval(`((send) => (window.fetch = (path, how) => (path.includes("/state") ? new Promise(() => {}) : send(path, how))))(window.fetch) && 0`)
	return b
}

const (
	press   = input.DispatchMouseEventTypeMousePressed
	release = input.DispatchMouseEventTypeMouseReleased
)

func (b *tab) mouse(kind input.DispatchMouseEventType, x, y float64, count int) *tab {
	return b.do(chromedp.MouseEvent(kind, x, y, chromedp.ButtonLeft, chromedp.ClickCount(count)))
}

func startPage(t *testing.T, form string) (w *World, b *tab, asker, server *Process, link string) {
	w = NewWorld(t)
	server, link = w.Web()
	b = chromium(t, w)
	return w, b, onPage(w, b, link, form), server, link
}

func TestSpaceScrollsAndChoosesNothing(t *testing.T) {
	t.Parallel()
	long := strings.Repeat(`A long paragraph.\n\n`, 90)
	_, b, asker, _, _ := startPage(t, `[{"prompt":"`+long+`","type":"checkbox","options":["ant","bee"],"default":["ant"]},
		{"prompt":"Why?","required":false}]`)
	b.play(strings.Repeat(" ", 8)).shows("Space is scrolling").chosen("ant")
	b.play("<down> ").chosen("ant,bee").play("⏎⏎").focusOn("Submit").play(strings.Repeat(" ", 8)).shows("Press Enter")
	Equal(t, b.eval("scrollY > 0"), "true")
	b.play("c<pause>read it all⏎⏎")
	Equal(t, typists.Brief(resultOf(t, b, asker)), "submitted read it all; answered user +ant +bee; skipped")
}

func TestTheWholeCardChoosesAndAnEmptyOtherIsNoAnswer(t *testing.T) {
	t.Parallel()
	w, b, asker, _, link := startPage(t, databases)
	b.click("Other").chosen("Other…").click("Submit").shows("Write your answer first")
	b.click("One small file.").chosen("SQLite").click("Submit")
	Equal(t, typists.Brief(resultOf(t, b, asker)), "submitted; answered user +SQLite")

	asker = onPage(w, b, link, databases)
	b.click("Submit")
	Equal(t, typists.Brief(resultOf(t, b, asker)), "submitted; answered default +Postgres")
}

func TestAClickOutlastsAChangeOfDetails(t *testing.T) {
	t.Parallel()
	tall := strings.Repeat(`Line.\n\n`, 60)
	_, b, _, _, _ := startPage(t, `{"context":"`+tall+`","prompt":"Which?","options":[{"label":"ant","details":"`+tall+`The end."},"bee"]}`)
	b.shows("The end.")
	x, y := b.centreOf("bee")
	b.mouse(press, x, y, 1)
	b.eval(`fetch("/api/inbox")`) // A slow finger is still down after a trip to the server.
	b.mouse(release, x, y, 1).chosen("bee").until(`document.querySelector(".details").hidden`, "true")
}

func TestQuickClicksOnNextTurnPagesAndNothingElse(t *testing.T) {
	t.Parallel()
	var questions []string
	for _, count := range []int{2, 9, 4} {
		questions = append(questions, fmt.Sprintf(`{"prompt":"Of %d?","required":false,"options":[%s]}`, count, typists.Numbered(count)))
	}
	_, b, asker, _, _ := startPage(t, "["+strings.Join(questions, ",")+"]")
	x, y := b.centreOf("Next")
	for count := 1; count <= 5; count++ {
		b.mouse(press, x, y, count).mouse(release, x, y, count)
	}
	b.focusOn("Submit").play("c<pause>seen⏎⏎")
	Equal(t, typists.Brief(resultOf(t, b, asker)), "submitted seen; unanswered; unanswered; unanswered")
}

func TestAChoiceFromAnotherTabIsShownBeforeItIsSent(t *testing.T) {
	t.Parallel()
	w, b, asker, _, link := startPage(t, databases)
	b.deafen().click("Add a note")
	b.newTab().openForm(link, w.Inbox(1)[0].ID).click("SQLite")
	w.Drafted(`"picked":[1]`)
	// The reply to the note brings the other tab's choice, after Submit was already pressed.
	b.delay(latencies[1]).play("x").click("Submit").shows("changed somewhere else").chosen("SQLite").click("Postgres").click("Submit")
	Equal(t, typists.Brief(resultOf(t, b, asker)), "submitted; answered user +Postgres x")
}

func TestOnlyTheEarlierAnswerThatIsShownIsTaken(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	form := w.Write("form.json", `{"prompt":"What is the service called?"}`)
	decide := func(name string) { w.Open("ask", form).Shows("called?").Send(name, Enter).Exits(0) }
	decide("Ada")
	asker := w.Start("", "ask", form, "--ui", "inbox")
	_, link := w.Web()
	b := chromium(t, w).openForm(link, w.Inbox(1)[0].ID).shows("Ada")
	decide("Grace")
	b.click("Take this answer").shows("answered this question again", "Grace")
	Equal(t, b.eval(`document.querySelector("textarea").value`), "")
	b.click("Take this answer").fieldHolds("Grace").click("Submit")
	Contains(t, asker.Exits(0), `"text": "Grace"`)
}

func TestASubmitCarriesOnlyWhatWasThereAndNeverComesLate(t *testing.T) {
	t.Parallel()
	w, b, asker, server, link := startPage(t, `{"prompt":"Name?"}`)
	resume := hang(t, server)
	b.play("alice⏎ and more").fieldHolds("alice and more")
	resume()
	b.shows("it was not sent", "alice and more")
	Equal(t, typists.Brief(resultOf(t, b, asker)), "submitted; answered user alice")

	asker = onPage(w, b, link, `{"prompt":"Name?"}`)
	resume = hang(t, server)
	// Each action reaches the server as if it had been on its way for a minute.
	b.eval(`(window.send = window.fetch, window.fetch = (path, how) =>
		window.send(path, {...how, body: how.body?.replace(/"expires":(\d+)/g, (_, time) => '"expires":' + (time - 60_000))})) && 0`)
	b.play("bob⏎by")
	resume()
	b.shows("took too long").fieldHolds("bobby").eval(`(window.fetch = window.send) && 0`)
	b.play("⏎")
	Equal(t, typists.Brief(resultOf(t, b, asker)), "submitted; answered user bobby")
}

func TestATabThatOpenedByItselfDoubtsAFirstEnter(t *testing.T) {
	t.Parallel()
	w := NewWorld(t).With("BROWSER=true")
	_, link := w.Web()
	asker := w.Start(dropForm, "ask")
	Until(t, func() bool { return strings.Contains(asker.Err.String(), "in the browser") }, asker.Err.String)
	chromium(t, w).openForm(link, w.Inbox(1)[0].ID).play("<up>⏎").shows("Press Enter again to submit \"Yes, drop them\"").play("2⏎")
	Contains(t, asker.Exits(0), `"value": "No"`)
}

func TestASlashCommandInATabThatOpenedByItselfStopsAtTheReview(t *testing.T) {
	t.Parallel()
	w := NewWorld(t).With("BROWSER=true")
	_, link := w.Web()
	asker := w.Start(`{"prompt":"The old rows?","options":["Keep them","Clear the table"]}`, "ask")
	Until(t, func() bool { return strings.Contains(asker.Err.String(), "in the browser") }, asker.Err.String)
	b := chromium(t, w).openForm(link, w.Inbox(1)[0].ID)
	b.play("/clear⏎").shows("Clear the table", "Change").play("<left>1⏎<pause>⏎")
	Contains(t, asker.Exits(0), `"value": "Keep them"`)
}

func TestASlashCommandInTheFieldOfSuchATabNeedsASecondEnter(t *testing.T) {
	t.Parallel()
	w := NewWorld(t).With("BROWSER=true")
	_, link := w.Web()
	asker := w.Start(`{"prompt":"Which folder?"}`, "ask")
	Until(t, func() bool { return strings.Contains(asker.Err.String(), "in the browser") }, asker.Err.String)
	chromium(t, w).openForm(link, w.Inbox(1)[0].ID).play("/clear⏎").shows("Press Enter again to submit the text").play("⏎")
	Contains(t, asker.Exits(0), `"text": "/clear"`)
}

func TestKeysThatAnswerNothingLeaveATabsFirstEnterInDoubt(t *testing.T) {
	t.Parallel()
	w := NewWorld(t).With("BROWSER=true")
	_, link := w.Web()
	asker := w.Start(dropForm, "ask")
	Until(t, func() bool { return strings.Contains(asker.Err.String(), "in the browser") }, asker.Err.String)
	b := chromium(t, w).openForm(link, w.Inbox(1)[0].ID)
	b.play("<backspace><home> <pause>?⏎<pause><pause>just so<home>⏎").shows("Press Enter again to submit \"Yes, drop them\"").play("2⏎")
	Contains(t, asker.Exits(0), `"value": "No"`)
}

func TestAPasteOutsideAFieldIsKeptAndChoosesNothing(t *testing.T) {
	t.Parallel()
	_, b, asker, _, _ := startPage(t, databases)
	b.eval(`((data) => (data.setData("text", "MySQL"), document.activeElement.dispatchEvent(
		new ClipboardEvent("paste", {clipboardData: data, bubbles: true, cancelable: true}))))(new DataTransfer())`)
	b.play("⏎").shows("Typing does nothing here", "MySQL").click("Other").click("Paste what you typed").play("⏎")
	Equal(t, typists.Brief(resultOf(t, b, asker)), "submitted; answered user MySQL")
}

func TestASecondTapOnNextChoosesNothing(t *testing.T) {
	t.Parallel()
	_, b, _, _, _ := startPage(t, `[{"prompt":"A?","options":["ant"]},{"prompt":"B?","options":[`+typists.Numbered(7)+`]}]`)
	x, y := b.centreOf("Next")
	// Both taps are made in the page, so that no delay of the test comes between them.
	hit := b.eval(fmt.Sprintf(`[1, 2].map(() => ((target) => {
		const card = target.closest(".option");
		target.dispatchEvent(new MouseEvent("click", {detail: 1, clientX: %[1]f, clientY: %[2]f, bubbles: true, cancelable: true}));
		return Boolean(card);
	})(document.elementFromPoint(%[1]f, %[2]f)))`, x-30, y))
	Equal(t, hit, "false,true")
	b.focusOn("Submit").until(`document.querySelectorAll(".review .missing").length`, "2")
}

func TestAMatchByADescriptionIsReviewed(t *testing.T) {
	t.Parallel()
	w, b, asker, _, link := startPage(t, databases)
	b.play("/small⏎").focusOn("Submit").play("c<pause>seen⏎⏎")
	Equal(t, typists.Brief(resultOf(t, b, asker)), "submitted seen; answered user +SQLite")

	asker = onPage(w, b, link, `{"prompt":"Which?","type":"checkbox","options":["Postgres",{"label":"SQLite","description":"One small file."}]}`)
	b.play("/small⏎⏎").focusOn("Submit").play("c<pause>seen⏎⏎")
	Equal(t, typists.Brief(resultOf(t, b, asker)), "submitted seen; answered user +SQLite")

	asker = onPage(w, b, link, databases)
	b.play("/lite⏎")
	Equal(t, typists.Brief(resultOf(t, b, asker)), "submitted; answered user +SQLite")
}
