package wizard_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/wizard"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
	"github.com/parley/parley/internal/tui/terminal"

	. "github.com/parley/parley/internal/testkit"
)

const (
	mockUps = `{"prompt":"Which?","options":[{"label":"Red","file":"red.png"},{"label":"Green","file":"green.png"},{"label":"Drawn","file":"a.svg"}]}`
	plan    = `{"prompt":"Right?","files":["plan.md"],"options":["Yes","No"]}`
	fault   = `{"prompt":"What is wrong?"}`
	choice  = `{"prompt":"Which?","options":["Kafka","NATS"]}`
)

// sitter is a player with files, a clipboard and a clock. Jobs run only when the test lets them.
type sitter struct {
	*player
	directory string
	now       time.Time
	clipping  terminal.Clipping
	visit     wizard.Visit
	visits    int
}

func sit(t *testing.T, source string, change ...func(*wizard.Options)) *sitter {
	s := &sitter{directory: t.TempDir(), now: time.Now()}
	steps := ""
	for step := range 200 {
		steps += fmt.Sprintf("- step %d.\n", step+1)
	}
	PutFile(t, s.directory, "plan.md", []byte(steps))
	PutFile(t, s.directory, "red.png", PNG(800, 450, RedPixel))
	PutFile(t, s.directory, "green.png", PNG(800, 450, GreenPixel))
	PutFile(t, s.directory, "a.svg", []byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`))
	for index := range strings.Count(source, "many") {
		PutFile(t, s.directory, fmt.Sprintf("many%d.png", index), PNG(100+index, 100, BluePixel))
	}
	folder := files.InMemory()
	asked, _, err := folder.Collect(Parse(t, source), s.directory)
	Must(t, err)
	s.clipping = terminal.Clipping{Picture: PNG(40, 30, BluePixel), Extension: "png"}
	opts := wizard.Options{Desk: wizard.Desk{
		Files:     folder,
		Directory: s.directory,
		Clipboard: func() (terminal.Clipping, error) { return s.clipping, nil },
		Browser: func() wizard.Visit {
			s.visits++
			return s.visit
		},
	}}
	for _, apply := range change {
		apply(&opts)
	}
	blank := sheet.New("id", asked, nil)
	s.player = &player{wizard.New(blank, opts), blank, 80, 24}
	return s
}

// keys presses keys after a rest, at a typist's pace.
func (s *sitter) keys(names string) string {
	s.now = s.now.Add(5 * time.Second)
	for name := range strings.SplitSeq(names, " ") {
		s.send(event(name))
	}
	return s.text()
}

func (s *sitter) send(key keys.Event) {
	s.text()
	s.now = s.now.Add(100 * time.Millisecond)
	key.At = s.now
	s.Update(key)
}

// settle runs jobs until there are none, and returns the screen and their number.
func (s *sitter) settle() (text string, count int) {
	for {
		text = s.text()
		jobs := s.Jobs()
		if len(jobs) == 0 {
			return text, count
		}
		for _, job := range jobs {
			count++
			s.Take(job(), s.now)
		}
	}
}

func (s *sitter) settled() string {
	text, _ := s.settle()
	return text
}

func (s *sitter) attached(q int) string {
	var names []string
	for _, file := range s.sheet.Page(q).Attachments {
		names = append(names, file.Name)
	}
	return strings.Join(names, " ")
}

func TestAPictureFillsTheRowsThatWereKeptForIt(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {120, 40}, {50, 20}, {90, 12}} {
		s := sit(t, `{"prompt":"Like it?","files":["red.png"],"options":["Yes","No"]}`)
		s.width, s.height = size[0], size[1]
		rowOfYes := func(text string) int { return strings.Count(strings.Split(text, "Yes")[0], "\n") }
		first := s.text()
		Contains(t, first, "Like it?", "red.png", "PNG, 800 x 450", "Loading", "Other")
		loaded := s.settled()
		Contains(t, loaded, "Like it?", "▀▀▀▀", "Other")
		Lacks(t, loaded, "Loading", "more")
		Equal(t, rowOfYes(loaded), rowOfYes(first))
	}
}

func TestTheNextOptionsPictureIsReadyBeforeTheMove(t *testing.T) {
	for _, source := range []string{mockUps, strings.Replace(mockUps, "{", `{"type":"rank",`, 1)} {
		s := sit(t, source)
		Contains(t, s.settled(), "Red  (picture)", "red.png", "▀")
		Contains(t, s.keys("down"), "green.png", "▀")
		Contains(t, s.keys("down"), "a.svg", "An SVG picture cannot be drawn", "Press o to see it")
	}
}

func TestOnlyPicturesNearTheFocusStayLoaded(t *testing.T) {
	var options []string
	for index := range 30 {
		options = append(options, fmt.Sprintf(`{"label":"L%d","file":"many%d.png"}`, index, index))
	}
	s := sit(t, `{"prompt":"Which?","options":[`+strings.Join(options, ",")+`]}`)
	_, loads := s.settle()
	Equal(t, loads, 3)
	for range 29 {
		Contains(t, s.keys("down"), "▀")
		s.settle()
	}
	Contains(t, s.keys("home"), "many0.png", "Loading")
	Contains(t, s.settled(), "▀")
}

func TestAFileThatCannotBeDrawnSaysWhy(t *testing.T) {
	colourless := sit(t, mockUps, func(opts *wizard.Options) { opts.Theme = screen.Theme{NoColour: true} })
	Contains(t, colourless.settled(), "red.png", "only in a terminal with colour")
	gone := sit(t, plan, func(opts *wizard.Options) { opts.Desk.Files = files.InMemory() })
	Contains(t, gone.settled(), "plan.md", "no longer kept")
}

func TestAllOfAPlanCanBeReadAndCopied(t *testing.T) {
	for _, height := range []int{24, 9} {
		s := sit(t, plan)
		s.height = height
		read := s.settled()
		for range 200 {
			read += s.keys("pgdown")
		}
		for step := range 200 {
			Contains(t, read, fmt.Sprintf("step %d.", step+1))
		}
		s.keys("ctrl+y")
		copied, _ := s.CopyRequest()
		Contains(t, copied, "Right?", "File: plan.md", "- step 200.")
	}
}

func TestAPlanIsNotApprovedUnseen(t *testing.T) {
	buried := sit(t, strings.Replace(plan, "{", `{"context":"`+strings.Repeat(`Why.\n\n`, 40)+`",`, 1))
	Contains(t, buried.keys("enter enter 2 enter"), `you have not seen "plan.md"`)
	Equal(t, buried.Done(), false)
	buried.keys("enter")
	Equal(t, buried.Result().Status, answer.Submitted)

	second := sit(t, "["+choice+","+plan+"]")
	Contains(t, second.keys("enter enter"), "Right?", "Enter was ignored")
	Contains(t, second.keys("enter"), "[ Submit ]")
}

func TestAFileThatAPlanPushesOffTheScreenIsNotApprovedUnseen(t *testing.T) {
	s := sit(t, strings.Replace(plan, `"plan.md"`, `"plan.md","red.png"`, 1))
	s.width, s.height = 100, 80
	Contains(t, s.text(), "Loading", "red.png")
	Lacks(t, s.settled(), "red.png")
	Contains(t, s.keys("enter"), `you have not seen "red.png"`)
	Equal(t, s.Done(), false)
	s.keys("enter")
	Equal(t, s.Result().Status, answer.Submitted)

	tall := sit(t, strings.Replace(plan, `"plan.md"`, `"plan.md","red.png"`, 1))
	tall.height = 300
	Contains(t, tall.settled(), "red.png")
	tall.keys("enter")
	Equal(t, tall.Done(), true)
}

func TestOnlyALoneOOpensTheBrowser(t *testing.T) {
	for typed, visits := range map[string]int{
		"o": 1, "j o": 1, "alt+o": 1, "o k": 0, "o k enter": 0, "o enter": 0, "o r space 2 enter": 0,
		"o n e enter": 0, "o o": 0, "o space": 0, "g o": 0, "r o": 0, "j o b": 0, "o esc": 0,
	} {
		synctest.Test(t, func(t *testing.T) {
			s := sit(t, choice)
			s.keys(typed)
			s.settle()
			if s.visits != visits || s.sheet.Touched() {
				t.Errorf("%q opened %d browsers:\n%s", typed, s.visits, s.text())
			}
		})
	}
	Contains(t, sit(t, fault).keys("esc o k"), "│ ok")
}

func TestWithoutABrowserThePersonGetsTheLink(t *testing.T) {
	s := sit(t, choice)
	s.visit = wizard.Visit{Failure: errors.New("no"), Link: "http://127.0.0.1:1/?token=T", Forwarding: "ssh -L 1"}
	s.keys("alt+o")
	Contains(t, s.settled(), "over SSH", "ssh -L 1", s.visit.Link)
	s.keys("ctrl+y")
	copied, _ := s.CopyRequest()
	Equal(t, copied, s.visit.Link)

	unstored := sit(t, choice, func(opts *wizard.Options) { opts.Desk.Browser = nil })
	Contains(t, unstored.keys("o"), "not stored")
}

func TestKeysWaitForTheClipboardAndSubmitNothingUnseen(t *testing.T) {
	s := sit(t, fault)
	Contains(t, s.keys("a ctrl+v b enter enter"), "Reading the clipboard")
	s.keys("enter")
	Contains(t, s.settled(), "[ Submit ]", "ab", "clipboard.png")
	Equal(t, s.Done(), false)
	s.keys("enter")
	Equal(t, s.Result().Answers[0].Attachments[0].Name, "clipboard.png")
}

func TestAFileLandsWhereItWasBegun(t *testing.T) {
	s := sit(t, "["+choice+","+fault+"]")
	s.keys("alt+v 2 enter h i")
	Contains(t, s.settled(), "│ hi")
	Equal(t, s.attached(0), "clipboard.png")
	Equal(t, s.attached(1), "")
}

func TestCtrlVForTextLosesNothing(t *testing.T) {
	s := sit(t, fault)
	s.clipping = terminal.Clipping{}
	s.keys("a space ctrl+v s e e space i t space n o w enter enter")
	Contains(t, s.settled(), "Attach a file", "│ see it", "does not exist")
	Contains(t, s.keys("esc"), "│ a see it now")

	list := sit(t, choice)
	list.clipping = terminal.Clipping{}
	list.keys("ctrl+v enter enter")
	Contains(t, list.settled(), "Nothing is attached yet")
	Contains(t, list.keys("n o space w a y esc c ctrl+y"), "│ no way")
}

func TestAPathIsAttachedAndARefusedOneIsKept(t *testing.T) {
	s := sit(t, choice, func(opts *wizard.Options) { opts.Desk.Clipboard = nil })
	s.keys("ctrl+v 'red.pn' enter")
	Contains(t, s.settled(), "│ red.pn", "does not exist")
	s.keys("g space '\"plan.md\"' enter")
	Lacks(t, s.settled(), "Attach a file")
	Equal(t, s.attached(0), "red.png plan.md")
}

func TestADroppedPathIsTextUntilCtrlV(t *testing.T) {
	for _, source := range []string{choice, fault} {
		s := sit(t, source)
		s.send(keys.OfPaste("'" + s.directory + "/red.png' "))
		Contains(t, s.settled(), "To attach its file, press Ctrl+V")
		Equal(t, s.attached(0), "")
		s.keys("ctrl+v enter")
		s.settle()
		Equal(t, s.attached(0), "red.png")
	}
}

func TestAnAttachmentIsSeenRemovedAndPutBack(t *testing.T) {
	s := sit(t, fault)
	s.clipping = terminal.Clipping{Paths: []string{s.directory + "/red.png", "file://" + s.directory + "/pl%61n.md"}}
	s.keys("ctrl+v")
	Contains(t, s.settled(), "Attached (Alt+X): red.png", "Attached (Alt+X): plan.md")
	s.keys("alt+x up")
	Contains(t, s.settled(), "❯ red.png", "▀")
	Contains(t, s.keys("delete"), `Removed "red.png"`)
	Equal(t, s.attached(0), "plan.md")
	s.keys("delete delete ctrl+y ctrl+y")
	Equal(t, s.attached(0), "plan.md red.png")
	Contains(t, s.keys("h i"), "│ hi")
}

func TestEscGivesUpASlowClipboard(t *testing.T) {
	s := sit(t, fault)
	s.keys("ctrl+v h i")
	Contains(t, s.keys("esc"), "Nothing was attached")
	s.settle()
	Equal(t, s.attached(0), "")
	Contains(t, s.keys("ctrl+y"), "│ hi")
}

func TestNoKeysBreakAFormWithFiles(t *testing.T) {
	names := strings.Fields("ctrl+v alt+x delete ctrl+y enter esc tab shift+tab up down pgdown pgup space a / ? c b 2 '/x' backspace alt+m")
	random := rand.New(rand.NewPCG(17, 1))
	for round := range 8 {
		s := sit(t, "["+mockUps+","+plan+","+fault+`,{"prompt":"When?","type":"number"}]`)
		s.sheet.AlwaysReview = true
		if round%2 == 0 {
			s.clipping = terminal.Clipping{}
		}
		for range 100 {
			s.keys(names[random.IntN(len(names))])
			if random.IntN(10) == 0 {
				s.width, s.height = random.IntN(130), random.IntN(40)
			}
			if random.IntN(3) == 0 {
				s.settle()
			}
			for _, line := range s.View(s.width, s.height).Lines {
				Equal(t, line.Fits(s.width), true)
			}
		}
	}
}
