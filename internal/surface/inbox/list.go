package inbox

import (
	"fmt"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/store/live"
	"github.com/parley/parley/internal/surface/listing"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
)

const headerRows = 2

func (m *model) listEvent(event keys.Event) {
	cancelling := m.cancelling
	m.cancelling = ""
	m.notice = ""
	switch {
	case cancelling != "":
		if config.Lookup(event.Name, config.Confirming) == config.Cancel {
			m.cancel(cancelling)
		}
	case event.Name == keys.WheelUp:
		m.moveFocus(m.focus - 1)
	case event.Name == keys.WheelDown:
		m.moveFocus(m.focus + 1)
	case event.Name == keys.Click:
		if y := event.Y - headerRows; y >= 0 && y < len(m.rows.At) {
			m.moveFocus(m.rows.At[y].Item)
		}
	default:
		m.listKey(event)
	}
}

// listKey takes no letter and no Enter as a command once a key has shown that a
// sentence is being typed, or "proxy" would cancel a form.
func (m *model) listKey(event keys.Event) {
	command := config.Lookup(event.Name, config.InInbox)
	wasProse := m.prose
	typed := event.Text != "" && event.Name != keys.Paste
	goesOn := typed || command == config.Enter || command == config.NoCommand
	m.prose = wasProse && goesOn || typed && command == config.NoCommand
	switch {
	case m.prose:
		m.notice = "Typing does nothing here. Press Esc or an arrow to go on."
	case !wasProse || event.Name != "esc":
		m.listCommand(command)
	}
}

func (m *model) listCommand(command config.Command) {
	switch {
	case command == config.Close:
		m.done = true
	case len(m.listed) == 0:
	case command == config.Up:
		m.moveFocus(m.focus - 1)
	case command == config.Down:
		m.moveFocus(m.focus + 1)
	case command == config.First:
		m.moveFocus(0)
	case command == config.Last:
		m.moveFocus(len(m.listed))
	case command == config.Enter:
		m.openForm(m.listed[m.focus].ID)
	case command == config.Cancel:
		m.cancelling = m.listed[m.focus].ID
		m.notice = fmt.Sprintf("Cancel \"%s\" without answering?", m.listed[m.focus].Name())
	}
}

func (m *model) cancel(id string) {
	request, err := m.store.Request(id)
	if err != nil {
		m.notice = err.Error()
		return
	}
	form := live.Open(m.store, request, m.wake)
	result, err := form.Finish(form.Sheet.Cancelled(answer.ViaTerminal))
	if err == nil {
		m.unlist(id)
	}
	m.sayHowItEnded(form, result, err)
}

func (m *model) View(width, height int) (frame screen.Frame) {
	switch {
	case m.open != nil:
		frame = m.open.View(width, height)
	case m.farewell != nil:
		frame = m.farewell.view(width, height)
	default:
		frame = m.list(width, height)
	}
	frame.Alert = m.alert
	m.alert = ""
	return frame
}

func (m *model) list(width, height int) screen.Frame {
	footer := m.footer(width-1, max(height-headerRows-2, 1))
	room := max(height-headerRows-len(footer), 1)
	count := fmt.Sprintf("  %d waiting", len(m.listed))
	var body []screen.Line
	if len(m.listed) == 0 {
		body = screen.WrapText("No form is waiting. Leave this open: new ones appear here and ring the bell.", screen.Dim, width-1)
	} else {
		list := screen.List{Count: len(m.listed), Item: func(i int) []screen.Line { return m.item(i, width-1) }}
		m.top = list.Reveal(m.top, m.focus, room)
		m.rows = list.Window(m.top, room)
		body = m.rows.Rows
		if m.rows.Above || m.rows.Below {
			count += fmt.Sprintf(", %d to %d shown", m.rows.Top.Item+1, m.rows.At[len(body)-1].Item+1)
		}
	}
	lines := make([]screen.Line, headerRows+room)
	lines[0] = screen.Join(screen.Text("parley inbox", screen.Bold), screen.Text(count, screen.Dim))
	copy(lines[headerRows:], body)
	return screen.Frame{Lines: screen.Indent(append(lines, footer...), screen.Spaces(1), screen.Spaces(1))}.Clipped(width, height)
}

func (m *model) item(i, width int) []screen.Line {
	form := m.listed[i]
	lead := screen.Spaces(2)
	style := screen.Bold
	if i == m.focus {
		style = screen.Accent | screen.Bold
		lead = screen.Text(m.theme.Glyphs().Focus+" ", style)
	}
	title := screen.WrapText(form.Name(), style, width-2)
	facts := screen.WrapText(m.dotted(listing.Facts(form)), screen.Dim, width-2)
	return screen.Indent(append(title, facts...), lead, screen.Spaces(2))
}

func (m *model) footer(width, maxNoticeRows int) []screen.Line {
	notice := screen.WrapText(m.notice, screen.Yellow|screen.Bold, width)
	return append(notice[:min(len(notice), maxNoticeRows)], screen.Hints(m.hints(), width))
}

func hint(scope config.Scope, command config.Command, does string) screen.Hint {
	return screen.Hint{Key: config.ShortName(config.Key(scope, command)), Does: does}
}

func (m *model) hints() []screen.Hint {
	quit := hint(config.InInbox, config.Close, "quit")
	switch {
	case m.cancelling != "":
		return []screen.Hint{hint(config.Confirming, config.Cancel, "cancel it"), hint(config.Confirming, config.Close, "keep it")}
	case len(m.listed) == 0:
		return []screen.Hint{quit}
	}
	move := screen.Hint{Key: m.theme.Glyphs().Up + m.theme.Glyphs().Down, Does: "move"}
	return []screen.Hint{hint(config.InInbox, config.Enter, "open"), move, hint(config.InInbox, config.Cancel, "cancel"), quit}
}
