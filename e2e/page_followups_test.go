//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

const branching = `[{"id":"db","prompt":"Which database?","options":["Postgres","SQLite"]},
	{"id":"version","prompt":"Which version?","showIf":{"question":"db","is":["Postgres"]}},
	{"id":"why","prompt":"Why that one?","showIf":{"question":"version"}},
	{"id":"owner","prompt":"Who owns it?"}]`

const sized = `[{"id":"workers","prompt":"How many workers?","type":"number","min":1,"max":8,"integer":true,"required":false},
	{"id":"pool","prompt":"Which pool?","showIf":{"question":"workers"}},{"id":"owner","prompt":"Who owns it?"}]`

func (b *tab) tabs(want string) *tab {
	b.t.Helper()
	const names = `[...document.querySelectorAll(".tab-name")].filter((e) => e.checkVisibility()).map((e) => e.innerText)`
	return b.until(`"[" + `+names+` + "]"`, "["+want+"]")
}

func (b *tab) understood(want string) *tab {
	b.t.Helper()
	return b.until(`"[" + document.querySelector("#understood").innerText + "]"`, "["+want)
}

func TestThePageForeseesFollowUps(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	server, link := w.Web()
	b := chromium(t, w)
	asker := onPage(w, b, link, branching)
	resume := hang(t, server)
	b.tabs("1. Q1,2. Q2").shows("Question 1 of 2").play("1⏎").shows("Which version?", "Question 2 of 3")
	b.play("sixteen").tabs("1. Q1,2. Q2,3. Q3,4. Q4").play("⏎it is newest⏎alice⏎").shows("sixteen", "alice")
	b.play("1⏎2⏎").until(`document.querySelector(".review").innerText.includes("Which version?")`, "false").tabs("1. Q1,2. Q2")
	resume()
	b.shows(`Written in the hidden "Which version?" (not sent): sixteen`).play("2").focusOn("Change question 2")
	resume = hang(t, server)
	b.play("1⏎1⏎").shows("Why that one?", "it is newest").play("1⏎2⏎")
	resume()
	b.play("⏎")
	text := resultOf(t, b, asker).Text()
	Contains(t, text, "SQLite", "alice")
	Lacks(t, text, "sixteen", "newest")
}

func TestTheWayBackToTheReviewLeadsThroughNewFollowUps(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	for _, latency := range latencies {
		asker := onPage(w, b, link, branching)
		b.delay(latency).play("2⏎alice⏎1⏎1⏎sixteen⏎newest⏎⏎")
		Contains(t, resultOf(t, b, asker).Text(), "Postgres", "Text: sixteen\n", "Text: newest\n", "Text: alice\n")
	}
}

func TestAFollowUpOffersTheEarlierAnswerOfItsBranch(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	const form = `[{"id":"db","prompt":"Which database holds the invoices?","options":["Postgres","MySQL"]},
		{"id":"version","prompt":"Which version of that database?","options":["old","new"],"showIf":{"question":"db"}}]`
	b := chromium(t, w).openForm(link, w.Post(form)).play("1⏎2⏎⏎").shows("submitted")
	b.openForm(link, w.Post(form)).delay(latencies[1]).play("2⏎p").shows("has no earlier answer")
	Lacks(t, b.eval("document.body.innerText"), "Take this answer")
	b.play("<left>1⏎p").chosen("new").shows("Take this answer")
}

func TestASentenceTakesBackTheBranchesThatItAccepted(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	onPage(w, b, link, `[{"id":"db","prompt":"Which?","options":["Postgres (Recommended)","SQLite"]},
		{"prompt":"Version?","options":["16","17 (Recommended)"],"showIf":{"question":"db"}}]`)
	b.play("Right then").shows("Typing does nothing here").play("<esc>1⏎").shows("Version?").until(`document.querySelector(":checked")`, "null")
}

func TestAQuestionThatAnotherTabHidesKeepsItsTextAndItsKeys(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	id := w.Post(branching)
	writer := chromium(t, w).openForm(link, id).delay(latencies[1]).play("1⏎six")
	w.Drafted("six")
	other := writer.newTab().openForm(link, id).focusOn("Postgres").play("2 ")
	writer.shows("No longer asked").tabs("1. Q1,Follow-up,2. Q2").play("teen⏎1⏎ was for the next one")
	writer.shows("Which database?", "You went on to type \"1").chosen("SQLite")
	w.Drafted("sixteen")
	Until(t, func() bool { return strings.Contains(w.Stored("unsent"), "was for the next one") }, func() string { return w.Stored("unsent") })
	other.chosen("SQLite").play("<up>⏎").fieldHolds("sixteen")
}

func TestStashedTextComesBackWithItsHiddenQuestion(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(branching)
	server, link := w.Web()
	b := chromium(t, w).openForm(link, id).focusOn("Postgres")
	server.Kill()
	b.play("1⏎sixteen<esc><left>2 ").tabs("1. Q1,2. Q2").shows("server is not answering").click("Show my text").shows("sixteen")
	_, link = w.Web()
	b.openForm(link, id).chosen("SQLite")
	w.Drafted("sixteen")
	b.click("Postgres").click("Next").fieldHolds("sixteen")
}

func TestThePageShowsHowAValueIsRead(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	server, link := w.Web()
	b := chromium(t, w)
	const day = `{"prompt":"When?","type":"date"}`
	asker := onPage(w, b, link, day)
	b.shows("Type a date, such as").play("4 March 2027").understood("Read as").shows("Thursday")
	resume := hang(t, server)
	b.play("<backspace>").understood("]")
	resume()
	b.play("<backspace><backspace><backspace>").understood("The date needs its year")
	b.play("2028").understood("Read as Saturday").rest(time.Second).play("⏎")
	Equal(t, resultOf(t, b, asker).Answers[0].Date, "2028-03-04")

	asker = onPage(w, b, link, day)
	b.delay(latencies[1]).play("Mar 4, 2027⏎").shows("was read as Thursday").focusOn("Submit").rest(time.Second).play("⏎")
	Equal(t, resultOf(t, b, asker).Answers[0].Date, "2027-03-04")

	asker = onPage(w, b, link, day)
	b.play("soon")
	b.eval(`((picker) => (picker.value = "2027-03-05", picker.dispatchEvent(new Event("change"))))(document.querySelector("[type=date]"))`)
	b.play("⏎")
	Equal(t, resultOf(t, b, asker).Answers[0].Date, "2027-03-05")
}

func TestKeysAfterAValueWaitForItsReading(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	for _, latency := range latencies {
		for _, keys := range []string{"4⏎main⏎bob⏎⏎", "4<esc><right>main⏎bob⏎⏎", "40⏎<backspace>4⏎main⏎bob⏎⏎"} {
			asker := onPage(w, b, link, sized)
			result := resultOf(t, b.delay(latency).play(keys), asker)
			Equal(t, fmt.Sprint(result.Answers[0].Number, " ", result.Answers[1].Text, " ", result.Answers[2].Text), "4 main bob")
		}
		onPage(w, b, link, sized)
		b.delay(latency).play("forty⏎the main pool⏎").shows("You went on to type \"the main pool\"").understood("That")
		Equal(t, b.eval(`document.activeElement.value + document.activeElement.ariaInvalid`), "fortytrue")
		b.rest(time.Second).play("<backspace><backspace><backspace><backspace><backspace>4⏎").shows("Which pool?")
		b.click("Paste what you typed").fieldHolds("the main pool")
	}
}

func TestAValueTurnsThePageBeforeItIsSaved(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	// A held save must not be given up as lost, however long the test takes.
	const holdSaves = `((send, held) => {
		window.fetch = (path, how) => (path.endsWith("/batch") ? held.then(() => send(path, {...how, signal: null})) : send(path, how));
	})(window.fetch, new Promise((letGo) => (window.letGo = letGo)))`
	start := func() *Process {
		asker := onPage(w, b, link, sized)
		b.eval(holdSaves)
		return asker
	}
	asker := start()
	b.play("04⏎main").shows("Which pool?").fieldHolds("main").eval("letGo()")
	b.notice("Answer 1 was read as 4").play("⏎bob⏎⏎")
	Equal(t, typists.Brief(resultOf(t, b, asker)), "submitted; answered user 4; answered user main; answered user bob")

	start()
	b.play("04").click("Next").shows("Which pool?").eval("letGo()")

	// The reading of "04" must not pass for that of a text which has grown since.
	start()
	b.play("04").understood("Read as 4").play("0⏎main").notice("Your keys are kept").eval("letGo()")
	b.shows("too large", "You went on to type \"main\"").valueIs("040")
}

func TestThePageStaysOnTooFewOrTooManyTicks(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	server, link := w.Web()
	b := chromium(t, w)
	asker := onPage(w, b, link, `[{"prompt":"Pets?","type":"checkbox","min":2,"max":2,"options":["ant","bee","cat"]},{"prompt":"Name?"}]`)
	resume := hang(t, server)
	b.shows("choose exactly 2", "You have ticked 0.").play("1⏎2⏎").shows("You have ticked 1.", "went on to type \"2\"").chosen("ant")
	b.rest(time.Second).play("2 3⏎").shows("You have ticked 3.").rest(time.Second)
	b.play("<up><up> ⏎bob⏎").shows("not saved yet")
	resume()
	b.play("⏎")
	text := resultOf(t, b, asker).Text()
	Contains(t, text, "bee", "cat", "Text: bob\n")
	Lacks(t, text, "ant")
}

func TestThePageShowsUnknownFieldsAsTextOnRequest(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	const aside = "<b>Only</b> **until** the audit"
	onPage(w, b, link, `[{"prompt":"Which?","options":["ant","bee"],"aside":"`+aside+`"},{"prompt":"And?","options":["cat","dog"]}]`)
	b.shows("in a field that parley does not know")
	Lacks(t, b.eval("document.body.innerText"), aside)
	b.play("+").shows("aside", aside).focusOn("ant").play("+").until(`document.querySelector("details").open`, "false")
	b.do(chromedp.Click("summary")).shows(aside).play("<right>+").shows("Typing does nothing here")
}

func TestTheNewControlsLookRight(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	check := func(page string) {
		for _, width := range []int64{360, 1280} {
			for _, theme := range []string{"dark", "light"} {
				b.do(chromedp.EmulateViewport(width, 800)).theme(theme)
				name := fmt.Sprint(page, "-", theme, "-", width)
				if found := b.violations(); found != "" {
					t.Errorf("%s: %s", name, found)
				}
				if *screenshots != "" {
					picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
					Must(t, err)
					Must(t, os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o644))
				}
			}
		}
	}
	onPage(w, b, link, `[{"prompt":"In what order should we try the caches?","type":"rank","recommended":["Valkey","Redis","Memcached"],
		"options":[{"label":"Redis","description":"What we run today.","details":"It needs a **licence**.","preview":"SET key value"},"Valkey","Memcached"]},
		{"prompt":"How much memory?","type":"number","min":1,"max":64,"unit":"GB"},{"prompt":"By when?","type":"date","aside":"The audit starts in April.\nFinance has been told."},
		{"prompt":"Which regions?","type":"checkbox","max":2,"options":["Europe","Asia","Africa"]}]`)
	b.shows("SET key value")
	check("rank-untouched")
	b.play(" <down>").announces("place 2")
	check("rank-held")
	b.play("⏎⏎1,000⏎").understood("1,000")
	check("number")
	b.rest(time.Second).play("<esc><right>4 March 2027").understood("Read as").play("<esc>+").shows("Finance has been told")
	check("date")
	b.play("⏎⏎1 2 3").shows("You have ticked 3.")
	check("ticks")
	b.play("<right>").shows("You have ticked 3")
	check("review-of-values")

	id := w.Post(`[{"id":"cache","prompt":"Add a cache?","options":["Yes","No"]},
		{"prompt":"In what order?","type":"rank","options":["Redis","Valkey"],"showIf":{"question":"cache","is":["Yes"]}}]`)
	b.openForm(link, id).play("1⏎2")
	w.Drafted(`"picked":[1,0]`)
	b.newTab().openForm(link, id).play("2 ")
	b.shows("No longer asked", "This order is kept, and is not sent.")
	check("hidden")
}
