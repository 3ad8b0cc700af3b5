package wizard

import (
	"errors"
	"slices"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/tui/screen"
)

// A question's rows are its options, then Other, then "None of these".

func (w *Wizard) optionCount() int { return len(w.sheet.Question(w.page).Options) }

func (w *Wizard) rowCount() int {
	count := w.optionCount()
	if w.sheet.HasOther(w.page) {
		count++
	}
	if w.sheet.HasNone(w.page) {
		count++
	}
	return count
}

func (w *Wizard) isOption(row int) bool { return row >= 0 && row < w.optionCount() }

func (w *Wizard) isOther(row int) bool { return row == w.optionCount() && w.sheet.HasOther(w.page) }

func (w *Wizard) isNone(row int) bool { return row == w.rowCount()-1 && w.sheet.HasNone(w.page) }

func (w *Wizard) focus(row int) {
	if here := w.here(); row != here.focus {
		here.focus, here.tops[detailsPane] = row, screen.Position{}
	}
}

// focusAnswer puts the focus on what is chosen, so that Enter confirms it.
func (w *Wizard) focusAnswer() {
	switch picks := w.sheet.Picks(w.page); {
	case len(picks) > 0:
		w.focus(picks[0])
	case w.sheet.OtherChosen(w.page):
		w.focus(w.optionCount())
	case w.sheet.NoneChosen(w.page):
		w.focus(w.rowCount() - 1)
	}
}

func (w *Wizard) questionKey(key string) {
	switch {
	case key == "c":
		w.openField(sheet.QuestionNote)
	case key == "p":
		w.takeOffer()
	case key == "s":
		if w.ok(w.sheet.Skip(w.page)) {
			w.advance()
		}
	case !w.sheet.IsText(w.page):
		w.listKey(key)
	case key == "enter" || key == "space":
		w.openField(sheet.TextAnswer)
	case key == "ctrl+g":
		w.openField(sheet.TextAnswer)
		w.wantsEdit = w.opts.Editor
	}
}

func (w *Wizard) listKey(key string) {
	row := w.here().focus
	if to, ok := moved(key, row, w.rowCount()); ok {
		w.focus(to)
	}
	if to, ok := digit(key); ok && to < w.rowCount() {
		if w.focus(to); w.sheet.Several(w.page) {
			w.pick(to)
		}
	}
	switch key {
	case "space":
		w.pick(row)
	case "enter":
		w.enter(row)
	case "/":
		w.openFilter()
	case "r":
		w.focusRecommended()
	case "n", "N":
		if w.isOption(row) {
			w.openField(sheet.OptionNote)
		} else {
			w.notice = "This row takes no note. Press c for a note on the question."
		}
	}
}

func (w *Wizard) pick(row int) {
	switch {
	case w.isOption(row):
		w.ok(w.sheet.Pick(w.page, row))
	case w.isNone(row):
		w.ok(w.sheet.PickNone(w.page))
	case errors.Is(w.sheet.PickOther(w.page), sheet.ErrOtherBlank):
		w.openField(sheet.OtherAnswer)
	}
}

func (w *Wizard) enter(row int) {
	if w.isOther(row) {
		w.openField(sheet.OtherAnswer)
		return
	}
	none := w.isNone(row) && !w.sheet.NoneChosen(w.page)
	if none && w.sheet.State(w.page) == answer.Answered {
		w.notice = "Options are ticked. Space here unticks them."
		return
	}
	if none || !w.sheet.Several(w.page) {
		w.pick(row)
	}
	w.commit()
}

func (w *Wizard) commit() {
	if err := w.sheet.Commit(w.page); errors.Is(err, sheet.ErrNothingSet) {
		w.notice = "Nothing is ticked. Space ticks an option."
		if w.sheet.CanSkip(w.page) {
			w.notice = "Nothing is ticked. Space ticks an option; s skips."
		}
	} else if w.ok(err) {
		w.advance()
	}
}

// focusRecommended goes round the recommended options.
func (w *Wizard) focusRecommended() {
	marked := w.sheet.Recommended(w.page)
	if len(marked) == 0 {
		w.notice = "No option is recommended here."
		return
	}
	next, _ := slices.BinarySearch(marked, w.here().focus+1)
	w.focus(marked[next%len(marked)])
}

// takeOffer fills the earlier answer in. Committing it is still the person's step.
func (w *Wizard) takeOffer() {
	if w.ok(w.sheet.TakeOffer(w.page)) {
		fromReview := w.fromReview
		w.change(w.page)
		w.fromReview = fromReview
	}
}
