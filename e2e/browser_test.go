//go:build e2e

package e2e

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/cli/demo"
	. "github.com/parley/parley/internal/testkit"
)

var (
	pictures    = flag.String("pictures", "", "write the manual's picture of the browser to this directory")
	screenshots = flag.String("screenshots", "", "write a picture of every page that is checked to this directory")
)

// answerDemoByKeys and answerDemoByMouse give the same answers, with every type of question, Other and each kind of note.
func (b *tab) answerDemoByKeys() {
	b.focusOn("Kafka").keys("nheavy", kb.Enter, kb.ArrowDown).focusOn("NATS").shows("js.Publish").until(`document.querySelector(":checked")`, "null")
	b.keys("cif small", kb.Enter).focusOn("NATS").keys(kb.ArrowUp, "r").focusOn("NATS").keys(kb.Enter).focusOn("30 days").keys(kb.Enter).focusOn("Shadow")
	b.keys(kb.Enter).shows("Nothing is chosen").keys(" 3").focusOn("Kill").keys("4").focusOn("Your own").keys("soak", kb.Enter).focusOn("Your answer")
	b.keys(kb.Enter).focusOn("Low latency").keys(kb.ArrowDown, "1", kb.Enter).shows("On which day").keys("4 March 2027", kb.Enter).shows("How much memory")
	b.keys(kb.Enter).focusOn("Submit").keys("call good", kb.Enter, kb.Enter)
}

func (b *tab) answerDemoByMouse() {
	b.click("Note on Kafka").keys("heavy").click("Details of NATS").shows("js.Publish").click("NATS").click("Add a note").keys("if small").click("Next")
	b.click("30 days").click("Next").click("Kill a node").click("Shadow").click("Other").keys("soak").click("Next").shows("What worries").click("Skip")
	b.click("Move No lost events up").click("Next").shows("On which day").keys("4 March 2027").click("Next").shows("How much memory").keys(kb.Enter)
	b.focusOn("Submit").click("Add a note").keys("all good").click("Submit")
}

func TestEverySurfaceGivesTheSameResult(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	results := map[string]answer.Result{}
	results["wizard"] = w.Open("demo").Shows("Which broker").
		Send("nheavy\r", "2cif small\r", Enter, Enter, "314soak\r", Enter, Down+"1"+Enter, "4 March 2027\r", Enter, "call good\r", Enter).Result(0)
	results["plain"] = w.Open("demo", "--ui", "plain").
		Send("note\n1\nheavy\nnote\nquestion\nif small\n2\n2\n3 1 other\nsoak\n\n2 1 3\n4 March 2027\n4\nnote\nall good\nsubmit\n").Result(0)

	_, link := w.Web()
	b := chromium(t, w)
	inBrowser := func(name string, act func()) {
		asker := w.Start("", "demo", "--ui", "inbox")
		b.openForm(link, w.Inbox(1)[0].ID)
		act()
		b.shows("Your answers are submitted")
		results[name] = asker.Result(0)
	}
	inBrowser("keyboard", b.answerDemoByKeys)
	inBrowser("mouse", b.answerDemoByMouse)

	want := results["wizard"]
	Contains(t, want.Text(), "all good", "value: nats", "heavy", "if small", "value: 30d", "value: shadow", "Other: soak", "Skipped", "Rank 1: No lost", "2027-03-04", "4 GB")
	for name, got := range results {
		// Only the id, the time and the surface may differ.
		got.Ended = want.Ended
		got.ID = want.ID
		got.Via = want.Via
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s gave\n%s\nthe wizard gave\n%s", name, got.Text(), want.Text())
		}
	}
}

func TestBrowserLooks(t *testing.T) {
	t.Parallel()
	w := NewWorld(t).With("PARLEY_AGENT=Codex")
	id := w.Post(string(demo.Form))
	_, link := w.Web()
	b := chromium(t, w)
	save := func(dir, name string) {
		if dir != "" {
			picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
			Must(t, err)
			Must(t, os.WriteFile(filepath.Join(dir, name+".png"), picture, 0o644))
		}
	}
	check := func(page string) {
		for _, width := range []int64{360, 1280} {
			for _, theme := range []string{"dark", "light"} {
				b.do(chromedp.EmulateViewport(width, 800)).theme(theme)
				name := fmt.Sprint(page, "-", theme, "-", width)
				if found := b.violations(); found != "" {
					t.Errorf("%s: %s", name, found)
				}
				save(*screenshots, name)
			}
		}
	}
	b.do(chromedp.Navigate(link)).shows("Queue choice", "billing-api · Codex").until("document.title + location.href + '$'", "(1) Inbox · parley"+strings.Split(link, "?")[0]+"$")
	check("inbox")
	b.openForm(link, id).shows("Memory")
	check("table")
	b.keys("2").focusOn("NATS").keys(" nJetStream on", kb.Enter).shows("js.Publish")
	save(*pictures, "browser")
	for _, page := range []string{"code", "blocks", "checkbox", "text", "rank", "date", "number"} {
		check(page)
		b.click("Next")
	}
	b.shows("Your note: JetStream on").keys("b")
	check("review")
	b.keys(kb.Escape, "?").shows("Filter the options")
	check("keys")
	b.keys(kb.Escape).click("Cancel the form").click("Cancel it").shows("The form is cancelled")
	check("ended")
	w.Run(130, "", "wait", id)
}

func TestBrowserSharesTheDraft(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	terminal := w.Open("ask", w.Write("form.json", `[{"prompt":"First?"},{"prompt":"Second?"},{"prompt":"Third?"}]`)).Shows("First?").Send("one")
	w.Drafted("one")
	id := w.Inbox(1)[0].ID
	server, link := w.Web()
	first := chromium(t, w).openForm(link, id).fieldHolds("one").click("2. Q2")
	second := first.newTab().openForm(link, id).click("3. Q3")
	first.keys("two")
	second.keys("three")
	first.eval(`document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", isComposing: true, bubbles: true}))`)
	first.keys("!")
	terminal.Send(Tab, Tab, Tab).Shows("one", "two!", "three")
	first.shows("Second?")

	server.Kill()
	second.keys(" offline").shows("server is not answering").fieldHolds("three offline")
	_, link = w.Web()
	first.openForm(link, id)
	terminal.Shows("three offline").Send(Enter).Exits(0)
	second.shows("submitted in another terminal")
}

func TestBrowserLongListReviewAndSendBack(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	var options []string
	for i := range 20_000 {
		options = append(options, fmt.Sprintf(`"item %d"`, i+1))
	}
	id := w.Post(`[{"prompt":"Which?","options":[` + strings.Join(options, ",") + `,"needle"]},
		{"prompt":"How?","options":["a","b (Recommended)"]},{"prompt":"Why?"}]`)
	_, link := w.Web()
	b := chromium(t, w).openForm(link, id).shows("1 to 50 of 20001").until(`document.querySelectorAll("input").length < 60`, "true")
	b.click("More options").focusOn("item 51").keys(kb.ArrowUp).focusOn("item 50").keys(kb.End).focusOn("Other")
	b.keys(kb.ArrowUp, "/ndl", kb.Enter).shows("How?").keys("R").shows("accepted recommendation").keys(kb.Enter).shows("Question 3 is required")
	b.keys(kb.Escape, kb.ArrowRight, "bnot yet", kb.Enter).shows("sent back")
	Contains(t, w.Run(5, "", "wait", id, "--format", "text"), "Their message: not yet", "Selected: needle", "Source: recommended", "Unanswered")
}

func TestBrowserShowsFormTextAsText(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	const text = `<img src=x onerror=alert(1)> [a](javascript:alert(1)) ![b](http://127.0.0.1/c.png)`
	id := w.Post(strings.ReplaceAll(`{"title":"X","description":"X","questions":[{"label":"X","prompt":"X","context":"X","placeholder":"X",
		"options":[{"label":"X","description":"X","details":"X","preview":"X","note":"X"}]}]}`, "X", text))
	_, link := w.Web()
	const marked = `"found " + document.querySelectorAll("main img, main a").length`
	b := chromium(t, w).openForm(link, id).shows("<img src=x", "[a](javascript:alert(1))").until(`document.querySelector("pre").innerText`, text).until(marked, "found 0")
	b.keys(" ", kb.ArrowRight).shows("Presenter note: "+text).until(marked, "found 0")
	b.until(`"foreign " + performance.getEntriesByType("resource").filter((r) => !r.name.startsWith(location.origin)).length`, "foreign 0")
}

func TestBrowserKeepsAChoiceMadeOfflineButSubmitsNothingLate(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(`{"prompt":"Which?","options":["Postgres","SQLite"],"default":"Postgres"}`)
	server, link := w.Web()
	b := chromium(t, w).openForm(link, id).focusOn("Postgres")
	server.Kill()
	b.keys("2").focusOn("SQLite").keys(kb.Enter).shows("server is not answering")
	b.until(`document.querySelector(":checked").closest("label").innerText`, "SQLite")
	_, link = w.Web()
	b.newTab().do(chromedp.Navigate(link)).shows("Inbox")
	w.Drafted(`"picked":[1]`)
	w.Run(4, "", "wait", id, "--wait", "0")
	b.keys("?").shows("Close the help").keys("q").until(`document.querySelector("dialog")`, "null")
	b.focusOn("SQLite").keys(kb.Enter).shows("Your answers are submitted")
	Contains(t, w.Run(0, "", "wait", id), `"value": "SQLite"`)
}
