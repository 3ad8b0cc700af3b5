//go:build e2e

package e2e

import (
	"fmt"
	"image/color"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/parley/parley/internal/cli/demo"
	. "github.com/parley/parley/internal/testkit"
)

const (
	keyboardIsUp = `document.activeElement.matches("textarea, [type=text], [type=search]")`
	troubleShown = `"[" + document.querySelector("#connection").innerText + "]"`
	stopClock    = `((now) => (window.clock = now, performance.now = () => window.clock))(performance.now())`
)

func TestAThumbAnswersEveryKindOfQuestion(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	form := string(demo.Form)
	id := w.Post(form)
	_, link := w.Web()
	b := touchScreen(t, w).do(chromedp.Navigate(link)).shows("Queue choice").fitsAThumb("inbox")
	b.openForm(link, id).fitsAThumb("radio")
	Equal(t, b.violations(), "")
	b.thumb("Details of NATS").shows("js.Publish").chosen("").fitsAThumb("preview")
	b.thumb("Details of NATS").thumb("NATS").chosen("NATS").thumb("Note on NATS").commits("it replays").fitsAThumb("note")
	b.thumb("Next").shows("How long").fitsAThumb("blocks")
	b.thumb("Next").thumb("Shadow").thumb("Other").commits("soak").fitsAThumb("checkbox")

	b.thumb("Next").shows("What worries").until(keyboardIsUp, "false").fitsAThumb("text")
	b.thumb("Your answer").composes("thw").commits("the cost").keys(kb.Enter).composes("and").fieldHolds("the cost\nand")
	b.thumb("Next").shows("What matters").fitsAThumb("rank")
	x, y := b.aimAt("Move Little to operate up")
	b.touchAt(x, y).touchAt(x, y).order("Little to operate Low latency No lost events")
	b.thumb("Next").shows("On which day").until(keyboardIsUp, "false").thumb("Your answer").commits("tomorrow").shows("Read as").fitsAThumb("date")
	b.thumb("Next").shows("How much memory").thumb("Send back…").fitsAThumb("number")
	b.thumb("Next").shows("it replays").fitsAThumb("review")
	b.thumb("Cancel the form").fitsAThumb("cancel").thumb("Keep answering")
	b.thumb("Submit").shows("Your answers are submitted").fitsAThumb("ending")
	Contains(t, w.Run(0, "", "wait", id), `"value": "nats"`, "it replays", "soak", `the cost\nand`)

	b.openForm(link, w.Post(form)).shows("Your earlier answer").fitsAThumb("earlier")
	root := strings.Split(link, "?")[0]
	b.do(chromedp.Navigate(root + "finished")).shows("Queue choice").fitsAThumb("finished")
	b.do(chromedp.Navigate(root + "finished/" + id)).shows("it replays").fitsAThumb("reading")
}

func TestAThumbHandlesFilesAndLongLists(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	items := ""
	for i := range 70 {
		items += fmt.Sprintf(`"item %d",`, i+1)
	}
	b := touchScreen(t, w)
	_, id := showFiles(w, b, link, `[`+layouts+`,{"prompt":"Is this right?","files":["docs/plan.md","fix.diff","main.go"],"aside":"An unknown field."},
		{"prompt":"In which order?","type":"rank",`+layoutRows+`},{"prompt":"Which?","type":"checkbox","options":[`+items+`"needle (Recommended)"]}]`)
	b.picturesDrawn(3).fitsAThumb("gallery")
	b.thumb("Enlarge two.png").shows("2 of 3").fitsAThumb("viewer").thumb("Close").chosen("")
	b.thumb("Next").shows("const tries = 3").fitsAThumb("files")

	photo := w.Write("image.png", string(mockUp(400, 300, 2, color.Black)))
	b.shows("Take a photo").holdUploads().do(chromedp.SetUploadFiles(chromedp.CSS("[capture]"), []string{photo})).shows("Leave out")
	b.thumb("Inbox").notice("would be lost").letUpload("arrive").shows("Remove").until(keyboardIsUp, "false").fitsAThumb("attached")
	b.thumb("Next").picturesDrawn(3).fitsAThumb("rank-pictures")

	b.thumb("Next").shows("1 to 50 of 71").fitsAThumb("long").thumb("Find the recommended").shows("needle")
	b.eval(`document.querySelector("[type=search]").focus()`)
	b.commits("item 63").shows("1 to 1 of 1").keys(kb.Enter).until(keyboardIsUp, "false").chosen("").fitsAThumb("filter")
	b.thumb("Add a note").commits("half a thought")
	w.Drafted("half a thought")
	w.Run(0, "", "cancel", id)
	b.shows("withdrawn", "half a thought").fitsAThumb("unsent")
}

func TestTheMainActionClearsTheKeyboardAndTheScreensEdge(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := touchScreen(t, w)
	_, err := chromedp.Call(b.ctx, emulation.SetSafeAreaInsetsOverride, emulation.SetSafeAreaInsetsOverrideParams{Insets: &emulation.SafeAreaInsets{Bottom: new(int64(34))}})
	Must(t, err)
	onPage(w, b, link, `{"prompt":"Why?","context":"`+strings.Repeat("It goes on. ", 30)+`"}`)
	const foot = `document.querySelector(".primary").getBoundingClientRect().bottom`
	b.until(foot+` + "px"`, "802px")

	// Android's keyboard makes the window smaller.
	const fieldIsClear = `document.activeElement.getBoundingClientRect().bottom <= document.querySelector(".dock").getBoundingClientRect().top`
	b.thumb("Your answer").screenOf(390, 420).until(fieldIsClear, "true").keys("a", kb.Enter, "b", kb.Enter, "c", kb.Enter, "d", kb.Enter, "e")
	b.fieldHolds("a\nb\nc\nd\ne").until(fieldIsClear, "true").save("touch-390-keyboard")

	// Safari's covers the window, and only the visual viewport tells.
	b.screenOf(390, 844).eval(`(Object.defineProperty(visualViewport, "height", {value: 500}), visualViewport.dispatchEvent(new Event("resize")))`)
	b.until(foot+` + "px"`, "492px").until(fieldIsClear, "true")
}

func TestATapCountsOnlyForWhatWasUnderTheFinger(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	const question = `{"prompt":"%s","required":false,"options":["one","two","three","four","five","six","seven"]}`
	id := w.Post("[" + fmt.Sprintf(question, "First?") + "," + fmt.Sprintf(question, "Second?") + "]")
	b := touchScreen(t, w)

	// The clock stands still from the page's start, so the second tap of a double tap in the inbox comes at once.
	script, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: stopClock})
	Must(t, err)
	b.do(chromedp.Navigate(link)).thumb("First?").shows("seven").touchAt(b.centreOf("two")).chosen("")
	_, err = chromedp.Call(b.ctx, page.RemoveScriptToEvaluateOnNewDocument, page.RemoveScriptToEvaluateOnNewDocumentParams(script))
	Must(t, err)

	x, y := b.aimAt("three")
	b.swipe(x, y, -100).settled().chosen("")

	// A line appears above the options while the finger comes down.
	b.openForm(link, id)
	x, y = b.aimAt("three")
	const push = `document.querySelector(".origin").append(...Array.from({length: %d}, () => document.createElement("br")), ".")`
	b.eval(fmt.Sprintf(push, 3))
	b.touchAt(x, y).chosen("")
	x, y = b.aimAt("three")
	b.eval(fmt.Sprintf(push, 1))
	b.touchAt(x, y+10).chosen("three")

	// Two options that stand still can be tapped in quick succession.
	x, y = b.aimAt("three")
	b.touchAt(x, y).touchAt(x, y+66).chosen("four")

	x, y = b.aimAt("Next")
	b.touchAt(x, y).rest(200*time.Millisecond).touchAt(x+8, y-5).until(`document.querySelector("#prompt").innerText`, "Second?").chosen("")
	b.rest(time.Second).touchAt(x, y).shows("Submit").rest(200*time.Millisecond).touchAt(x, y).rest(450*time.Millisecond).touchAt(x, y)
	b.thumb("Change question 2").thumb("five").thumb("Review").thumb("Submit").shows("Your answers are submitted")
	Contains(t, w.Run(0, "", "wait", id), `"value": "four"`, `"value": "five"`)
}

func TestARefusalNamesNoKeyUnderAThumb(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := touchScreen(t, w)
	onPage(w, b, link, `{"prompt":"Which?","type":"checkbox","options":["a","b","c","d","e","f","g"]}`)
	x, y := b.screenOf(320, 568).aimAt("Submit")
	b.touchAt(x, y).notice("Nothing is chosen yet.").touchAt(x, y).notice("Nothing is chosen yet.").fitsAThumb("refusal")

	// A tap on the notice takes it away, and does not tick the option that it covers.
	b.screenOf(320, 568).until(`document.elementsFromPoint(160, 475).map((e) => e.className)`, "notice").until(`document.elementsFromPoint(160, 475).map((e) => e.className)`, "option")
	b.rest(time.Second).touchAt(160, 475).until(`"[" + document.querySelector(".notice").innerText + "]"`, "[]").chosen("")
}

func TestTextOutlastsWhateverAnswersInParleysPlace(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(twoTexts)
	_, link := w.Web()
	flaky := behindFlakyLink(t, link)
	b := touchScreen(t, w).openForm(flaky.link, id).thumb("Your answer")
	for _, status := range []int{502, 404, 403, 200} {
		flaky.answers(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(status)
			_, _ = io.WriteString(w, "<html><h1>Sign in to the hotel</h1></html>")
		})
		b.commits(fmt.Sprint(" word", status)).until(troubleShown, fmt.Sprintf("in its place (%d). What you write is kept", status))
		Lacks(t, b.eval("document.body.innerText"), "hotel")
	}
	b.fitsAThumb("proxy")

	flaky.answers(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	const setOnline = `Object.defineProperty(navigator, "onLine", {value: %t, configurable: true}) && 0`
	b.eval(fmt.Sprintf(setOnline, false))
	b.commits(" tunnel").until(troubleShown, "This device is offline. What you write is kept")
	b.eval(fmt.Sprintf(setOnline, true))
	b.until(troubleShown, "its computer asleep")

	// Without its cookie the browser is a stranger, as a removed device is.
	flaky.answers(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del("Cookie")
		flaky.forward.ServeHTTP(w, r)
	})
	b.commits(" stranger").until(troubleShown, "needs parley's current link")

	// The tab ends, and the next one sends what it had kept.
	b.close()
	flaky.returns()
	b.do(chromedp.Navigate(flaky.link))
	w.Drafted("word502 word404 word403 word200 tunnel stranger")
}

func TestASubmitOverADroppedLinkIsNeitherClaimedNorSentLate(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(`{"prompt":"Why?"}`)
	_, link := w.Web()
	flaky := behindFlakyLink(t, link)
	b := touchScreen(t, w).openForm(flaky.link, id).thumb("Your answer")
	flaky.answers(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	})
	// No request times out, so only the return of the network can end one that hangs.
	b.eval(`((wait) => (window.setTimeout = (act, span) => (span >= 30_000 ? 0 : wait(act, span))))(window.setTimeout) && 0`)
	b.commits("because").thumb("Submit").until(troubleShown, "slow to answer")

	flaky.returns()
	b.until(`(dispatchEvent(new Event("online")), `+troubleShown+`)`, "[]").notice("Not submitted.")
	w.Drafted("because")
	w.Run(4, "", "wait", id, "--wait", "0")

	// Now the submit arrives and its reply is lost. The page learns of the ending from the server.
	flaky.answers(func(w http.ResponseWriter, r *http.Request) {
		flaky.forward.ServeHTTP(httptest.NewRecorder(), r)
		w.WriteHeader(http.StatusGatewayTimeout)
	})
	b.thumb("Submit").until(troubleShown, "(504)").notice("did not confirm")
	Contains(t, w.Run(0, "", "wait", id), "because")
	flaky.returns()
	b.shows("Your answers are submitted", "What was sent has the answers that this page showed")
	Lacks(t, b.eval("document.body.innerText"), "not sent")
}

func TestThePageCanGoOnAHomeScreen(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := touchScreen(t, w).do(chromedp.Navigate(link)).shows("No form is waiting")
	manifest, err := chromedp.Call(b.ctx, page.GetAppManifest, page.GetAppManifestParams{})
	Must(t, err)
	Equal(t, len(manifest.Errors), 0)
	Contains(t, manifest.Data, `"standalone"`)
	faults, err := chromedp.Call(b.ctx, page.GetInstallabilityErrors, cdp.Empty{})
	Must(t, err)
	for _, fault := range faults.InstallabilityErrors {
		t.Error(fault.ErrorID)
	}
	Equal(t, b.eval(`(async () => {
		const {icons} = await (await fetch(document.querySelector("[rel=manifest]").href)).json();
		const addresses = [...icons.map((icon) => icon.src), document.querySelector("[rel=apple-touch-icon]").href];
		const widthOf = async (address) => (await createImageBitmap(await (await fetch(address, {credentials: "omit"})).blob())).width;
		return Promise.all(addresses.map(widthOf));
	})()`), "192,512,512,180")
}
