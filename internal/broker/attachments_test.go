package broker_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/sheet"

	. "github.com/parley/parley/internal/testkit"
)

var withPictures = broker.Policy{UI: place.Inbox, TakesPictures: true}

func file(name string, content []byte) NamedFile { return NamedFile{Name: name, Content: content} }

// deliveryOf is what a caller gets for a form that was answered with some files.
func deliveryOf(t *testing.T, policy broker.Policy, attached ...NamedFile) broker.Delivery {
	c := newCaller(t, NewStore(t))
	AnswerWithFiles(t, c.st, c.ask(nameForm, policy, true).Result.ID, attached...)
	return c.ask(nameForm, policy, true)
}

func looksOf(delivery broker.Delivery) string {
	var all []string
	for _, picture := range delivery.Pictures {
		all = append(all, picture.MediaType+" "+Looks(picture.Data))
	}
	return strings.Join(all, ", ")
}

// undecodable is a JPEG whose structure is whole, but whose Huffman table is not.
func undecodable() []byte {
	photo := SidewaysPhoto(8, 8)
	table := bytes.Index(photo, []byte{0xFF, 0xC4})
	photo[table+4] = 0xFF
	return photo
}

func TestPicturesComeInOrderAndTheTextSaysWhichTheyAre(t *testing.T) {
	photo := SidewaysPhoto(1100, 2200)
	delivery := deliveryOf(t, withPictures,
		file("log.txt", []byte("words of the log")), file("photo.jpg", photo), file("bad.jpg", undecodable()),
		file("logo.svg", []byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`)), file("a\"\nImage 9: b.png", PNG(3, 2, GreenPixel)))
	Equal(t, looksOf(delivery), "image/jpeg 1000x2000 red/blue, image/png 3x2 green/green")
	Lacks(t, string(delivery.Pictures[0].Data), CameraMaker)
	Contains(t, delivery.Text(), "\nImage 1: question 1, attachment 2, \"photo.jpg\"\nImage 2: question 1, attachment 5, ",
		`"bad.jpg": its pixels cannot be read`, `"logo.svg": it is an SVG`)
	Lacks(t, delivery.Text(), "words of the log", "\nImage 9")
	path := delivery.Result.Answers[0].Attachments[1].Path
	Contains(t, delivery.Text(), "Path: "+path+"\n")
	original, err := os.ReadFile(path)
	Must(t, err)
	Equal(t, bytes.Equal(original, photo), true)
}

func TestACallerThatTakesNoPicturesIsNotToldOfImages(t *testing.T) {
	delivery := deliveryOf(t, inInbox, file("shot.png", PNG(3, 2, GreenPixel)))
	Equal(t, looksOf(delivery), "")
	Lacks(t, delivery.Text(), "Image 1", "as images")
}

func TestPicturesAreBoundedInNumberAndACutTextKeepsEveryPath(t *testing.T) {
	var many []NamedFile
	for i := range 40 {
		many = append(many, file(fmt.Sprintf("shot-%d.png", i), PNG(i+1, 1, RedPixel)))
	}
	policy := withPictures
	policy.Limit = broker.Limit{Bytes: 4000}
	delivery := deliveryOf(t, policy, many...)
	text := delivery.Text()
	Equal(t, len(delivery.Pictures), 8)
	Equal(t, len(text) <= 4000, true)
	Contains(t, text, "1. [name] attachments [see below]", `Image 8: question 1, attachment 8, "shot-7.png"`,
		`"shot-8.png": one result has no room`, "and 24 more")
	Lacks(t, text, "None of these", "Path:")
	listed, err := os.ReadFile(regexp.MustCompile(`The whole text is in the file (\S+) `).FindStringSubmatch(text)[1])
	Must(t, err)
	for _, attached := range delivery.Result.Answers[0].Attachments {
		Contains(t, string(listed), attached.Name, attached.Path)
	}
}

func TestPicturesAreBoundedInSize(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	var heavy []NamedFile
	for range 6 {
		noise := image.NewNRGBA(image.Rect(0, 0, 490, 490))
		_, _ = random.Read(noise.Pix)
		var encoded bytes.Buffer
		Must(t, png.Encode(&encoded, noise))
		heavy = append(heavy, file("noise.png", encoded.Bytes()))
	}
	delivery := deliveryOf(t, withPictures, append(heavy, file("small.png", PNG(1, 1, RedPixel)))...)
	Equal(t, len(delivery.Pictures), 6)
	Contains(t, delivery.Text(), `attachment 6, "noise.png": one result has no room`, `Image 6: question 1, attachment 7, "small.png"`)
}

// attachOnScreen pastes one picture, attaches another by its path, and ends the form with an action.
func attachOnScreen(t *testing.T, call *broker.Call, own string, end sheet.Action) broker.Delivery {
	defer call.Close()
	delivery, err := call.Attend(t.Context(), func(_ context.Context, open *broker.OpenForm) (answer.Result, error) {
		Attach(t, open.Request, open.Sheet, 0, "pasted.png", PNG(3, 2, GreenPixel))
		copied, err := open.Request.Files.AttachPath(own)
		Must(t, err)
		_, err = open.Sheet.Do(sheet.Action{Op: sheet.Attach, File: copied})
		Must(t, err)
		_, err = open.Sheet.Do(sheet.Action{Op: sheet.Write, Slot: sheet.Slot{Kind: sheet.Message}, Text: "see these"})
		Must(t, err)
		step, err := open.Sheet.Do(end)
		Must(t, err)
		return *step.Result, nil
	})
	Must(t, err)
	return delivery
}

var onScreen = broker.Policy{UI: place.Terminal, TakesPictures: true}

func TestAFormThatIsSentBackGivesItsPictures(t *testing.T) {
	c := newCaller(t, NewStore(t))
	own := PutFile(t, t.TempDir(), "own.png", PNG(2, 2, BluePixel))
	delivery := attachOnScreen(t, c.open(nameForm, onScreen), own, sheet.Action{Op: sheet.SendBack, Via: answer.ViaTerminal})
	Equal(t, delivery.Result.Status, answer.Returned)
	Equal(t, looksOf(delivery), "image/png 3x2 green/green, image/png 2x2 blue/blue")
}

func TestAttachmentsSurviveAStoreThatCannotBeWritten(t *testing.T) {
	for blocked, lasts := range map[string]bool{"requests": false, "files": false, "results": true} {
		t.Run(blocked, func(t *testing.T) {
			c := newCaller(t, NewStore(t))
			// No directory can be made at a link that leads nowhere, not even by root.
			Must(t, os.Symlink("nowhere/at/all", c.st.Path(blocked)))
			own := PutFile(t, t.TempDir(), "own.png", PNG(2, 2, BluePixel))
			delivery := attachOnScreen(t, c.open(nameForm, onScreen), own, sheet.Action{Op: sheet.Submit, Via: answer.ViaTerminal})
			Equal(t, looksOf(delivery), "image/png 3x2 green/green, image/png 2x2 blue/blue")
			attached := delivery.Result.Answers[0].Attachments
			if lasts {
				pasted, err := os.ReadFile(attached[0].Path)
				Must(t, err)
				Equal(t, Looks(pasted), "3x2 green/green")
				return
			}
			Equal(t, attached[0].Path+Looks(attached[0].Data), "3x2 green/green")
			Equal(t, attached[1].Path, own)
		})
	}
}

func TestATicketWithTheSameQuestionsIsANewFormOnceAFileHasChanged(t *testing.T) {
	c := newCaller(t, NewStore(t))
	ask := func(plan, ticket string) string {
		PutFile(t, c.st.Dir, "plan.md", []byte(plan))
		asking := broker.Asking{Form: Parse(t, `{"prompt":"Right?","files":["plan.md"]}`), Directory: c.st.Dir, Ticket: ticket}
		call, err := c.Open(asking, inInbox)
		Must(t, err)
		defer call.Close()
		return call.ID()
	}
	first := ask("Keep it.", "")
	Answer(t, c.st, first, "yes")
	Equal(t, ask("Keep it.", first), first)
	Equal(t, ask("Drop it.", first) == first, false)
}

func TestARedoShowsNoFileThatHasChanged(t *testing.T) {
	for _, keeps := range []bool{true, false} {
		t.Run(fmt.Sprint("stored: ", keeps), func(t *testing.T) {
			project := t.TempDir()
			b, err := broker.New(broker.Options{StateDir: t.TempDir(), NoStore: !keeps})
			Must(t, err)
			defer b.Close()
			PutFile(t, project, "same.md", []byte("As ever."))
			PutFile(t, project, "plan.md", []byte("Keep it."))
			call, err := b.Open(broker.Asking{Form: Parse(t, `{"prompt":"Right?","files":["same.md","plan.md"]}`), Directory: project}, onScreen)
			Must(t, err)
			own := PutFile(t, project, "own.png", PNG(2, 2, BluePixel))
			first := attachOnScreen(t, call, own, sheet.Action{Op: sheet.Submit, Via: answer.ViaTerminal})
			PutFile(t, project, "plan.md", []byte("Drop it."))

			again, err := b.Open(broker.Asking{Form: call.Form(), Earlier: &first.Result, Directory: project}, onScreen)
			Must(t, err)
			defer again.Close()
			var shown []string
			notice := ""
			second, err := again.Attend(t.Context(), func(_ context.Context, open *broker.OpenForm) (answer.Result, error) {
				for _, file := range open.Sheet.Page(0).Files {
					text, err := open.Request.Files.Text(file.ID)
					if err != nil {
						Is(t, err, files.ErrGone)
						text = "gone"
					}
					shown = append(shown, text)
				}
				notice = open.TakeNotice()
				return Submitted(t, open.Sheet), nil
			})
			Must(t, err)
			if keeps {
				Equal(t, strings.Join(shown, " "), "As ever. Keep it.")
				Equal(t, looksOf(second), looksOf(first))
				Equal(t, filepath.Base(filepath.Dir(second.Result.Answers[0].Attachments[0].Path)), again.ID())
				return
			}
			Equal(t, strings.Join(shown, " "), "As ever. gone")
			Equal(t, looksOf(second), "image/png 2x2 blue/blue")
			Contains(t, notice, "No longer kept", `"pasted.png"`)
		})
	}
}
