//go:build e2e

package e2e

import (
	"image/color"
	"testing"
	"time"

	. "github.com/parley/parley/internal/testkit"
)

// holdReply lets the next upload, or the next request that attaches one, reach the server. Its reply waits for letReply.
func (b *tab) holdReply(request string) *tab {
	scripts := map[string]string{
		"upload": `((Real) => {
			window.XMLHttpRequest = function () {
				window.XMLHttpRequest = Real;
				const request = new Real();
				const fire = (type) => () => request.dispatchEvent(new Event(type));
				request.addEventListener("load", (event) => {
					event.stopImmediatePropagation();
					window.reply = {arrive: fire("load"), fail: fire("error")};
				}, {once: true});
				return request;
			};
		})(XMLHttpRequest)`,
		"attach": `((real) => {
			window.fetch = async (path, options) => {
				const response = await real(path, options);
				if (!options?.body?.includes('"op":"attach"')) return response;
				window.fetch = real;
				await new Promise((arrive, fail) => { window.reply = {arrive, fail}; });
				return response;
			};
		})(fetch)`,
	}
	b.eval(scripts[request])
	return b
}

func (b *tab) replyWaits() *tab {
	b.t.Helper()
	return b.until("typeof window.reply", "object")
}

func (b *tab) letReply(outcome string) *tab {
	b.t.Helper()
	b.replyWaits().eval("(reply." + outcome + "(), delete window.reply)")
	return b
}

func TestAFileThatIsLeftOutIsNeverSent(t *testing.T) {
	t.Parallel()
	for _, request := range []string{"upload", "attach"} {
		t.Run(request, func(t *testing.T) {
			w := NewWorld(t)
			_, link := w.Web()
			b := chromium(t, w)
			file := w.Write("a.log", "private")
			sent := func(asker *Process) string { return attachedNames(resultOf(t, b, asker).Answers[0]) }

			// The person submits before the reply has come.
			asker := onPage(w, b, link, twoTexts)
			b.holdReply(request).drop(file).replyWaits().play("a⏎b⏎").focusOn("Submit")
			b.click("Leave out a.log").rest(time.Second).click("Submit").letReply("arrive")
			Equal(t, sent(asker), "")

			// The link is slow.
			asker = onPage(w, b, link, twoTexts)
			b.play("a⏎b⏎").focusOn("Submit").until(`document.querySelector(".unsaved")`, "null").delay(1500 * time.Millisecond)
			b.holdReply(request).drop(file).replyWaits().click("Leave out a.log").letReply("arrive").rest(time.Second).click("Submit")
			Equal(t, attachedNames(resultOf(t, b, asker).Answers[1]), "")

			// The reply is lost, and so is that of a second try.
			asker = onPage(w, b, link, `{"prompt":"Lost?"}`)
			b.play("a").holdReply(request).drop(file).letReply("fail").shows("did not answer").rest(time.Second)
			b.holdReply(request).click("Retry a.log").letReply("fail").shows("did not answer").rest(time.Second)
			b.click("Leave out a.log").rest(time.Second).click("Submit")
			Equal(t, sent(asker), "")

			// The same file was attached before.
			asker = onPage(w, b, link, `{"prompt":"Twice?"}`)
			b.drop(file).notice("Attached").holdReply(request).drop(file).replyWaits()
			b.click("Leave out a.log").letReply("arrive").rest(time.Second).click("Submit")
			Equal(t, sent(asker), "a.log")
		})
	}
}

func TestAnEnterThatIsUnclearAfterTheViewerSaysWhatItWouldChoose(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	for _, c := range []struct{ look, then, warning, sent string }{
		{"o3⏎", "", `You last looked at "Cards". Press Enter again to submit "One column".`, "One column"},
		{"2o<right>⏎", "", `Press Enter again to submit "Two columns".`, "Two columns"},
		{"<down> <down>o<esc>", "", `Another option is chosen. Press Enter again to submit "Cards".`, "Cards"},
		{"o3⏎", "xyz<esc>", `Press Enter again to submit "One column".`, "One column"},
		{"2o⏎", "", "", "Two columns"},
		{"o3⏎", "<down>", "", "Two columns"},
		{"o3⏎", "1", "", "One column"},
		{"o3⏎", " ", "", "One column"},
	} {
		asker, _ := showFiles(w, b, link, layouts)
		b.picturesDrawn(3).play(c.look).viewerClosed().play(c.then)
		if c.warning != "" {
			b.play("⏎⏎").rest(time.Second).notice(c.warning)
		}
		Contains(t, resultOf(t, b.play("⏎"), asker).Text(), c.sent)
	}

	showFiles(w, b, link, `[`+layouts+`,{"prompt":"Why?"}]`)
	b.picturesDrawn(3).click("Enlarge two.png").shows("2 of 3").play("⏎").viewerClosed()
	b.play("⏎⏎").notice(`Press Enter again to confirm "One column".`).chosen("").rest(time.Second).play("⏎").shows("Why?")
}

func TestAPasteOnTheReviewOfOneVisibleQuestionNamesIt(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	id := w.Post(`[{"id":"go","prompt":"Go?","options":["Yes","No"]},{"prompt":"Why not?","showIf":{"question":"go","is":["No"]}}]`)
	b.openForm(link, id).play("2⏎").shows("Why not?").play("slow⏎").focusOn("Submit")
	other := b.newTab().openForm(link, id).click("1. Q1").play("1⏎").focusOn("Submit")
	b.until(`document.querySelector(".review > li:last-child").hidden`, "true")
	other.close()
	b.pastePicture(PNG(40, 30, color.Black)).notice(`Attached "image.png" to question 1`)
	b.rest(time.Second).click("Submit").notice("The form is not sent yet").rest(time.Second).click("Submit").shows("Your answers are submitted")
}
