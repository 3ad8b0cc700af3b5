package wizard

import "github.com/parley/parley/internal/tui/screen"

const helpKeyWidth = 15

func (w *Wizard) helpKey(key string) {
	switch key {
	case "esc", "?", "q", "enter":
		w.overlay = noOverlay
	case "up", "k":
		w.scroll(w.arrange(), textPane, up)
	case "down", "j":
		w.scroll(w.arrange(), textPane, down)
	}
}

func (w *Wizard) help(width int) []screen.Line {
	g := w.glyphs
	return paragraphs(true,
		helpSection("In a list", width, hintList{}.
			add("up down, k j", "move; home and end too").
			add("1-9", "move to an option, or tick it").
			add("space", "choose or tick, and stay").
			add("enter", "commit and go on").
			add("/", "filter the options").
			add("n", "note on the option").
			add("c", "note on the question").
			add("s", "skip an optional question").
			add("p", "take your earlier answer; alt+p in a text field").
			add("r", "go to the recommended option").
			add("R", "accept the recommendation for every open question")),
		helpSection("Anywhere", width, append(hintList{}.
			add("tab, shift+tab", "next or previous page; in a list, right and left too").
			addIf(len(w.opts.HostKeys) == 0, "pgup pgdn", "scroll the text, then the details").
			add("shift+up/down", "scroll; in a list, [ and ] too").
			add("esc", "close what is open, else cancel").
			add("ctrl+c", "cancel at once"), w.opts.HostKeys...)),
		helpSection("On the review", width, hintList{}.
			add("enter", "submit, or change the question picked").
			add("c", "note on the form").
			add("b", "send the form back with a message")),
		helpSection("In a text field", width, hintList{}.
			add("ctrl+j", "new line; shift+enter and alt+enter too").
			addIf(w.opts.Editor, "ctrl+g", "edit in $VISUAL or $EDITOR").
			add("ctrl+a ctrl+e", "start, end of the line").
			add("alt+b alt+f", "word back, forward").
			add("ctrl+w alt+d", "cut a word back, forward").
			add("ctrl+u ctrl+k", "cut to the start, end").
			add("ctrl+y", "put back what was cut").
			add("ctrl+_ ctrl+r", "undo, redo")),
		helpSection("Marks", width, hintList{}.
			add(g.Answered, "answered").add(g.Default, "filled in by default").add(g.Skipped, "skipped").add(g.Open, "open")),
	)
}

func helpSection(title string, width int, hints hintList) []screen.Line {
	rows := []screen.Line{screen.Text(title, screen.Bold)}
	for _, h := range hints {
		does := screen.WrapText(h.Does, screen.Plain, width-helpKeyWidth)
		rows = append(rows, screen.Indent(does, screen.Text(h.Key, screen.Accent).Pad(helpKeyWidth), screen.Spaces(helpKeyWidth))...)
	}
	return rows
}
