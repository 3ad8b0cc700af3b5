package inbox

import (
	"slices"
	"strings"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store/live"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
)

const (
	// partingTime is how long a pane or popup shows why its form closed.
	partingTime = 1400 * time.Millisecond
	wheelRows   = 3
)

// farewell is the screen that says how a form has ended, with all the text that was not sent.
type farewell struct {
	form    *live.Form
	outcome string
	unsent  live.Unsent
	// closesAt is when the screen goes by itself. It is zero if the person has to close it.
	closesAt   time.Time
	afterwards string // This is what the person went on typing.
	kept       string // This much of that is stored.
	copied     string // This is to go to the clipboard.
	notice     string

	top    int
	height int
	rows   []screen.Line // These are the rows at the width below, or nil.
	width  int
}

// update reports whether the event closes the screen. hurried says that the keys
// have not rested since the form closed, so that they were meant for it.
func (f *farewell) update(event keys.Event, hurried bool) (closes bool) {
	waitsForKey := f.closesAt.IsZero()
	f.closesAt = time.Time{}
	f.notice = ""
	command := config.Lookup(event.Name, config.OnFarewell)
	switch {
	case event.Text != "" && (hurried || f.afterwards != ""):
		f.typeOn(event.Text)
	case command == config.Enter && f.afterwards != "":
		f.typeOn("\n")
	case command == config.Up, command == config.Down, command == config.ScrollUp, command == config.ScrollDown:
		f.top += f.scrollRows(command)
	case command == config.First:
		f.top = 0
	case command == config.Last:
		f.top = len(f.rows)
	case event.Name == keys.WheelUp:
		f.top -= wheelRows
	case event.Name == keys.WheelDown:
		f.top += wheelRows
	case command == config.Copy:
		f.copied = safe.Text(f.shown().Body())
		f.notice = "Copied."
	case hurried:
	case command == config.Close, command == config.Enter, !waitsForKey, f.shown().Empty():
		return true
	case event.Text != "":
		f.typeOn(event.Text)
	}
	return false
}

func (f *farewell) typeOn(text string) {
	f.afterwards += text
	f.rows = nil
}

func (f *farewell) scrollRows(command config.Command) int {
	switch command {
	case config.Up:
		return -1
	case config.Down:
		return 1
	case config.ScrollUp:
		return -max(f.height-1, 1)
	}
	return max(f.height-1, 1)
}

// shown is the unsent text, with what was typed afterwards.
func (f *farewell) shown() live.Unsent {
	shown := f.unsent
	if strings.TrimSpace(f.afterwards) != "" {
		late := answer.Line{Label: f.form.Sheet.Heading(sheet.Slot{Kind: sheet.Afterwards}), Text: f.afterwards}
		shown.Texts = append(slices.Clone(shown.Texts), late)
	}
	return shown
}

// keep stores what was typed afterwards, as far as it has come.
func (f *farewell) keep() error {
	if strings.TrimSpace(f.afterwards) == "" || f.afterwards == f.kept {
		return nil
	}
	err := f.form.KeepAfterwards(f.afterwards)
	if err == nil {
		f.kept = f.afterwards
	}
	return err
}

func (f *farewell) wrap(width int) []screen.Line {
	rows := screen.WrapText(f.outcome, screen.Yellow|screen.Bold, width)
	shown := f.shown()
	if shown.Empty() {
		return rows
	}
	rows = append(rows, screen.WrapText(sheet.UnsentTitle, screen.Plain, width)...)
	for _, line := range shown.Texts {
		rows = append(rows, nil)
		rows = append(rows, screen.WrapText(line.Label, screen.Accent|screen.Bold, width)...)
		rows = append(rows, screen.WrapText(line.Text, screen.Plain, width)...)
	}
	rows = append(rows, nil)
	return append(rows, screen.WrapText(shown.Where, screen.Dim, width)...)
}

func (f *farewell) view(width, height int) screen.Frame {
	if f.rows == nil || f.width != width {
		f.width = width
		f.rows = f.wrap(max(width-2, 1))
	}
	f.height = max(height-1, 1)
	lastTop := max(len(f.rows)-f.height, 0)
	f.top = max(min(f.top, lastTop), 0)
	lines := make([]screen.Line, f.height)
	copy(lines, f.rows[f.top:])

	var hints []screen.Hint
	if f.top < lastTop {
		hints = append(hints, hint(config.OnFarewell, config.ScrollDown, "more"))
	}
	hints = append(hints, hint(config.OnFarewell, config.Close, "close"))
	if f.top > 0 {
		hints = append(hints, hint(config.OnFarewell, config.ScrollUp, "back up"))
	}
	if !f.shown().Empty() {
		hints = append(hints, hint(config.OnFarewell, config.Copy, "copy"))
	}
	footer := screen.Hints(hints, width-1)
	if f.notice != "" {
		footer = screen.Text(f.notice, screen.Yellow|screen.Bold)
	}
	return screen.Frame{Lines: screen.Indent(append(lines, footer), screen.Spaces(1), screen.Spaces(1))}.Clipped(width, height)
}
