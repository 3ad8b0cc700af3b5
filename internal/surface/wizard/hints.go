package wizard

import (
	"slices"
	"strconv"
	"strings"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/tui/screen"
)

// filterHintFrom is the number of options from which the footer mentions the filter.
const filterHintFrom = 8

// mostHints is room for the hints of any page, so that gathering them allocates once.
const mostHints = 16

// footer gathers the hints of the last row, the most important first.
type footer []screen.Hint

// add hints at a command by its key in the table.
func (f *footer) add(scope config.Scope, command config.Command, does string) {
	*f = append(*f, screen.Hint{Key: config.ShortName(config.Key(scope, command)), Does: does})
}

// addMove hints at moving up and down.
func (w *Wizard) addMove(f *footer, does string) {
	*f = append(*f, screen.Hint{Key: w.glyphs.Up + w.glyphs.Down, Does: does})
}

// scrollKeyName is the key that scrolls in a direction where the wizard is drawn.
func (w *Wizard) scrollKeyName(direction int) string {
	command := config.ScrollDown
	if direction == up {
		command = config.ScrollUp
	}
	key := config.ShortName(w.withoutHostKeys(config.Keys(config.Anywhere, command))[0])
	key = strings.Replace(key, "+up", "+"+w.glyphs.Up, 1)
	return strings.Replace(key, "+down", "+"+w.glyphs.Down, 1)
}

// hints is the last row: the keys that matter most here, as many as fit.
func (w *Wizard) hints(l *layout) screen.Line {
	f := make(footer, 0, mostHints)
	if !w.confirming() && w.nextToScroll(l, down) != noPane {
		f = append(f, screen.Hint{Key: w.scrollKeyName(down), Does: "more"})
	}
	w.addJumpHint(&f, l)
	w.addSpareHint(&f)
	switch {
	case w.confirming():
		w.confirmHints(&f)
	case w.overlay == helpOverlay:
		f.add(config.InHelp, config.Close, "close")
	case w.attaching != nil:
		f.add(config.InPath, config.Close, "stop waiting")
	case w.overlay == pathOverlay:
		w.pathHints(&f)
	case w.overlay == attachmentsOverlay:
		w.attachmentsHints(&f)
	case w.inProse():
		f.add(config.OnPage, config.Cancel, "stop typing")
		w.addMove(&f, "move")
	case w.onHiddenPage() && !w.inMessage():
		w.hiddenHints(&f)
	case w.holding:
		w.holdingHints(&f)
	case w.field != nil:
		w.fieldHints(&f)
	case w.filter != nil:
		w.filterHints(&f)
	default:
		w.pageHints(&f)
	}
	if last := &w.lastHints; last.width != w.width || !slices.Equal(last.footer, f) {
		*last = drawnHints{slices.Clone(f), w.width, screen.Hints(f, w.width-margin)}
	}
	return w.lastHints.row
}

// drawnHints is kept from one frame to the next, because most keys leave the hints as they are.
type drawnHints struct {
	footer footer
	width  int
	row    screen.Line
}

func (w *Wizard) fieldHints(f *footer) {
	f.add(config.InField, config.Enter, w.fieldCommitName())
	if !w.at.OnReview() && w.page().Offer != nil {
		f.add(config.Anywhere, config.TakeEarlier, "take earlier")
	}
	w.addExtrasHint(f)
	if !w.inValue() {
		f.add(config.InField, config.NewLine, "new line")
	}
	if w.isInput(w.field) {
		f.add(config.Anywhere, config.SendBack, "send back")
	}
	takesFiles := w.isInput(w.field) && !w.inValue() // There a file can be the whole answer.
	if takesFiles {
		f.add(config.Anywhere, config.Attach, "attach")
	}
	if w.opts.OwnsTerminal && !w.inValue() {
		f.add(config.InField, config.OpenEditor, "editor")
	}
	f.add(config.Anywhere, config.NextPage, "next")
	if !w.at.OnReview() {
		if !takesFiles {
			f.add(config.Anywhere, config.Attach, "attach")
		}
		w.addBrowserHint(f)
	}
	f.add(config.InField, config.Close, "leave")
}

func (w *Wizard) filterHints(f *footer) {
	switch {
	case !w.filterPicks(), len(w.filter.matches) == 0:
	case w.inRank():
		f.add(config.InFilter, config.Enter, "go to it")
	case w.page().Choices.Several:
		f.add(config.InFilter, config.Enter, "tick")
	case w.filterGuesses():
		f.add(config.InFilter, config.Enter, "choose")
	default:
		f.add(config.InFilter, config.Enter, w.commitName("choose"))
	}
	if w.inCheckbox() && len(w.filter.matches) > 0 {
		f.add(config.InFilter, config.TickAll, "tick all")
	}
	w.addMove(f, "move")
	f.add(config.InFilter, config.Close, "close filter")
}

func (w *Wizard) pageHints(f *footer) {
	if w.at.OnReview() {
		w.reviewHints(f)
	} else {
		w.questionHints(f)
	}
	f.add(config.OnPage, config.Cancel, "cancel")
	if !w.onOtherRow() {
		f.add(config.OnPage, config.Help, "keys")
	}
}

func (w *Wizard) reviewHints(f *footer) {
	switch w.here().focus {
	case sendBackRow:
		f.add(config.OnReview, config.Enter, "send back")
	case submitRow:
		f.add(config.OnReview, config.Enter, w.submitName())
	default:
		f.add(config.OnReview, config.Enter, "change")
	}
	w.addMove(f, "pick a question")
	f.add(config.OnPage, config.SendBack, "send back")
	f.add(config.OnReview, config.Note, "note")
}

// submitName says where Enter on Submit leads while a question is in the way.
func (w *Wizard) submitName() string {
	if missing := w.sheet.Missing(); len(missing) > 0 {
		return "go to question " + strconv.Itoa(w.sheet.Page(missing[0]).Number)
	}
	return "submit"
}

func (w *Wizard) questionHints(f *footer) {
	page := w.page()
	if page.Offer != nil {
		f.add(config.OnQuestion, config.TakeEarlier, "take earlier")
	}
	switch {
	case page.Input != nil:
		f.add(config.OnQuestion, config.Enter, "write")
	case w.inRank():
		w.rankHints(f)
	default:
		w.listHints(f)
	}
	w.addExtrasHint(f)
	w.addBrowserHint(f)
	if w.onOtherRow() {
		// Every letter is typed here, so none is a command.
		f.add(config.Anywhere, config.NextPage, "next")
		f.add(config.Anywhere, config.SendBack, "send back")
		return
	}
	if page.CanSkip {
		f.add(config.OnQuestion, config.Skip, "skip")
	}
	if page.Input != nil {
		f.add(config.OnQuestion, config.Note, "note")
	} else if w.focusedRow().Slot.IsNote() {
		f.add(config.OnQuestion, config.OptionNote, "note")
	}
	f.add(config.OnPage, config.SendBack, "send back")
	f.add(config.Anywhere, config.NextPage, "next")
	if page.Choices != nil && len(page.Choices.Options) >= filterHintFrom {
		f.add(config.OnQuestion, config.Filter, "filter")
	}
	f.add(config.Anywhere, config.Attach, "attach")
}

func (w *Wizard) listHints(f *footer) {
	enter := w.commitName("choose")
	if w.page().Choices.Several {
		f.add(config.OnQuestion, config.Tick, "tick")
		enter = w.commitName("done")
	}
	if w.focusedRow().EnterOpens {
		enter = "or type to write"
	}
	f.add(config.OnQuestion, config.Enter, enter)
	if w.inCheckbox() && !w.onOtherRow() && w.page().Choices.Limits.Max == 0 {
		f.add(config.OnQuestion, config.TickAll, "all")
	}
	w.addMove(f, "move")
}

// commitName is the name given, unless a commit would submit the form.
func (w *Wizard) commitName(name string) string {
	if w.sheet.SubmitsOnCommit(w.at) && !w.hidesSome && !w.mayBeUnmeant && !w.hasUndrawnPicture() {
		return "submit"
	}
	return name
}

func (w *Wizard) fieldCommitName() string {
	switch {
	case w.field.slot.Kind == sheet.Message:
		return "send back"
	case w.field.slot.IsNote():
		return "done"
	case w.isInput(w.field) && w.page().Input.CommitSkips:
		return "skip"
	}
	return w.commitName("done")
}
