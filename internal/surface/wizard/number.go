package wizard

import (
	"fmt"
	"strconv"
	"time"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/surface"
	"github.com/parley/parley/internal/tui/keys"
)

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
