//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

// This file tests that all there is to read on the page can be reached.

const japaneseTable = `| 方式 | 利点 | 欠点 | 費用 | 備考 |
|---|---|---|---|---|
| 共有データベース | 構成が単純で、運用の手間が少ない | 負荷が一か所に集中しやすい | 低い | **「重要」**な変更は事前に連絡 |
| 分割 | 障害の影響を小さくできる | 集計が複雑になる | 高い | 移行に三か月 |`

func planForm() string {
	var lines []string
	for i := range 150 {
		lines = append(lines, fmt.Sprint("line ", i+1, strings.Repeat(" wide", 60*(i%2))))
	}
	context, _ := json.Marshal(japaneseTable)
	preview, _ := json.Marshal(strings.Join(lines, "\n"))
	return fmt.Sprintf(`{"prompt":"Which **plan** for `+"`users`"+`?","context":%s,"options":[{"label":"`+"`tall`"+` one","preview":%s},%s]}`,
		context, preview, typists.Numbered(40))
}

// save writes what the window shows, if pictures are asked for.
func (b *tab) save(name string) {
	if *screenshots != "" {
		picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		Must(b.t, err)
		Must(b.t, os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o644))
	}
}

// inWindow waits until all of an element is in the window.
func (b *tab) inWindow(element string) *tab {
	b.t.Helper()
	return b.until(`((r) => r.top >= -1 && r.bottom <= innerHeight + 1 && r.right <= innerWidth)(`+element+`.getBoundingClientRect())`, "true")
}

func TestATallPreviewAndAJapaneseTableCanBeRead(t *testing.T) {
	t.Parallel()
	for _, width := range []int64{360, 1440} {
		_, b, _, _, _ := startPage(t, planForm())
		b.do(chromedp.EmulateViewport(width, 800)).shows("「重要」な変更").save(fmt.Sprint("japanese-", width))
		Equal(t, b.eval(`[...document.querySelectorAll("td")].every((cell) => cell.offsetHeight < 100)`), "true")

		b.focusOn("tall").keys(kb.Tab).focusOn("Details of tall").keys(kb.Enter).until("document.activeElement.tagName", "PRE")
		b.inWindow("document.activeElement").save(fmt.Sprint("preview-", width))
		Equal(t, b.eval("scrollY < 1000"), "true")
		Equal(t, b.violations(), "")
		b.keys(kb.ArrowRight).until("document.activeElement.scrollLeft > 0", "true")
		b.keys(kb.End).until("((e) => e.scrollTop + e.clientHeight >= e.scrollHeight - 1)(document.activeElement)", "true")
		b.keys(kb.Escape).focusOn("tall").chosen("")

		b.keys("?").shows("Filter the options").inWindow(`document.querySelector("dialog h2")`).inWindow(`document.querySelector("dialog dt")`)
		b.inWindow(`document.querySelector("dialog button")`).save(fmt.Sprint("keys-", width))
	}
}

func TestTitlesAndTheReviewShowNoMarks(t *testing.T) {
	t.Parallel()
	_, b, _, _, _ := startPage(t, planForm())
	b.click("tall one").click("Review").shows("Change").until(`document.querySelector(".answer").innerText + "$"`, "tall one$")
	Lacks(t, b.eval("document.body.innerText"), "`", "*")
	b.click("Inbox").shows("Which plan for users?")
}

func TestALongListNamesItsTicksAndAReloadKeepsThePage(t *testing.T) {
	t.Parallel()
	_, b, asker, _, _ := startPage(t, `[{"prompt":"Name?"},{"prompt":"Which?","type":"checkbox","required":false,"options":[`+typists.Numbered(120)+`]}]`)
	b.play("x⏎2 ").chosen("item 2").play("60 ").chosen("item 60").shows("Ticked, not shown below:\nitem 2").click("Skip").focusOn("Submit")
	b.click("Change question 2").chosen("item 2").shows("Skipped").until("localStorage.length", "0")
	b.do(chromedp.Reload()).shows("Question 2 of 2", "Ticked, not shown below:\nitem 60").save("ticked")
	b.click("item 3").click("Next").click("Submit")
	Equal(t, typists.Brief(resultOf(t, b, asker)), "submitted; answered user x; answered user +item 2 +item 3 +item 60")
}

func TestALinkWorksFromAnotherSiteAndABadOneSaysWhatToDo(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Post(twoTexts)
	_, link := w.Web()
	site := httptest.NewServer(http.HandlerFunc(func(page http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(page, `<!doctype html><a href="%s">the link</a>`, link)
	}))
	defer site.Close()
	origin, _, _ := strings.Cut(link, "/?")
	b := chromium(t, w).do(chromedp.Navigate(origin)).shows("needs parley's current link", "parley web")
	Equal(t, b.violations(), "")
	b.save("no-link")
	b.do(chromedp.Navigate(strings.Replace(site.URL, "127.0.0.1", "localhost", 1))).click("the link").shows("First?")
	b.do(chromedp.Navigate(origin+"/forms/abcdefgh")).shows("There is no such form", "Go to the inbox").save("no-form")
	Equal(t, b.violations(), "")
}
