//go:build e2e

package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	. "github.com/parley/parley/internal/testkit"
)

// This file tests what becomes of a choice or a submit that does not reach the server in time.

const greekForm = `[{"id":"a","prompt":"Which?","options":["Alpha","Beta","Gamma"]},{"id":"b","prompt":"Why?","default":"because"}]`

func badGateway(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }

// phoneOn opens a form on a touch screen behind a proxy. The link is the server's own.
func phoneOn(t *testing.T, w *World, id string) (phone *tab, flaky *flakyLink, link string) {
	_, link = w.Web()
	flaky = behindFlakyLink(t, link)
	return touchScreen(t, w).openForm(flaky.link, id), flaky, link
}

func TestAClosedTabsChoiceDoesNotReplaceANewerOne(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	desk := w.Open("ask", w.Write("form.json", greekForm)).Shows("Which?")
	phone, flaky, _ := phoneOn(t, w, w.Inbox(1)[0].ID)
	phone.thumb("Beta")
	w.Drafted(`"picked":[1]`)
	flaky.answers(badGateway)
	phone.thumb("Alpha").until(troubleShown, "(502)").close()
	desk.Send("3\r").Shows("Why?")
	w.Drafted(`"picked":[2]`)

	flaky.returns()
	phone.do(chromedp.Navigate(flaky.link)).shows("A choice from a closed tab was not applied").fitsAThumb("leftover")
	phone.until("localStorage.length", "0")
	w.Drafted(`"picked":[2]`)

	// A choice that is made now does replace it, and the desk says so.
	phone.holdsStill().thumb("Open the form").shows("Review").holdsStill().thumb("Beta")
	desk.Shows("Your answer to question 1 was changed somewhere else.")
}

func TestAnOpenTabsChoiceGivesWayOnlyToANewerOne(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(greekForm)
	phone, flaky, link := phoneOn(t, w, id)
	desk := phone.newTab().openForm(link, id)

	// The first of these arrives, and its reply is lost.
	flaky.answers(func(w http.ResponseWriter, r *http.Request) {
		flaky.forward.ServeHTTP(httptest.NewRecorder(), r)
		badGateway(w, r)
	})
	phone.thumb("Gamma")
	desk.chosen("Gamma").click("2. Q2")
	flaky.answers(badGateway)
	phone.thumb("Beta")
	flaky.returns()
	desk.notice("Your answer to question 1 was changed somewhere else.").click("1. Q1").chosen("Beta")
	phone.until("localStorage.length", "0")

	flaky.answers(badGateway)
	phone.thumb("Alpha").until(troubleShown, "(502)")
	desk.rest(time.Second).click("Gamma")
	w.Drafted(`"picked":[2]`)
	flaky.returns()
	const told = `Your choice for "1. Which?" was not applied`
	phone.shows(told).chosen("Gamma").fitsAThumb("not-applied").thumb("Review").shows(told)
	Equal(t, phone.violations(), "")
	phone.thumb("Dismiss").until(`document.querySelector(".news")`, "null").thumb("Submit").shows("Your answers are submitted")
	phone.thumb("See what was sent").shows("Your answers", "Gamma")
}

func TestASubmitThatLostSaysWhatWasSentInstead(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(`{"prompt":"Deploy?","options":["Yes","Never"]}`)
	phone, flaky, link := phoneOn(t, w, id)
	phone.thumb("Never")
	w.Drafted(`"picked":[1]`)
	flaky.answers(badGateway)
	phone.thumb("Submit").notice("did not confirm")
	phone.newTab().openForm(link, id).click("Yes").rest(time.Second).click("Submit").shows("Your answers are submitted")
	flaky.returns()
	phone.shows("submitted in a browser", "What was sent differs from what this page showed", "What was sent\n\nYes", "What this page showed\n\nNever")
	Equal(t, phone.fitsAThumb("differs").violations(), "")
}

func TestAHungRequestIsGivenUpOnceOthersGetThrough(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(`{"prompt":"Why?"}`)
	phone, flaky, _ := phoneOn(t, w, id)
	phone.eval(`((wait) => (window.setTimeout = (act, span) => (span >= 30_000 ? 0 : wait(act, span))))(window.setTimeout) && 0`)
	hung := make(chan *http.Request, 1)
	flaky.answers(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if r.Method == http.MethodPost {
			flaky.returns()
			later := r.Clone(t.Context())
			later.Body = io.NopCloser(strings.NewReader(string(body)))
			hung <- later
		}
		<-r.Context().Done()
	})
	phone.thumb("Your answer").commits("the start")
	later := <-hung
	phone.commits(" and the rest").thumb("Submit").notice("Not submitted.").until(troubleShown, "[]")

	// The request that was given up arrives after all.
	reply := httptest.NewRecorder()
	flaky.forward.ServeHTTP(reply, later)
	Contains(t, reply.Body.String(), `"text":"the start and the rest"`, `"spares":[]`)
	phone.thumb("Submit").shows("Your answers are submitted")
	Contains(t, w.Run(0, "", "wait", id), "the start and the rest")
}
