//go:build e2e

package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/parley/parley/internal/cli/demo"
	. "github.com/parley/parley/internal/testkit"
)

const (
	tapSign   = `"[" + (document.querySelector(".ignored-tap[role=alert]")?.innerText ?? "") + "]"`
	hintShows = `document.querySelector(".more-below").checkVisibility()`
)

func TestAnIgnoredTapSaysSoUnlessItWasDoubled(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := touchScreen(t, w)
	onPage(w, b, link, `[{"prompt":"First?"},{"prompt":"Second?","options":["one","two"],"default":"one"}]`)
	x, y := b.aimAt("Next")
	b.touchAt(x, y).shows("Second?").rest(100*time.Millisecond).touchAt(x, y)
	Equal(t, b.eval(tapSign), "[]")
	b.rest(150*time.Millisecond).touchAt(b.centreOf("two")).until(tapSign, `Your tap on "two" was ignored`).chosen("one").save("ignored-tap")
	b.thumb("two").chosen("two")
	Equal(t, b.eval(tapSign), "[]")
}

func TestNextPassesNoDefaultThatWasNeverInView(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := touchScreen(t, w).screenOf(320, 568).openForm(link, w.Post(string(demo.Form))).until(hintShows, "true")
	b.save("more-below")
	b.thumb("Next").shows("How long").until(hintShows, "true")
	x, y := b.aimAt("Next")
	b.touchAt(x, y).notice("This is the default.").inWindow(`document.querySelector(":checked")`).touchAt(x, y).save("unseen-default")
	b.shows("How long").thumb("Next").shows("Which checks").thumb("Back").shows("How long").thumb("Next").shows("Which checks")

	context := `"context":"` + strings.Repeat("It goes on. ", 60) + `"`
	for question, says := range map[string]string{
		`"type":"number","default":4`:                               "This is the default. Tap Submit again",
		`"type":"checkbox","options":["a","b"],"default":["a","b"]`: "2 options are ticked by default.",
		`"required":false`:                                          "Look this over first.",
	} {
		onPage(w, b, link, `{"prompt":"Which?",`+context+`,`+question+`}`)
		b.thumb("Submit").notice(says).until(hintShows, "false").thumb("Submit").shows("Your answers are submitted")
	}
}

func TestAFileThatDidNotArriveIsRetriedAndNeverMissedInSilence(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(twoTexts)
	_, link := w.Web()
	flaky := behindFlakyLink(t, link)
	b := touchScreen(t, w).openForm(flaky.link, id)
	attach := func(name string) *tab {
		return b.do(chromedp.SetUploadFiles(chromedp.CSS("[type=file][multiple]"), []string{w.Write(name, name)}))
	}
	flaky.refuses("")
	attach("tunnel.log").shows("Retry").until(troubleShown, "502")
	flaky.returns()
	b.shows("Remove")

	// Here only the file is held up, so no return of the server prompts the retry.
	flaky.refuses("/attachments")
	attach("blip.log").shows("Retry")
	flaky.returns()
	b.rest(5 * time.Second).notice(`Attached "blip.log"`)

	flaky.refuses("/attachments")
	attach("left.log").shows("Retry").thumb("Review").shows("Submit").inWindow(`document.querySelector(".uploads")`).thumb("Submit").notice("Not sent")

	// A phone leaves the page without a warning, and the file goes with it.
	b.eval(`(BeforeUnloadEvent.prototype.preventDefault = () => {}) && 0`)
	b.openForm(flaky.link, id).thumb("Next").thumb("Your answer").commits("see the logs").thumb("Review").shows(`"left.log" had not arrived`)
	b.fitsAThumb("missing-file").thumb("Submit").notice(`"left.log" had not arrived`).thumb("Submit").shows("Your answers are submitted")
	Contains(t, w.Run(0, "", "wait", id), "tunnel.log", "blip.log")
	b.until("localStorage.length", "0")
}

func TestAFileThatDidNotArriveBeforeTheEndIsKeptOrNamed(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	flaky := behindFlakyLink(t, link)
	b := touchScreen(t, w)
	failToAttach := func(name string) (id string) {
		id = w.Post(twoTexts)
		b.openForm(flaky.link, id)
		flaky.refuses("")
		b.do(chromedp.SetUploadFiles(chromedp.CSS("[type=file][multiple]"), []string{w.Write(name, name)})).shows("Retry").until(troubleShown, "502")
		w.Run(0, `{"a":"x","b":"y"}`, "answer", id)
		return id
	}
	id := failToAttach("kept.log")
	flaky.returns()
	b.shows("submitted by a script", "Your attachment")
	Contains(t, w.Run(0, "", "show", id), "kept.log")

	id = failToAttach("left.log")
	b.eval(`(BeforeUnloadEvent.prototype.preventDefault = () => {}) && 0`)
	b.do(chromedp.Navigate("about:blank"))
	flaky.returns()
	b.do(chromedp.Navigate(strings.Replace(flaky.link, "/?", "/forms/"+id+"?", 1))).shows(`"left.log" had not arrived`)
}

func TestTickAllIsOfferedOnlyWithinTheLimit(t *testing.T) {
	t.Parallel()
	_, b, _, _, _ := startPage(t, `{"prompt":"Which?","type":"checkbox","max":2,"options":["red","rose","blue"]}`)
	Lacks(t, b.shows("blue").eval("document.body.innerText"), "Tick all")
	b.play("/blue").click("Tick all that match").chosen("blue")
}
