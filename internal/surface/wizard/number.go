package wizard

import (
	"fmt"
	"strconv"
	"time"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface"
	"github.com/parley/parley/internal/tui/keys"
)

// beforeDigit is how things stood before a digit of a row's number, so that Backspace can take it back.
type beforeDigit struct {
	number    string
	focus     int
	doubt     string
	unnoticed bool
	draft     sheet.Draft
}

func isNumbering(command config.Command) bool {
	return command == config.GoToRow || command == config.Place
}

// trackDigits is called before each event. Only digits with no other key after them can be taken back.
// So can the key that takes the recommended order, since it replaces the person's own.
func (w *Wizard) trackDigits(command config.Command) {
	if !isNumbering(command) && command != config.TakeOrder {
		w.digits = nil
		return
	}
	w.digits = append(w.digits, w.asItStands())
}

func (w *Wizard) asItStands() beforeDigit {
	return beforeDigit{focus: w.here().focus, number: w.number, doubt: w.doubt, unnoticed: w.unnoticed, draft: w.sheet.Draft()}
}

// erasesDigit reports whether an event is a Backspace after a row's number, and has then taken back its last digit.
func (w *Wizard) erasesDigit(event keys.Event) bool {
	if !isBackspace(event) || len(w.digits) == 0 || w.field != nil || w.inProse() {
		return false
	}
	before := w.digits[len(w.digits)-1]
	w.digits = w.digits[:len(w.digits)-1]
	w.goBackTo(before)
	w.numberAt = event.At
	w.run = nil
	return true
}

func (w *Wizard) goBackTo(before beforeDigit) {
	if !w.sheet.Draft().Equal(before.draft) {
		w.sheet.Restore(before.draft)
		w.redraw()
	}
	w.focus(before.focus)
	w.number = before.number
	w.doubt = before.doubt
	w.unnoticed = before.unnoticed
	w.notice = ""
}

// spell adds a digit to the row number that is being typed, and returns that row
// among count rows. A digit that makes no row with those before it starts a new
// number, and overrun is then all the digits together.
func (w *Wizard) spell(event keys.Event, count int) (row int, overrun string, found bool) {
	digit := strconv.Itoa(config.Digit(event.Name))
	if !w.spelling(event.At) {
		w.number = ""
	}
	w.numberAt = event.At
	w.number += digit
	number, _ := strconv.Atoi(w.number)
	if number > count && w.number != digit {
		overrun = w.number
		w.number = digit
		number, _ = strconv.Atoi(digit)
	}
	return number - 1, overrun, number >= 1 && number <= count
}

// spelling reports whether the key before one pressed at a time was a digit, with no pause between them.
func (w *Wizard) spelling(now time.Time) bool {
	return w.number != "" && now.Sub(w.numberAt) < surface.Pause
}

// followsNumber reports whether a key came straight after a digit that was taken as a row's number.
func (w *Wizard) followsNumber(event keys.Event) bool {
	return w.number != "" && event.At.Sub(w.numberAt) < surface.QuietTime
}

// doubtSplitNumber notices a number such as 3000, of which the first digit led to Other and the rest is typed there.
func (w *Wizard) doubtSplitNumber(event keys.Event) {
	if w.followsNumber(event) && config.Digit(event.Name) >= 0 {
		w.doubt = fmt.Sprintf(surface.LedToOther, w.number)
	}
}

// digitsTick reports whether a digit ticks its row, as opposed to only moving there.
func (w *Wizard) digitsTick() bool {
	choices := w.page().Choices
	return choices.Several && choices.Len() <= surface.MaxRowsForOneDigit
}

func (w *Wizard) goToNumberedRow(event keys.Event) {
	choices := w.page().Choices
	row, overrun, found := w.spell(event, choices.Len())
	if !found {
		w.beginProse()
		return
	}
	w.focus(row)
	if w.digitsTick() {
		w.tickFocused()
	} else if overrun != "" {
		w.doubt = fmt.Sprintf(surface.NoSuchRow, overrun)
	} else if choices.Several && row < len(choices.Options) && !choices.Row(row).Chosen {
		w.doubt = fmt.Sprintf(surface.NotTicked, w.number)
	}
	if other, found := choices.Namesake(row); found && w.doubt == "" {
		w.doubt = surface.Namesake(row, other)
		w.notice = w.doubt
	}
}
