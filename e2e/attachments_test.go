//go:build e2e

package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

const (
	faultForm = `{"title":"Fault","questions":[{"id":"fault","prompt":"What do you see?","files":["plan.md"]}]}`
	shownPlan = "The plan as it was."
	// bothPictures is how the photo and the screenshot look to a model.
	bothPictures = "1000x2000 red/blue, 30x20 green/green"
)

func photo() NamedFile { return NamedFile{Name: "photo.jpg", Content: SidewaysPhoto(1500, 3000)} }

func screenshot() NamedFile { return NamedFile{Name: "shot.png", Content: PNG(30, 20, GreenPixel)} }

// savedPhoto puts the photo into the project, and returns its path from there.
func savedPhoto(w *World) string {
	PutFile(w.T, w.Project, photo().Name, photo().Content)
	return photo().Name
}

// pasteInChromium pastes the screenshot into the one waiting form, once the page lists the photo.
func pasteInChromium(t *testing.T, w *World) {
	_, link := w.Web()
	page := chromium(t, w).openForm(link, w.Inbox(1)[0].ID)
	page.shows("photo.jpg").pastePicture(screenshot().Content).notice("Attached")
}

// answerInStore answers the one waiting form with files alone.
func answerInStore(w *World, attached ...NamedFile) {
	AnswerWithFiles(w.T, &store.Store{Dir: w.State()}, w.Inbox(1)[0].ID, attached...)
}

// answerWithScreenshot answers the one waiting form with its first option and a picture.
func answerWithScreenshot(w *World) {
	st := &store.Store{Dir: w.State()}
	request, err := st.Request(w.Inbox(1)[0].ID)
	Must(w.T, err)
	filled := request.Sheet()
	filled.Fill(answer.Result{Answers: []answer.Answer{{Status: answer.Answered, Source: answer.FromUser, Selected: []answer.Choice{{Index: 1}}}}})
	Attach(w.T, request, filled, 0, screenshot().Name, screenshot().Content)
	_, err = decisions.Finish(st, request, Submitted(w.T, filled))
	Must(w.T, err)
}

// imagesSeen describes the images of a request.
func imagesSeen(request gjson.Result) string {
	var looks []string
	for _, image := range imagesIn(request) {
		looks = append(looks, Looks(image))
	}
	return strings.Join(looks, ", ")
}

// originalsNamed reads the files whose paths a request gives.
func originalsNamed(t testing.TB, request gjson.Result) (originals [][]byte) {
	for _, found := range regexp.MustCompile(`Path: (/[\w/.-]+)`).FindAllStringSubmatch(request.Raw, -1) {
		original, err := os.ReadFile(found[1])
		Must(t, err)
		originals = append(originals, original)
	}
	return originals
}

// hasBothPictures checks a request that holds the answer to the faultForm.
func hasBothPictures(t testing.TB, request gjson.Result) {
	t.Helper()
	Equal(t, imagesSeen(request), bothPictures)
	Equal(t, bytes.Contains(imagesIn(request)[0], []byte(CameraMaker)), false)
	originals := originalsNamed(t, request)
	Equal(t, len(originals), 2)
	Equal(t, bytes.Equal(originals[0], photo().Content), true)
	Equal(t, Looks(originals[1]), "30x20 green/green")
	Equal(t, strings.Contains(request.Raw, shownPlan), false)
}

func TestAttachedPicturesReachEachHostsModel(t *testing.T) {
	t.Parallel()
	for _, host := range mcpHosts {
		t.Run(host.name, func(t *testing.T) {
			t.Parallel()
			w := NewWorld(t)
			w.Write("plan.md", shownPlan)
			inbox := w.Open("inbox").Shows("No form is waiting")
			agent, m := host.start(w, asksAndWaits(faultForm))
			inbox.Shows("Fault", host.agent).Send(Enter).Shows("What do you see?", shownPlan).KeepQuiet()
			inbox.Send("\x16").Shows("path").Send(Paste(savedPhoto(w)), Enter).Shows("Attached", "photo.jpg")
			pasteInChromium(t, w)
			inbox.Shows("image.png").KeepQuiet().Send(Enter)
			m.hears(agent, "Image 2: question 1, attachment 2")
			hasBothPictures(t, gjson.Parse(m.lastWith("Image 2")))
			agent.Exits(0)
		})
	}
}

func TestAttachedPicturesReachPisModelAndSurviveARedo(t *testing.T) {
	t.Parallel()
	inEachPi(t, []call{ask(faultForm)}, func(t *testing.T, h *piHost) {
		h.Write("plan.md", shownPlan)
		screen := opened(h.interactive("go"), "What do you see?", shownPlan)
		screen.Press("C-v").Shows("path").Press(savedPhoto(h.World), "Enter").Shows("Attached", "photo.jpg")
		pasteInChromium(t, h.World)
		screen.Shows("image.png").KeepQuiet().Press("Enter").Shows("> Attached: photo.jpg", "> Attached: image.png", "Reply 2")
		hasBothPictures(t, h.model.request(2))

		h.Write("plan.md", "The plan as it is now.")
		goBackTo(screen, "submitted")
		opened(screen, "What do you see?", shownPlan).Press("look", "Enter").Shows("Reply 3")
		Contains(t, toolResults(h.model.request(3)), "Text: look")
		hasBothPictures(t, h.model.request(3))

		// Picking a redo must not leave its text in pi's editor.
		goBackTo(screen, "answers replace")
		opened(screen, "│ look").Press("C-c").Hides("ctrl+t fold")
		Lacks(t, screen.Text(), "in this order", "Image 2")

		sessions, _ := filepath.Glob(filepath.Join(h.Home, ".pi/agent/sessions/*/*.jsonl"))
		saved, err := os.ReadFile(sessions[0])
		Must(t, err)
		Equal(t, strings.Contains(string(saved), "The plan as it"), false)
	})
}
