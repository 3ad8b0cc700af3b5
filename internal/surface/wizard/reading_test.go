package wizard_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parley/parley/internal/tui/terminal"

	. "github.com/parley/parley/internal/testkit"
)

// wordy is a radio whose options take several rows each.
func wordy(count int, more string) string {
	var options []string
	for index := range count {
		options = append(options, fmt.Sprintf(`{"label":"L%d","description":"%s"}`, index+1, strings.Repeat("Some words. ", 12)))
	}
	return `{"prompt":"Ship?",` + more + `"options":[` + strings.Join(options, ",") + `]}`
}

func TestScrollingToReadChangesNoAnswerUnnoticed(t *testing.T) {
	const withPlan = `"files":["plan.md"],`
	pages := strings.Repeat("pgdown ", 24)
	for name, c := range map[string]struct {
		source, typed string
		width, height int
	}{
		"off a chosen option": {wordy(200, ""), "space pgdown pgdown", 80, 24},
		"on from the text":    {wordy(200, withPlan), pages + "pgdown", 80, 24},
		"after a jump":        {wordy(200, withPlan), "alt+down alt+down ] ] ]", 80, 24},
		"behind the prompt":   {wordy(200, withPlan), "alt+v|" + pages + "esc", 80, 24},
		"a short list":        {wordy(3, ""), "pgdown pgdown", 40, 10},
		"away and back":       {wordy(200, ""), "space pgdown pgdown tab shift+tab", 80, 24},
		"in the filter":       {wordy(200, ""), "space / L down pgdown pgdown", 80, 24},
	} {
		t.Run(name, func(t *testing.T) {
			s := withoutPicture(t, c.source)
			s.width, s.height = c.width, c.height
			s.settle()
			for typed := range strings.SplitSeq(c.typed, "|") {
				s.after(typed)
			}
			told := strings.Join(strings.Fields(s.keys("enter enter")), " ")
			Contains(t, told, "Scrolling has moved the focus")
			Equal(t, s.Done(), false)
			s.keys("enter")
			Contains(t, told, `"`+s.Result().Answers[0].Selected[0].Label+`"`, "❯")
		})
	}
}

func TestScrollingLeavesAHeldOptionInHand(t *testing.T) {
	s := sit(t, wordy(12, `"type":"rank",`))
	s.keys("space pgdown pgdown")
	Contains(t, s.keys("enter"), "L1")
	Equal(t, s.Done(), false)
}

func TestARowThatIsMeantNeedsOneEnter(t *testing.T) {
	for _, typed := range []string{"pgdown pgdown", "space pgdown pgdown down", "space pgdown pgdown space", "space pgdown / L 7 7"} {
		s := sit(t, wordy(200, ""))
		s.keys(typed)
		s.keys("enter")
		Equal(t, s.Result().Answers[0].Selected[0].Index > 1, true)
	}
}

func TestNoKeyErasesBehindTheAttachments(t *testing.T) {
	for _, key := range []string{"backspace", "ctrl+h", "ctrl+w", "ctrl+u", "alt+backspace", "ctrl+k", "alt+d", "ctrl+/"} {
		s := sit(t, fault)
		s.after("1 0 0 left ctrl+v")
		Contains(t, s.after("alt+x "+key), "Attached to question 1", "Ctrl+D removes")
		Contains(t, s.after("esc"), "│ 100", "clipboard.png")
	}
}

func TestCtrlVPastesTextInEveryField(t *testing.T) {
	for opener, want := range map[string]string{"c": "│ NATS", "/": "/ NATS", "tab c": "│ NATS", "tab b": "│ NATS"} {
		s := sit(t, choice)
		s.clipping = terminal.Clipping{Text: "NATS"}
		Contains(t, s.after(opener+" ctrl+v"), want)
	}
	picture := sit(t, choice)
	Contains(t, picture.after("tab c ctrl+v"), "Nothing was attached")
	Equal(t, picture.attached(0), "")
}

func TestAllOfARefusalCanBeReadOnALowScreen(t *testing.T) {
	s := withoutPicture(t, plan)
	s.width, s.height = 40, 10
	read := s.after("alt+v 'nothing/here/really-long-name-of-the-screenshot.png' space 'other.png' space 'red.png' enter")
	Contains(t, read, `Attached "red.png"`, "Attach a file")
	for range 10 {
		read += s.keys("pgdown")
	}
	Contains(t, strings.Join(strings.Fields(read), " "), "does not exist", `"other.png"`)
	Contains(t, s.keys("esc"), "Right?")
}

func TestASentenceInThePathPromptAttachesNothing(t *testing.T) {
	s := withoutPicture(t, fault)
	Contains(t, s.after("alt+v 'plan.md' space i s space w r o n g enter"), "│ plan.md is wrong")
	Equal(t, s.attached(0), "")
	Contains(t, s.after("esc ctrl+y"), "│ plan.md is wrong")
}

func TestAnImageThatIsNotDrawnIsNamed(t *testing.T) {
	s := sit(t, `{"prompt":"Like ![now](red.png)?","options":[{"label":"A","description":"![new](green.png) or vec![a](b)"},"B"]}`)
	Contains(t, s.settled(), "[picture: new] or vec![a](b)")
	Contains(t, s.keys("tab"), "Like [picture: now]?")
}
