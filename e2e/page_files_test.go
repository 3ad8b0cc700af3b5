//go:build e2e

package e2e

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	. "github.com/parley/parley/internal/testkit"
)

// pastePicture puts a PNG on the browser's clipboard and presses Ctrl+V. It waits for nothing.
// The browser encodes the picture anew and names it image.png.
func (b *tab) pastePicture(picture []byte) *tab {
	b.t.Helper()
	return b.pasteClipboard(map[string][]byte{"image/png": picture})
}

// pasteClipboard is pastePicture for any contents, by their types.
func (b *tab) pasteClipboard(contents map[string][]byte) *tab {
	b.t.Helper()
	// Without a gesture, Chromium lets a page write only if it may also read.
	for _, permission := range []string{"clipboard-read", "clipboard-write"} {
		_, err := chromedp.CallBrowser(b.ctx, browser.SetPermission, browser.SetPermissionParams{
			Permission: &browser.PermissionDescriptor{Name: permission},
			Setting:    browser.PermissionSettingGranted,
		})
		Must(b.t, err)
	}
	blobs := ""
	for mediaType, content := range contents {
		blobs += fmt.Sprintf(`%q: new Blob([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))], {type: %[1]q}),`, mediaType, base64.StdEncoding.EncodeToString(content))
	}
	Equal(b.t, b.eval("navigator.clipboard.write([new ClipboardItem({"+blobs+"})])"), "undefined")
	const ctrl = 2
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "v", Modifiers: ctrl, Commands: []string{"paste"}})
	Must(b.t, err)
	return b
}

// mockUp is a picture of a page with a bar and some columns, on nothing.
func mockUp(width, height, columns int, colour color.Color) []byte {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, image.Rect(0, 0, width, height/8), image.NewUniform(colour), image.Point{}, draw.Src)
	for column := range columns {
		box := image.Rect(column*width/columns, height/8, (column+1)*width/columns, height).Inset(width / 40)
		draw.Draw(picture, box, image.White, image.Point{}, draw.Src)
	}
	var out bytes.Buffer
	_ = png.Encode(&out, picture)
	return out.Bytes()
}

const (
	svgStart   = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 160 100">`
	layoutRows = `"options":[{"label":"One column","description":"Simple, and long.","file":"one.png","recommended":true},
		{"label":"Two columns","file":"two.png","details":"The side bar folds."},{"label":"Cards","file":"cards.svg"}]`
	layouts = `{"prompt":"Which layout?",` + layoutRows + `}`
)

// showFiles opens a form in a project that has some files to show.
func showFiles(w *World, b *tab, link, form string) (asker *Process, id string) {
	w.Write("one.png", string(mockUp(1920, 1200, 1, color.RGBA{R: 200, A: 255})))
	w.Write("two.png", string(mockUp(1920, 1200, 2, color.RGBA{B: 200, A: 255})))
	w.Write("cards.svg", svgStart+`<rect width="160" height="12" style="fill:green"/><circle cx="80" cy="55" r="30"/></svg>`)
	w.Write("docs/plan.md", "# The plan\n\n1. Copy the **orders**.\n2. Switch over.\n\n![The new page](../two.png)\n\nThen delete `old`.\n")
	w.Write("fix.diff", "--- a/main.go\n+++ b/main.go\n@@ -1,2 +1,2 @@\n package main\n-const tries = 1\n+const tries = 3\n")
	w.Write("main.go", "package main\n\n// Main starts. "+strings.Repeat("It goes on. ", 12)+"\nfunc main() {\n\tprintln(\"hi\")\n}\n")
	asker = w.Start(form, "ask", "--ui", "inbox")
	id = w.Inbox(1)[0].ID
	b.openForm(link, id)
	return asker, id
}

func (b *tab) picturesDrawn(count int) *tab {
	b.t.Helper()
	return b.until(`"[" + [...document.images].filter((i) => i.naturalWidth > 0).length + "]"`, fmt.Sprintf("[%d]", count))
}

func TestThePageShowsFiles(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	w.Write("long.txt", strings.Repeat(strings.Repeat("word ", 200)+"\n", 300)+"the very end\n")
	b := chromium(t, w)
	_, id := showFiles(w, b, link, `[`+layouts+`,{"prompt":"Is this right?","files":["docs/plan.md","fix.diff","main.go"]},
		{"prompt":"In which order?","type":"rank",`+layoutRows+`},
		{"prompt":"Long?","files":["long.txt"],"type":"checkbox","options":[{"label":"Code","file":"main.go"},{"label":"Picture","file":"one.png"},
			{"label":"Neither","description":"No file at all."},{"label":"In the text","description":"![It](two.png)"}]}]`)
	b.picturesDrawn(3).shows("one.png", "PNG, 1920 x 1200").looksRight("gallery")
	Equal(t, b.eval(`new Set([...document.images].map((i) => i.closest(".option").offsetTop)).size`), "1")
	b.click("Enlarge two.png").shows("2 of 3").looksRight("viewer").play("<esc>").rest(time.Second)

	b.click("2. Q2").shows("The plan", "The new page", "const tries = 3").picturesDrawn(1).looksRight("texts")
	Lacks(t, b.eval("document.body.innerText"), "![", "**")
	selected := b.eval(`(getSelection().selectAllChildren(document.querySelector(".numbered")), getSelection())`)
	Contains(t, selected, "package main\n\n// Main", "{\n\tprintln(\"hi\")\n}")
	b.click("3. Q3").picturesDrawn(3).looksRight("rank")
	b.click("4. Q4").shows("the very end", "func main()").picturesDrawn(2).play("<down> nwhy<esc>").chosen("Picture").fieldHolds("why").save("mixed")
	Equal(t, b.eval(`performance.getEntriesByType("resource").filter((r) => r.name.includes("/files/")).length`), "3")

	Must(t, os.RemoveAll(w.State("files", id)))
	b.click("1. Q1").do(chromedp.Reload()).shows("no longer kept", "one.png")
}

func TestThePageDrawsEveryFormatOrSaysThatItCannot(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	var asJPEG, asGIF bytes.Buffer
	grey := image.NewGray(image.Rect(0, 0, 30, 20))
	Must(t, jpeg.Encode(&asJPEG, grey, nil))
	Must(t, gif.Encode(&asGIF, grey, nil))
	w.Write("a.jpg", asJPEG.String())
	w.Write("a.gif", asGIF.String())
	w.Write("a.webp", "RIFF\x1a\x00\x00\x00WEBPVP8L\x0d\x00\x00\x00\x2f\x00\x00\x00\x10\x07\x10\x11\x11\x88\x88\xfe\x07\x00")
	w.Write("odd.svg", svgStart+"<undeclared:prefix/></svg>")
	b := chromium(t, w)
	showFiles(w, b, link, `{"prompt":"All there?","files":["a.jpg","a.gif","a.webp","odd.svg"]}`)
	b.picturesDrawn(3).shows("cannot draw this picture", "odd.svg")
}

func TestEnlargingAPictureSettlesNothing(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	asker, _ := showFiles(w, b, link, layouts)
	closed := func() *tab { return b.until(`document.querySelector("dialog")`, "null").chosen("") }
	b.focusOn("One column").play("o").shows("1 of 3").play("<right>").shows("2 of 3").play(" ")
	b.until(`document.querySelector(".stage > img").width`, "1920").play("3").shows("3 of 3").play("⏎⏎ <esc>")
	closed().focusOn("One column").rest(time.Second)

	// The click that closes the view is doubled, and a card lies under it.
	x, y := b.centreOf("One column")
	b.click("Enlarge one.png").shows("1 of 3").click("Close").do(chromedp.MouseClickXY(x, y))
	closed().rest(time.Second)

	b.paced().play("ok go on⏎")
	closed().notice("You typed \"ok go on\"")
	b.rest(time.Second).click("Two columns").click("Review").click("Submit")
	Contains(t, resultOf(t, b, asker).Text(), "Two columns")
}

func TestAFileThatIsOpenedAloneRunsAndFetchesNothing(t *testing.T) {
	t.Parallel()
	var fetches atomic.Int32
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { fetches.Add(1) }))
	defer elsewhere.Close()
	w := NewWorld(t)
	_, link := w.Web()
	script := `<script>document.documentElement.setAttribute("ran", "yes")</script>`
	svg := w.Write("active.svg", svgStart+script+`<style>@import "`+elsewhere.URL+`/style";</style><image href="`+elsewhere.URL+`/image"/></svg>`)
	w.Write("active.html", script+`<img src="`+elsewhere.URL+`/img">`)
	b := chromium(t, w)
	showFiles(w, b, link, `{"prompt":"Safe? ![remote](`+elsewhere.URL+`/remote.png)","files":["active.svg","active.html"]}`)
	const ran = `document.documentElement.getAttribute("ran")`
	addresses := b.picturesDrawn(1).eval(`[document.images[0].src, document.querySelector(".caption > a").href]`)
	for address := range strings.SplitSeq(addresses, ",") {
		b.do(chromedp.Navigate(address)).until("document.documentElement.textContent", "setAttribute")
		Equal(t, b.eval(ran), "null")
	}
	Equal(t, fetches.Load(), 0)

	// Without parley's policy the same picture does both.
	b.do(chromedp.Navigate("file://"+filepath.ToSlash(svg))).until(ran, "yes")
	Until(t, func() bool { return fetches.Load() > 0 }, func() string { return "a fetch" })
}
