package wizard

import (
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/tui/screen"
)

type hintList []screen.Hint

func (h hintList) add(key, does string) hintList { return append(h, screen.Hint{Key: key, Does: does}) }

func (h hintList) addIf(wanted bool, key, does string) hintList {
	if wanted {
		return h.add(key, does)
	}
	return h
}

func (w *Wizard) pageKeyName(direction int) string {
	if len(w.opts.HostKeys) > 0 {
		return map[int]string{up: "shift+" + w.glyphs.Up, down: "shift+" + w.glyphs.Down}[direction]
	}
	return map[int]string{up: "pgup", down: "pgdn"}[direction]
}

// hints is the footer: the keys that matter most here, as many as fit.
func (w *Wizard) hints(l *layout) screen.Line {
	hints := hintList{}.addIf(w.nextToScroll(l, down) != noPane, w.pageKeyName(down), "more")
	arrows := w.glyphs.Up + w.glyphs.Down
	switch {
	case w.overlay == cancelOverlay:
		hints = hintList{}.add("y", "cancel it").addIf(w.opts.Later, "l", "later").add("n", "go back")
	case w.overlay == helpOverlay:
		hints = hints.add("esc", "close")
	case w.field != nil:
		hints = hints.add("enter", w.fieldCommitName()).addIf(w.offersAnswer(), "alt+p", "take earlier").add("ctrl+j", "new line").
			addIf(w.opts.Editor, "ctrl+g", "editor").add("tab", "next").add("esc", "leave")
	case w.filter != nil:
		hints = hints.addIf(w.sheet.Several(w.page), "enter", "tick").addIf(!w.sheet.Several(w.page), "enter", w.commitName("choose")).
			add(arrows, "move").add("esc", "close filter")
	case w.onReview():
		hints = hints.addIf(w.here().focus == submitRow, "enter", "submit").addIf(w.here().focus != submitRow, "enter", "change").
			add(arrows, "pick a question").add("b", "send back").add("c", "note").add("esc", "cancel").add("?", "keys")
	default:
		hints = w.questionHints(hints, arrows).add("esc", "cancel").add("?", "keys")
	}
	return screen.Hints(hints, w.width-margin)
}

func (w *Wizard) questionHints(hints hintList, arrows string) hintList {
	focus, optional := w.here().focus, w.sheet.CanSkip(w.page)
	hints = hints.addIf(w.offersAnswer(), "p", "take earlier")
	if w.sheet.IsText(w.page) {
		return hints.add("enter", "write").addIf(optional, "s", "skip").add("c", "note").add("tab", "next")
	}
	enter := w.commitName("choose")
	if w.sheet.Several(w.page) {
		hints, enter = hints.add("space", "tick"), w.commitName("done")
	}
	if w.isOther(focus) {
		enter = "write"
	}
	return hints.add("enter", enter).add(arrows, "move").addIf(optional, "s", "skip").addIf(w.isOption(focus), "n", "note").
		add("tab", "next").addIf(w.optionCount() > 7, "/", "filter")
}

func (w *Wizard) offersAnswer() bool { return !w.onReview() && w.sheet.Offer(w.page) != nil }

// commitName warns that Enter ends a form of one question.
func (w *Wizard) commitName(name string) string {
	if w.submitsOnCommit() {
		return "submit"
	}
	return name
}

func (w *Wizard) fieldCommitName() string {
	switch kind := w.field.slot.Kind; {
	case w.field.sendsBack:
		return "send back"
	case kind == sheet.TextAnswer && w.sheet.CanSkip(w.page) && w.field.editor.Text() == "":
		return "skip"
	case kind == sheet.TextAnswer || kind == sheet.OtherAnswer:
		return w.commitName("done")
	}
	return "done"
}
