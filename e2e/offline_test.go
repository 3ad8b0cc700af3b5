//go:build e2e

package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

// This file tests that the page loses no text, whatever becomes of its server and its form.

const twoTexts = `[{"id":"a","prompt":"First?"},{"id":"b","prompt":"Second?"}]`

// close leaves the page, as closing its tab does.
func (b *tab) close() { b.do(chromedp.Navigate("about:blank")) }

func TestEachTabsOfflineTextIsSentByAnyPage(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(twoTexts)
	server, link := w.Web()
	first := chromium(t, w).openForm(link, id)
	second := first.newTab().openForm(link, id).click("2. Q2")
	server.Kill()
	first.play("one⏎").click("Review").shows("server is not answering", "one", "not saved yet").save("offline")
	second.play("two").click("Show my text to copy").shows("2. Second?", "Copy the text")
	Equal(t, second.violations(), "")
	first.close()
	second.close()

	_, link = w.Web()
	first.do(chromedp.Navigate(link)).shows("Inbox")
	w.Drafted(`"text":"one"`)
	w.Drafted(`"text":"two"`)
	first.until("localStorage.length", "0")
}

func TestOfflineTextStandsBackForNewerTextAndCanBePicked(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	terminal := w.Open("ask", w.Write("form.json", twoTexts)).Shows("First?")
	id := w.Inbox(1)[0].ID
	server, link := w.Web()
	b := chromium(t, w).openForm(link, id)
	server.Kill()
	b.play("from the page").shows("server is not answering")
	terminal.Send("from the terminal")
	w.Drafted("from the terminal")

	_, link = w.Web()
	b.shows("current link").newTab().do(chromedp.Navigate(link))
	b.fieldHolds("from the terminal").shows("Both versions are kept", "another version", "from the page").save("two-versions")
	Equal(t, b.violations(), "")
	terminal.Shows("│ from the terminal", "from the page")
	b.click("Use this version").fieldHolds("from the page").play("⏎two⏎").shows("from the terminal").click("Submit")
	b.shows("Your answers are submitted", "1. First?", "from the terminal", "parley show "+id).save("unsent")
	Equal(t, b.violations(), "")
	Equal(t, typists.Brief(terminal.Result(0)), "submitted; answered user from the page; answered user two")
}

func TestOfflineTextOfAFormThatEndedIsKeptAsUnsent(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(twoTexts)
	server, link := w.Web()
	b := chromium(t, w).openForm(link, id).play("saved⏎")
	w.Drafted("saved")
	server.Kill()
	b.play("offline").shows("server is not answering")
	w.Run(0, `{"a":"x","b":"y"}`, "answer", id)
	_, link = w.Web()
	b.newTab().do(chromedp.Navigate(link))
	b.shows("submitted by a script", "1. First?\n\nsaved", "2. Second?\n\noffline", "parley show")
	Contains(t, w.Run(0, "", "show", id), "saved", "offline")
}

func TestThePageSaysWhenARequestHangsOrASaveFails(t *testing.T) {
	t.Parallel()
	w, b, _, server, _ := startPage(t, twoTexts)
	resume := hang(t, server)
	b.play("one").shows("slow to answer")
	resume()
	const warning = `"[" + document.getElementById("connection").innerText + "]"`
	b.until(warning, "[]").until("localStorage.length", "0")

	Must(t, os.RemoveAll(w.State("drafts")))
	Must(t, os.WriteFile(w.State("drafts"), nil, 0o600))
	b.play("two").shows("cannot save")
	// The list of forms still loads, twice over, and that must not take the warning away for a moment.
	b.eval(`(window.flickers = 0, new MutationObserver(() => window.flickers++).observe(document.getElementById("connection"), {childList: true}),
		performance.clearResourceTimings())`)
	b.until(`performance.getEntriesByName(location.origin + "/api/inbox").length >= 2`, "true")
	Equal(t, b.eval("window.flickers"), "0")
	Equal(t, b.eval(`((r) => document.elementFromPoint(r.x + 5, r.y + 5).id)(document.getElementById("count").getBoundingClientRect())`), "count")
	Must(t, os.Remove(w.State("drafts")))
	b.until(warning, "[]").fieldHolds("two")
	w.Drafted("two")
}

func TestTheReviewStaysStillWhenASlowSaveArrives(t *testing.T) {
	t.Parallel()
	_, b, _, server, _ := startPage(t, `[{"id":"a","prompt":"Colour?","options":["red","green"]},
		{"id":"b","prompt":"Why?"},{"id":"c","prompt":"More?","required":false}]`)
	resume := hang(t, server)
	b.play("⏎it is warm⏎⏎").focusOn("Submit").shows("it is warm", "not saved yet").save("not-saved-yet")
	_, before := b.centreOf("Submit")
	resume()
	b.until(`document.body.innerText.includes("not saved yet")`, "false")
	_, after := b.centreOf("Submit")
	Equal(t, after, before)
}

func TestOptionsAndDetailsThatFailedToLoadComeLater(t *testing.T) {
	t.Parallel()
	_, b, _, _, _ := startPage(t, `{"prompt":"Which?","options":["first",{"label":"second","preview":"its preview"},`+typists.Numbered(60)+`]}`)
	const failing = `(window.send ??= window.fetch, window.fetch = () => Promise.reject(new TypeError())) && 0`
	b.eval(failing)
	b.play("<down>").shows("details could not be loaded").eval(`(window.fetch = window.send) && 0`)
	b.shows("its preview").eval(failing)
	b.click("More options").shows("options could not be loaded").eval(`(window.fetch = window.send) && 0`)
	b.shows("item 60")
}

func TestNoWarningFollowsASubmitWithoutAStore(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	asker := w.Start(`{"prompt":"Name?"}`, "ask", "--no-store", "--ui", "browser")
	Until(t, func() bool { return strings.Contains(asker.Err.String(), "token=") }, asker.Err.String)
	link := strings.Fields(asker.Err.String()[strings.Index(asker.Err.String(), "http"):])[0]
	b := chromium(t, w).openForm(link, "").play("Ada⏎").shows("Your answers are submitted")
	asker.Exits(0)
	b.eval(`((send) => (window.fetch = (...request) => send(...request).catch((error) => { window.failures = (window.failures ?? 0) + 1; throw error; })))(window.fetch) && 0`)
	b.until("window.failures >= 2", "true")
	Lacks(t, b.eval("document.body.innerText"), "not answering")
}

func TestKeysThatFindNoFieldAreKept(t *testing.T) {
	t.Parallel()
	const form = `[{"id":"a","prompt":"Colour?","options":["red","green"]},{"id":"b","prompt":"Why?"}]`
	w := NewWorld(t)
	server, link := w.Web()
	b := chromium(t, w)
	isKept := func(id, text string) {
		shown := func() string { return w.Run(0, "", "show", id) }
		Until(t, func() bool { return strings.Contains(shown(), text) }, shown)
	}

	held := w.In("held").Post(form)
	b.openForm(link, held)
	resume := hang(t, server)
	b.play("/gre⏎held for the server").shows("Your keys are kept").close()
	resume()
	b.do(chromedp.Navigate(link))
	isKept(held, "held for the server")

	ended := w.In("ended").Post(form)
	b.openForm(link, ended).play("⏎the start")
	w.Run(0, "", "cancel", ended)
	b.shows("withdrawn").play("and the rest").shows("the start", "Typed after the form had closed\n\nand the rest")
	isKept(ended, "and the rest")

	dead := w.In("dead").Post(form)
	b.openForm(link, dead)
	server.Kill()
	b.play("/gre⏎").shows("nothing is chosen").play("after the filter⏎").chosen("").close()
	w.Run(0, "", "cancel", dead)
	_, link = w.Web()
	b.do(chromedp.Navigate(link)).click("Read the text").shows("Typed outside a field", "after the filter")
}

func TestThePageSendsNoTextThatItDidNotShow(t *testing.T) {
	t.Parallel()
	w, b, _, _, link := startPage(t, `{"prompt":"Branch?","default":"main\udb40\udc21"}`)
	b.shows("unseen characters", "main<U+E0021>")
	onPage(w, b, link, `{"prompt":"Which?","options":[`+typists.Numbered(40)+`]}`)
	b.play("40N<pause>a rant⏎").until("localStorage.length", "0").do(chromedp.Reload()).focusOn("item 1")
	b.eval("scrollTo(0, 0)")
	b.play("⏎").focusOn("Submit").shows("a rant")
}
