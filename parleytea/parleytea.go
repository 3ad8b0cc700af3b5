// Package parleytea is parley's wizard as a Bubble Tea v2 model, for a Go
// agent that draws its own screen. It keeps nothing on disk.
package parleytea

import (
	"os"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/wizard"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
)

// Options configure a [Model]. The zero value is ready.
type Options struct {
	Review bool // Review shows the review even for one question.
	Guard  bool // Guard ignores keys until the keyboard has been quiet for 400 ms. It suits a form that appears unasked.
}

// DoneMsg is sent once, when the person submits, sends back or cancels. The model never quits the program.
type DoneMsg struct {
	Result answer.Result
}

// Model is one form. It fills the size of the last [tea.WindowSizeMsg], and
// takes the mouse and places the cursor relative to its own top left corner.
type Model struct {
	wizard        *wizard.Wizard
	theme         screen.Theme
	width, height int
}

// New checks a form with [form.Check], and opens it.
func New(f form.Form, opts Options) (*Model, error) {
	checked, warnings, err := form.Check(f)
	if err != nil {
		return nil, err
	}
	m := &Model{theme: screen.ThemeFromEnv(os.Getenv), width: 80, height: 24}
	blank := sheet.New(sheet.NewID(), checked, warnings)
	blank.AlwaysReview = opts.Review
	m.wizard = wizard.New(blank, wizard.Options{Theme: m.theme})
	if opts.Guard {
		m.wizard.Guard(time.Now())
	}
	return m, nil
}

// Init asks for the window's size.
func (m *Model) Init() tea.Cmd { return tea.RequestWindowSize }

// Update changes the model in place, and returns it.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var event keys.Event
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.KeyPressMsg:
		event = keys.OfKey(keys.Key(msg))
	case tea.PasteMsg:
		event = keys.OfPaste(msg.Content)
	case tea.MouseClickMsg:
		event = keys.OfMouse(keys.Mouse(msg))
	case tea.MouseWheelMsg:
		event = keys.OfMouse(keys.Mouse(msg))
	}
	if event.Name == "" || m.wizard.Done() {
		return m, nil
	}
	event.At = time.Now()
	m.wizard.Update(event)
	if text, wanted := m.wizard.CopyRequest(); wanted {
		return m, tea.SetClipboard(text)
	}
	if !m.wizard.Done() {
		return m, nil
	}
	done := DoneMsg{m.wizard.Result()}
	done.Result.Ended = osutil.Stamp()
	return m, func() tea.Msg { return done }
}

// View sets only Content and Cursor; the screen and mouse modes are the program's to choose.
func (m *Model) View() tea.View {
	frame := m.wizard.View(m.width, m.height)
	rows := make([]string, len(frame.Lines))
	for y, line := range frame.Lines {
		rows[y] = m.theme.Render(line)
	}
	view := tea.NewView(strings.Join(rows, "\n"))
	if frame.Caret != nil {
		view.Cursor = tea.NewCursor(frame.Caret.X, frame.Caret.Y)
	}
	return view
}
