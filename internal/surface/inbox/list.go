package inbox

import (
	"fmt"
	"slices"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/store/live"
	"github.com/parley/parley/internal/surface"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
)

const (
	headerRows = 2
	// roughItemRows is about what a form takes in a narrow list.
	roughItemRows = 3
)

func (m *model) listEvent(event keys.Event) {
	cancelling := m.cancelling
	reply := config.Lookup(event.Name, config.Confirming)
	m.cancelling = ""
	m.notice = ""
	switch {
	case cancelling != "" && reply == config.Cancel:
		m.followRunOn(event)
		m.hesitate(event, func() { m.cancel(cancelling) })
	case cancelling != "" && (reply == config.Close || !isNoCommand(event)):
		m.followRunOn(event)
	case event.Name == keys.WheelUp:
		m.moveFocus(m.focus - 1)
	case event.Name == keys.WheelDown:
		m.moveFocus(m.focus + 1)
	case event.Name == keys.Click:
		m.click(event.Y-headerRows, len(m.listed))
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
	if typed {
		m.spelling.Add(event.Text, event.At)
	}
	m.prose = wasProse && goesOn || typed && command == config.NoCommand || goesOn && m.endsSpelledWord(command)
	if !typed {
		m.spelling = surface.Spelling{}
	}
	m.followRunOn(event)
	switch {
	case m.prose && m.runOn.form != nil:
		m.notice = fmt.Sprintf(`"%s" has closed, so this is only kept as its unsent text. Press Esc or an arrow to go on.`, m.runOn.form.Request.Name())
	case m.prose:
		m.notice = "Typing does nothing here. Press Esc or an arrow to go on."
	case !wasProse || event.Name != "esc":
		m.listCommand(command, event)
	}
}

// endsSpelledWord reports whether a command that does more than move follows a word of remapped keys.
func (m *model) endsSpelledWord(command config.Command) bool {
	acts := slices.Contains([]config.Command{config.Enter, config.Cancel, config.Close, config.SwitchList}, command)
	return acts && (m.spelling.LooksTyped || m.spelling.HasKnownWord(nil))
}

func (m *model) listCommand(command config.Command, event keys.Event) {
	switch {
	case command == config.Close:
		m.hesitate(event, func() { m.done = true })
	case command == config.SwitchList:
		m.showFinished()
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
	m.endRunOn()
	request, err := m.store.Request(id)
	if err != nil {
		m.notice = err.Error()
		return
	}
	form := live.Open(m.store, request, m.wake)
	result, err := form.Finish(form.Sheet.Cancelled(answer.ViaTerminal))
	if isEndedHere(err) {
		m.unlist(id)
	}
	m.sayHowItEnded(form, result, err)
	m.runOn = runOn{} // The person was not writing in this form, and may be about to cancel the next.
}

func (m *model) View(width, height int) (frame screen.Frame) {
	switch {
	case m.open != nil:
		frame = m.open.View(width, height)
	case m.farewell != nil:
		frame = m.farewell.view(width, height)
	case m.finished != nil:
		frame = m.finishedView(width, height)
	default:
		frame = m.list(width, height)
	}
	frame.Alert = m.alert
	m.alert = ""
	return frame
}

func (m *model) list(width, height int) screen.Frame {
	footer := m.footer(m.notice, m.hints(), width-1, height-headerRows)
	room := max(height-headerRows-len(footer), 1)
	count := fmt.Sprintf("  %d waiting", len(m.listed))
	// The troubles get a third of the room, or all that the forms leave.
	troubles := m.troubleRows(width-1, max(room/3, room-roughItemRows*max(len(m.listed), 1)))
	room = max(room-len(troubles), 1)
	footer = append(troubles, footer...)
	body := screen.WrapText("No form is waiting. Leave this open: new ones appear here and ring the bell.", screen.Dim, width-1)
	if len(m.listed) > 0 {
		body = m.reveal(screen.List{Count: len(m.listed), Item: func(i int) []screen.Line { return m.item(i, width-1) }}, room)
		count += m.shownRange()
	}
	title := screen.Join(screen.Text("parley inbox", screen.Bold), screen.Text(count, screen.Dim))
	header := []screen.Line{title, screen.Text(m.shownStanding.Machines, screen.Dim)}
	return frameOf(header, body, room, footer).Clipped(width, height)
}

// frameOf gives the body all of its room, so that the footer is at the foot.
func frameOf(header, body []screen.Line, room int, footer []screen.Line) screen.Frame {
	filled := make([]screen.Line, room)
	copy(filled, body)
	return screen.Frame{Lines: screen.Indent(slices.Concat(header, filled, footer), screen.Spaces(1), screen.Spaces(1))}
}

func (m *model) item(i, width int) []screen.Line {
	form := m.listed[i]
	return m.listItem(form.Name(), screen.Text(m.dotted(m.askers.Facts(form)), screen.Dim), i == m.focus, width)
}

func (m *model) listItem(title string, facts screen.Line, focused bool, width int) []screen.Line {
	lead := screen.Spaces(2)
	style := screen.Bold
	if focused {
		style = screen.Accent | screen.Bold
		lead = screen.Text(m.theme.Glyphs().Focus+" ", style)
	}
	rows := append(screen.WrapText(title, style, width-2), screen.Wrap(facts, width-2)...)
	return screen.Indent(rows, lead, screen.Spaces(2))
}

// footer leaves at least one of the rows that it is offered to the body.
func (m *model) footer(notice string, hints []screen.Hint, width, rows int) []screen.Line {
	lines := screen.WrapText(notice, screen.Yellow|screen.Bold, width)
	return append(lines[:min(len(lines), max(rows-2, 1))], screen.Hints(hints, width))
}

func hint(scope config.Scope, command config.Command, does string) screen.Hint {
	return screen.Hint{Key: config.ShortName(config.Key(scope, command)), Does: does}
}

func (m *model) hints() []screen.Hint {
	quit := hint(config.InInbox, config.Close, "quit")
	toFinished := hint(config.InInbox, config.SwitchList, "finished forms")
	switch {
	case m.cancelling != "":
		return []screen.Hint{hint(config.Confirming, config.Cancel, "cancel it"), hint(config.Confirming, config.Close, "keep it")}
	case len(m.listed) == 0:
		return []screen.Hint{toFinished, quit}
	}
	hints := []screen.Hint{hint(config.InInbox, config.Enter, "open"), m.arrows("move"), hint(config.InInbox, config.Cancel, "cancel"), toFinished}
	return append(withAskerHint(hints, m.listed[m.focus].Header), quit)
}

func (m *model) arrows(does string) screen.Hint {
	return screen.Hint{Key: m.theme.Glyphs().Up + m.theme.Glyphs().Down, Does: does}
}
