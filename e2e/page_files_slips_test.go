//go:build e2e

package e2e

import (
	"image/color"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	. "github.com/parley/parley/internal/testkit"
)

// viewerClosed also waits until the viewer's step has left the history, and lets the guard against doubled keys pass.
func (b *tab) viewerClosed() *tab {
	b.t.Helper()
	return b.until(`document.querySelector("dialog")`, "null").until("navigation.canGoForward", "true").rest(time.Second)
}

func TestLookingAtAPictureDoesNotChangeWhatEnterSends(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	asker, _ := showFiles(w, b, link, layouts)
	b.picturesDrawn(3).click("Two columns").chosen("Two columns")
	b.click("Enlarge cards.svg").shows("3 of 3").click("Close").viewerClosed().focusOn("Two columns")
	b.play("o<right>").shows("3 of 3").play("<esc>").viewerClosed().focusOn("Two columns")
	b.click("Enlarge one.png").shows("1 of 3").eval("history.back()")
	b.viewerClosed().focusOn("Two columns")

	// A press on a picture slips off it, onto its card.
	x, y := b.centreOf("Enlarge one.png")
	below, err := strconv.ParseFloat(b.eval(`document.querySelector(".enlarge").getBoundingClientRect().bottom + 9`), 64)
	Must(t, err)
	b.mouse(press, x, y, 1).mouse(release, x, below, 1)
	b.play("⏎").notice(`Press Enter again to submit "Two columns"`).rest(time.Second)
	Contains(t, resultOf(t, b.play("⏎"), asker).Text(), "Two columns")
}

func TestAPasteWaitsAmongHeldKeys(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	asker := onPage(w, b, link, `[{"prompt":"How many?","type":"number"},{"prompt":"What broke?"}]`)
	b.delay(time.Second).play("12⏎").pastePicture(PNG(40, 30, color.Black)).play("see").drop(w.Write("a.log", "log")).play(" picture⏎")
	b.focusOn("Submit").notice(`Attached "a.log"`).rest(time.Second).play("⏎")
	answers := resultOf(t, b, asker).Answers
	Equal(t, attachedNames(answers[0]), "")
	Equal(t, attachedNames(answers[1]), "image.png a.log")
}

func TestAPasteOnTheReviewGoesToTheQuestionJustLeft(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	asker := onPage(w, b, link, twoTexts)
	b.play("a⏎see screenshot⏎").focusOn("Submit").pastePicture(PNG(40, 30, color.Black)).notice("to question 2")
	b.pastePicture(PNG(40, 30, color.White)).notice(`Attached "image-2.png" to question 2`)
	b.rest(time.Second).play("⏎⏎").notice("The form is not sent yet").save("pasted-on-review")
	Equal(t, attachedNames(resultOf(t, b.rest(time.Second).play("⏎"), asker).Answers[1]), "image.png image-2.png")

	b.pastePicture(PNG(9, 9, color.White)).shows("Your attachment", "parley show")
}

func TestAttachingIsSeenAndLeavesTheFocusOnTheAnswer(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	asker, _ := showFiles(w, b, link, layouts)
	b.click("Two columns").click("Enlarge one.png").shows("1 of 3").pastePicture(PNG(40, 30, color.Black)).viewerClosed().shows("PNG, 40 x 30")
	b.eval(`[...document.querySelectorAll("button")].find((e) => e.innerText === "Attach…").focus()`)
	b.focusOn("Attach…").do(chromedp.SetUploadFiles(chromedp.CSS("[type=file]"), []string{w.Write("picked.txt", "picked")}))
	b.notice(`Attached "picked.txt"`).focusOn("Two columns")

	b.drop(w.Project).shows("is a directory").click("Review").rest(time.Second)
	x, y := b.centreOf("Submit")
	b.mouse(press, x, y, 1).mouse(release, x, y, 1).mouse(press, x, y, 2).mouse(release, x, y, 2)
	// Two quick taps can each count as a first click.
	b.notice("The form is not sent yet").click("Submit").notice("The form is not sent yet")
	Equal(t, attachedNames(resultOf(t, b.rest(time.Second).click("Submit"), asker).Answers[0]), "image.png picked.txt")
}

func TestAttachmentsPassBetweenThePageAndTheTerminal(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	asker := onPage(w, b, link, `{"prompt":"What broke?"}`)
	b.pastePicture(PNG(40, 30, color.Black)).notice("Attached")
	screen := w.Tmux(100, 30, "parley", "inbox").Shows("What broke?").KeepQuiet().Press("Enter").Shows("image.png")
	screen.KeepQuiet().Press("C-v").Shows("path").Press(w.Write("trace.log", "a trace"), "Enter").Shows("Attached", "trace.log")
	b.shows("trace.log").click("Remove image.png")
	screen.Hides("image.png")
	Equal(t, attachedNames(resultOf(t, b.rest(time.Second).click("Submit"), asker).Answers[0]), "trace.log")
}

func TestTheFilterWorksOnAGrid(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	asker, _ := showFiles(w, b, link, layouts)
	b.picturesDrawn(3).play("/cards").picturesDrawn(1).shows("cards.svg")
	b.click("Enlarge cards.svg").shows("Full size").play("<esc>").viewerClosed().focusOn("Filter the options")
	Contains(t, resultOf(t, b.play("⏎"), asker).Text(), "Cards")
}

func TestSpaceReadsALongFileInItsBox(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	w.Write("icon.png", string(PNG(16, 16, color.Black)))
	w.Write("long.md", "# Plan\n\n[![badge](icon.png)](https://example.com)\n\n"+strings.Repeat("A step.\n\n", 60))
	b := chromium(t, w)
	showFiles(w, b, link, `{"prompt":"Go?","files":["long.md","main.go","fix.diff"],"options":["yes","no"]}`)
	b.shows("124 lines").picturesDrawn(1).until(`document.querySelector(".icon + a").href`, "example.com").looksRight("long-file")
	Equal(t, b.eval("document.body.scrollHeight < 2 * innerHeight"), "true")
	b.play(strings.Repeat(" ", 12)).chosen("")
	b.until(`((box) => box.scrollTop > 0 && box.scrollHeight - box.scrollTop - box.clientHeight < 2)(document.querySelector(".file-box"))`, "true")
}
