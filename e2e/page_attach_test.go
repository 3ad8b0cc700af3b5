//go:build e2e

package e2e

import (
	"image/color"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/parley/parley/answer"
	. "github.com/parley/parley/internal/testkit"
)

// drop drags files from outside the browser to a corner of the page.
func (b *tab) drop(paths ...string) *tab {
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		_, err := chromedp.Call(b.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 5, Y: 5, Data: data})
		Must(b.t, err)
	}
	return b
}

// holdUploads makes each upload wait until the page calls arrive or fail.
func (b *tab) holdUploads() *tab {
	b.eval(`((send) => {
		XMLHttpRequest.prototype.send = function (body) {
			window.upload = {arrive: () => send.call(this, body), fail: () => this.dispatchEvent(new Event("error"))};
		};
	})(XMLHttpRequest.prototype.send)`)
	return b
}

func (b *tab) letUpload(outcome string) *tab {
	b.t.Helper()
	b.until("typeof window.upload", "object").eval("(upload." + outcome + "(), delete window.upload)")
	return b
}

func (b *tab) warnsOnClose() string {
	return b.eval(`!dispatchEvent(new Event("beforeunload", {cancelable: true}))`)
}

func attachedNames(a answer.Answer) string {
	var names []string
	for _, attached := range a.Attachments {
		names = append(names, attached.Name)
	}
	return strings.Join(names, " ")
}

func TestThePageTakesAttachmentsByPasteDropAndPicker(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	asker, id := showFiles(w, b, link, `[{"prompt":"What broke?"},{"prompt":"Where?","options":["here","there"]},{"prompt":"More?"}]`)
	b.pastePicture(mockUp(800, 500, 3, color.Black)).shows("PNG, 800 x 500").picturesDrawn(1).play("⏎").shows("Where?")

	b.drop(w.Write("<b>trace.log", "a trace"), w.Write("shot.png", string(PNG(9, 9, color.Black)))).shows(`Attached "shot.png"`)
	b.do(chromedp.SetUploadFiles(chromedp.CSS("[type=file]"), []string{w.Write("picked.txt", "picked")})).shows(`Attached "picked.txt"`)
	b.click("Remove shot.png").click("Put back shot.png").shows(`Attached "shot.png"`).click("Remove picked.txt").shows("Removed \"picked.txt\"")
	b.drop(w.Project, w.Write("broken.png", "no picture"), w.Write("huge.bin", strings.Repeat("\x00", 20<<20+1)))
	b.shows("is a directory", "has the name of a picture", "limit of 20 MiB").looksRight("attachments").click("here").click("Next")

	b.shows("More?").pasteClipboard(map[string][]byte{"text/plain": []byte("a\tcell"), "image/png": PNG(9, 9, color.White)}).fieldHolds("a\tcell")
	b.newTab().openForm(link, id).click("Review").shows("image.png", "<b>trace.log").picturesDrawn(2).close()
	b.play("⏎").shows("shot.png").picturesDrawn(2).looksRight("attached-review")
	Lacks(t, b.eval("document.body.innerText"), "Attached: ")
	b.click("Submit").notice("The form is not sent yet").rest(time.Second).click("Submit")
	answers := resultOf(t, b, asker).Answers
	Equal(t, answers[0].Status, answer.Answered)
	Equal(t, attachedNames(answers[0]), "image.png")
	Equal(t, attachedNames(answers[1]), "<b>trace.log shot.png")
	Equal(t, attachedNames(answers[2]), "")

	b.do(chromedp.Navigate(strings.Replace(link, "/?", "/finished/"+id+"?", 1))).shows("<b>trace.log").picturesDrawn(2).looksRight("attached-finished")
}

func TestASubmitNeverLeavesOutAnUpload(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	picture := PNG(40, 30, color.Black)
	for _, c := range []struct{ form, keys string }{
		{`{"prompt":"Show me"}`, "⏎⏎"},
		{`{"prompt":"Show me","required":false}`, "⏎⏎"},
		{`{"prompt":"Which?","options":["a","b"]}`, "⏎⏎"},
		{twoTexts, "⏎two⏎⏎"},
	} {
		asker := onPage(w, b, link, c.form)
		b.holdUploads().pastePicture(picture).shows("Attaching").play(c.keys).focusOn("Submit")
		b.rest(time.Second).play("⏎").notice("still being attached")
		Equal(t, b.warnsOnClose(), "true")
		b.letUpload("fail").shows("did not answer").rest(time.Second).play("⏎").notice("is not attached yet")
		b.click("Retry").letUpload("arrive").notice("Attached").picturesDrawn(1)
		Equal(t, b.warnsOnClose(), "false")
		first := resultOf(t, b.click("Submit"), asker).Answers[0]
		Equal(t, first.Status, answer.Answered)
		Equal(t, attachedNames(first), "image.png")
	}
}

func TestAnEnterStraightAfterAPasteShowsTheAttachmentFirst(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	asker := onPage(w, b, link, `{"prompt":"Show me"}`)
	b.pastePicture(PNG(40, 30, color.Black)).notice("Attached").play("⏎⏎").focusOn("Submit").notice("only just appeared")
	Equal(t, attachedNames(resultOf(t, b.rest(time.Second).play("⏎"), asker).Answers[0]), "image.png")
}

func TestRemovingAnAttachmentIsForeseen(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	onPage(w, b, link, twoTexts)
	const mark = `"[" + document.querySelector(".mark").ariaLabel + "]"`
	b.pastePicture(PNG(40, 30, color.Black)).notice("Attached").delay(time.Hour).play("x<backspace>").until(mark, "[answered]")
	b.play("⏎").shows("Second?").click("Back").click("Remove image.png").until(mark, "[unanswered]").picturesDrawn(0)
}

func TestAnUploadThatComesAfterTheEndIsKept(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(twoTexts)
	_, link := w.Web()
	b := chromium(t, w).openForm(link, id).holdUploads().pastePicture(PNG(40, 30, color.Black)).shows("Attaching")
	w.Run(0, `{"a":"x","b":"y"}`, "answer", id)
	b.shows("submitted by a script", "\"image.png\" was not sent").letUpload("arrive").shows("Your attachment", "parley show").save("late-upload")
	Contains(t, w.Run(0, "", "show", id), "image.png")
}
