package wizard_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/terminal"

	. "github.com/parley/parley/internal/testkit"
)

func withoutPicture(t *testing.T, source string) *sitter {
	s := sit(t, source)
	s.clipping = terminal.Clipping{}
	return s
}

func (s *sitter) after(names string) string {
	s.keys(names)
	return s.settled()
}

func TestADoubledEnterOnALayerAnswersNothing(t *testing.T) {
	for _, source := range []string{choice, "[" + choice + "," + choice + "]"} {
		s := withoutPicture(t, source)
		s.visit.Link = "http://127.0.0.1:1/"
		s.visit.Failure = errors.New("no")
		for _, names := range []string{"ctrl+v 'red.png' enter enter", "alt+x enter enter", "? enter enter", "alt+o", "enter enter"} {
			Lacks(t, s.after(names), "[ Submit ]")
			Equal(t, len(s.sheet.Page(0).Choices.Chosen()), 0)
		}
		s.after("ctrl+v 'green.png' enter down enter")
		Equal(t, s.sheet.Page(0).Choices.Row(1).Chosen, true)
	}
}

func TestAPathNeverBecomesAnAnswer(t *testing.T) {
	for _, path := range []string{"m/huge.png", "nope", "my", "m/a"} {
		s := withoutPicture(t, fault)
		Contains(t, s.after("'Crash.' ctrl+v '"+path+"' enter esc"), "in no answer")
		Contains(t, s.after("ctrl+v"), "│ "+path)
		s.after("esc")
		s.after("enter")
		Equal(t, s.Result().Answers[0].Text, "Crash.")
	}
	Contains(t, withoutPicture(t, fault).after("'Crash.' ctrl+v i t space i s space b a d esc"), "│ Crash. it is bad")
}

func TestTabCompletesAPath(t *testing.T) {
	s := withoutPicture(t, fault)
	PutFile(t, s.directory, "grey.txt", []byte("x"))
	Contains(t, s.after("ctrl+v g tab"), "│ gre", "green.png, grey.txt")
	s.after("e tab space . / r tab enter")
	Equal(t, s.attached(0), "green.png red.png")
}

func TestGoodPathsAreAttachedAndBadOnesStay(t *testing.T) {
	s := withoutPicture(t, fault)
	Contains(t, s.after("ctrl+v 'red.png' space 'no.png' space 'green.png' space 'nix.png' enter"), "│ no.png nix.png", `"no.png"`, `"nix.png"`)
	Equal(t, s.attached(0), "red.png green.png")
}

func TestALongPathLeavesRoomForTheReasonAndTheHints(t *testing.T) {
	s := withoutPicture(t, choice)
	s.width, s.height = 40, 10
	Contains(t, s.after("ctrl+v '"+strings.Repeat("long", 14)+".png' enter"), "exist", "…", "enter attach")
}

func TestNoRepeatedKeyRemovesAnAttachment(t *testing.T) {
	s := sit(t, choice)
	s.after("ctrl+v")
	s.clipping.Picture = PNG(20, 20, RedPixel)
	for _, names := range []string{"ctrl+v", "delete delete delete esc", "alt+x alt+x", "backspace backspace"} {
		s.after(names)
	}
	Equal(t, s.attached(0), "clipboard.png clipboard-2.png")
	s.after("alt+x")
	Contains(t, s.after("delete delete esc down"), "1 removed (Alt+X, Ctrl+Y puts back): clipboard-2.png")
	Lacks(t, s.after("alt+x ctrl+y esc"), "removed")
}

func TestAPastedPictureIsDrawnOrReviewed(t *testing.T) {
	for height, isDrawn := range map[int]bool{24: true, 9: false} {
		s := sit(t, fault)
		s.height = height
		Equal(t, strings.Contains(s.after("ctrl+v"), "▀"), isDrawn)
		s.after("enter")
		Equal(t, s.Done(), isDrawn)
	}
}

func TestCtrlVPastesTextInAField(t *testing.T) {
	s := sit(t, fault)
	s.clipping = terminal.Clipping{Text: "some words"}
	Contains(t, s.after("ctrl+v !"), "│ some words!")
	Contains(t, s.after("alt+v"), "Attach a file")
	s.clipping.Text = "red.png\n"
	Contains(t, s.after("esc ctrl+v"), "Attach a file", "│ red.png")
}

func TestAnAttachedDropLeavesTheText(t *testing.T) {
	s := sit(t, fault)
	s.keys("a space")
	s.send(keys.OfPaste(s.directory + "/red.png "))
	Contains(t, s.after("ctrl+v enter b"), "│ a b")
}

func TestASentenceInAListGoesOnAfterAPicture(t *testing.T) {
	Contains(t, sit(t, choice).after("u s e space ctrl+v i t"), `"use it"`)
}

func TestImagesStandInTheirPlaces(t *testing.T) {
	const text = `Before.\n\n![fig 1](red.png)\n\nBetween.\n\n- ![fig 2](nope.png)\n\nAfter.`
	directory := t.TempDir()
	PutFile(t, directory, "red.png", PNG(80, 40, RedPixel))
	PutFile(t, directory, "p.md", []byte(strings.ReplaceAll(text, `\n`, "\n")))
	for _, part := range []string{`"context":"` + text + `"`, `"files":["` + directory + `/p.md"]`, `"options":[{"label":"A","details":"` + text + `"},"B"]`} {
		s := sit(t, `{"prompt":"Right?",`+part+`}`)
		s.width, s.height = 200, 70
		rest := s.settled()
		Lacks(t, rest, "![")
		for _, next := range []string{"Before.", "fig 1", "red.png", "▀", "Between.", "fig 2", "No picture to show", "After."} {
			Contains(t, rest, next)
			_, rest, _ = strings.Cut(rest, next)
		}
		Lacks(t, rest, "▀")
	}
}

func TestATallPictureScrollsAndTheNextFileIsAJumpAway(t *testing.T) {
	directory := t.TempDir()
	PutFile(t, directory, "tall.png", PNG(400, 6000, RedPixel))
	s := sit(t, `{"prompt":"Right?","files":["`+directory+`/tall.png","plan.md","a.svg"],"options":["Yes","No"]}`)
	Contains(t, s.settled(), strings.Repeat("▀", 40), "next file")
	Contains(t, s.after("alt+down alt+down alt+down"), "a.svg")
	Contains(t, s.after("alt+up"), "plan.md", "step 1.")
}

func TestTheViewerSaysThatItsFileWasRemovedElsewhere(t *testing.T) {
	s := withoutPicture(t, choice)
	s.after("ctrl+v 'red.png' space 'green.png' enter alt+x")
	_, err := s.sheet.Do(sheet.Action{Op: sheet.Detach, File: s.sheet.Page(0).Attachments[1].Copy})
	Must(t, err)
	s.Wake()
	Contains(t, s.after("delete"), "removed somewhere else", "red.png")
	Equal(t, s.attached(0), "red.png")
}
