package inbox

import (
	"fmt"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/live"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
)

const headerRows = 2

func (m *model) listKey(event keys.Event) {
	cancelling := m.cancelling
	if m.notice, m.cancelling = "", ""; cancelling != "" {
		if event.Name == "y" {
			m.cancel(cancelling)
		}
		return
	}
	switch event.Name {
	case "q", "esc", "ctrl+c":
		m.done = true
	case "up", "k", keys.WheelUp:
		m.focus--
	case "down", "j", keys.WheelDown:
		m.focus++
	case "home":
		m.focus = 0
	case "end":
		m.focus = len(m.listed)
	case keys.Click:
		if y := event.Y - headerRows; y >= 0 && y < len(m.rows.At) {
			m.focus = m.rows.At[y].Item
		}
	}
	if m.focus = max(min(m.focus, len(m.listed)-1), 0); len(m.listed) == 0 {
		return
	}
	switch form := m.listed[m.focus]; event.Name {
	case "enter":
		m.openForm(form.ID)
	case "x":
		m.cancelling, m.notice = form.ID, fmt.Sprintf("Cancel \"%s\" without answering?", form.Title)
	}
}

func (m *model) cancel(id string) {
	request, err := m.store.Request(id)
	if err != nil {
		m.notice = err.Error()
		return
	}
	form := live.Open(m.store, request, m.wake)
	result, err := form.Finish(form.Sheet.Cancel(answer.ViaTerminal, answer.ByUser))
	m.notice = outcome(form, result, err)
}

func (m *model) View(width, height int) (frame screen.Frame) {
	if m.open != nil {
		frame = m.open.View(width, height)
	} else {
		frame = m.list(width, height)
	}
	frame.Alert, m.alert = m.alert, ""
	return frame
}

func (m *model) list(width, height int) screen.Frame {
	footer := m.footer(width-1, max(height-headerRows-2, 1))
	room := max(height-headerRows-len(footer), 1)
	count := fmt.Sprintf("  %d waiting", len(m.listed))
	var body []screen.Line
	switch {
	case m.parting:
		count = ""
	case len(m.listed) == 0:
		body = screen.WrapText("No form is waiting. Leave this open: new ones appear here and ring the bell.", screen.Dim, width-1)
	default:
		list := screen.List{Count: len(m.listed), Item: func(i int) []screen.Line { return m.item(i, width-1) }}
		m.top = list.Reveal(m.top, m.focus, room)
		m.rows = list.Window(m.top, room)
		if body = m.rows.Rows; m.rows.Above || m.rows.Below {
			count += fmt.Sprintf(", %d to %d shown", m.rows.Top.Item+1, m.rows.At[len(body)-1].Item+1)
		}
	}
	lines := make([]screen.Line, headerRows+room)
	lines[0] = screen.Join(screen.Text("parley inbox", screen.Bold), screen.Text(count, screen.Dim))
	copy(lines[headerRows:], body)
	return screen.Frame{Lines: screen.Indent(append(lines, footer...), screen.Spaces(1), screen.Spaces(1))}.Clipped(width, height)
}

func (m *model) item(i, width int) []screen.Line {
	form, glyphs := m.listed[i], m.theme.Glyphs()
	lead, style := screen.Spaces(2), screen.Bold
	if i == m.focus {
		lead, style = screen.Text(glyphs.Focus+" ", screen.Accent|screen.Bold), screen.Accent|screen.Bold
	}
	facts := screen.WrapText(strings.Join(form.Facts(), " "+glyphs.Dot+" "), screen.Dim, width-2)
	return screen.Indent(append(screen.WrapText(form.Title, style, width-2), facts...), lead, screen.Spaces(2))
}

func (m *model) footer(width, maxNoticeRows int) []screen.Line {
	glyphs := m.theme.Glyphs()
	hints := []screen.Hint{{Key: "enter", Does: "open"}, {Key: glyphs.Up + glyphs.Down, Does: "move"}, {Key: "x", Does: "cancel"}, {Key: "q", Does: "quit"}}
	switch {
	case m.cancelling != "":
		hints = []screen.Hint{{Key: "y", Does: "cancel it"}, {Key: "n", Does: "keep it"}}
	case m.parting:
		hints = []screen.Hint{{Key: "any key", Does: "close"}}
	case len(m.listed) == 0:
		hints = hints[len(hints)-1:]
	}
	notice := screen.WrapText(m.notice, screen.Yellow|screen.Bold, width)
	return append(notice[:min(len(notice), maxNoticeRows)], screen.Hints(hints, width))
}
