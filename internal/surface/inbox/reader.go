package inbox

import (
	"strings"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/history"
	"github.com/parley/parley/internal/surface/report"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
)

// reader shows one finished form whole, as `parley show` prints it.
type reader struct {
	form    *history.Form
	text    string             // This is empty until the form has been read.
	answers []history.Deletion // These can be forgotten one by one.

	lines   []string
	wrapped map[int][]screen.Line // Only the lines that have been in view are wrapped.
	width   int
	room    int
	top     screen.Position
}

func (m *model) read(form *history.Form) {
	m.finished.reader = &reader{form: form, width: 80, room: 1}
	m.load(m.finished.reader)
}

func (m *model) load(r *reader) {
	form := r.form
	m.chores.start(func() func() {
		whole, err := report.Of(m.store, form.ID)
		if err != nil {
			return func() { r.show("This form cannot be read: "+err.Error()+".", nil) }
		}
		text := whole.Text()
		return func() {
			if r.form == form {
				r.show(text, history.AnswerDeletions(form, whole))
			}
		}
	})
}

func (r *reader) show(text string, answers []history.Deletion) {
	r.text = text
	r.answers = answers
	r.lines = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	r.wrapped = map[int][]screen.Line{}
}

// followReader reads the form again if it has changed, and closes one that is gone.
func (m *model) followReader() {
	f := m.finished
	switch now := f.list.Find(f.reader.form.ID); {
	case now == nil:
		f.reader = nil
	case now != f.reader.form:
		f.reader.form = now
		m.load(f.reader)
	}
}

func (r *reader) list() screen.List { return screen.List{Count: len(r.lines), Item: r.rowsOf} }

// rowsOf keeps a line's indent on the rows that it wraps to.
func (r *reader) rowsOf(line int) []screen.Line {
	if r.wrapped[line] == nil {
		text := strings.TrimLeft(r.lines[line], " ")
		indent := screen.Spaces(min(len(r.lines[line])-len(text), r.width/2))
		rows := screen.Indent(screen.WrapText(text, r.styleOf(line), r.width-indent.Width()), indent, indent)
		if len(rows) == 0 {
			rows = []screen.Line{nil}
		}
		r.wrapped[line] = rows
	}
	return r.wrapped[line]
}

// styleOf picks out where each part of a report starts, so that the answers are easy to find in a long one.
func (r *reader) styleOf(line int) screen.Style {
	text := r.lines[line]
	namesQuestion := strings.HasPrefix(text, "Question ") || strings.HasPrefix(text, "Not asked")
	switch {
	case line == 0, r.lines[line-1] == "" && namesQuestion:
		return screen.Bold
	case text == "Answer:", text == "Draft:", text == sheet.UnsentTitle:
		return screen.Accent | screen.Bold
	}
	return screen.Plain
}

// scroll stops where the last row is at the foot.
func (r *reader) scroll(rows int) {
	list := r.list()
	r.top = list.Window(list.Move(r.top, rows), r.room).Top
}

func (m *model) readerEvent(event keys.Event) {
	f := m.finished
	r := f.reader
	page := max(r.room-1, 1)
	switch command := config.Lookup(event.Name, config.Reading); {
	case command == config.Close:
		f.reader = nil
	case command == config.Quit:
		m.done = true
	case command == config.Amend:
		m.amend(r.form)
	case r.text == "":
	case command == config.Forget:
		f.forgetting = &forgetting{choices: append([]history.Deletion{{Form: r.form}}, r.answers...)}
	case command == config.Copy:
		f.copied = r.text
		m.notice = "Copied."
	case command == config.Up:
		r.scroll(-1)
	case command == config.Down:
		r.scroll(1)
	case event.Name == keys.WheelUp:
		r.scroll(-wheelRows)
	case event.Name == keys.WheelDown:
		r.scroll(wheelRows)
	case command == config.ScrollUp:
		r.scroll(-page)
	case command == config.ScrollDown:
		r.scroll(page)
	case command == config.First:
		r.top = screen.Position{}
	case command == config.Last:
		r.top = r.list().End(len(r.lines) - 1)
		r.scroll(0)
	case event.Text != "":
		m.notice = "Typing does nothing here."
	}
}

func (m *model) readerView(width, height int) screen.Frame {
	r := m.finished.reader
	if inner := max(width-2, 1); r.width != inner {
		r.width = inner
		clear(r.wrapped)
	}
	header := screen.Wrap(m.finishedFacts(r.form), r.width)
	header = append(header[:min(len(header), max(height/4, 1))], nil)
	// The hints depend on what is in view, but they always take one row.
	footerRows := len(m.footer(m.notice, m.readerHints(screen.Window{}), width-1, height-len(header)))
	r.room = max(height-len(header)-footerRows, 1)
	window := r.list().Window(r.top, r.room)
	r.top = window.Top
	footer := m.footer(m.notice, m.readerHints(window), width-1, height-len(header))
	return frameOf(header, window.Rows, r.room, footer).Clipped(width, height)
}

func (m *model) readerHints(window screen.Window) []screen.Hint {
	var hints []screen.Hint
	switch {
	case window.Below:
		hints = append(hints, hint(config.Reading, config.ScrollDown, "more"))
	case window.Above:
		hints = append(hints, hint(config.Reading, config.ScrollUp, "back up"))
	}
	hints = append(hints, formHints(config.Reading, m.finished.reader.form)...)
	return append(hints, hint(config.Reading, config.Copy, "copy"), hint(config.Reading, config.Close, "back"))
}
