package wizard

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface"
	"github.com/parley/parley/internal/tui/keys"
)

// In a rank, one number moves the focused option. Several in a row, such as "3 1 2", can hardly mean
// several moves of one option. They are taken as the whole order, and move nothing until they are one.

// orderMarks can stand between the numbers of an order, and after the last.
const orderMarks = " ,;.->、､。→"

// typedOrder is the numbers that were typed in a rank since the last other key.
type typedOrder struct {
	text    string
	last    time.Time // This is when the latest key came.
	several bool      // The keys have been more than one place, so they move no single option.
	shown   []int     // This is the order that showed at the first key.
	before  beforeDigit
}

func isOrderMark(r rune) bool { return strings.ContainsRune(orderMarks, r) }

func (w *Wizard) newOrder() *typedOrder {
	return &typedOrder{shown: w.page().Choices.Order, before: w.asItStands()}
}

// places are the numbers that were typed. In a short rank each digit is one.
func (o *typedOrder) places() []int {
	words := strings.FieldsFunc(o.text, isOrderMark)
	if len(o.shown) <= surface.MaxRowsForOneDigit {
		words = strings.Split(strings.Join(words, ""), "")
	}
	var places []int
	for _, word := range words {
		place, _ := strconv.Atoi(word) // Too many digits give a number that is no place.
		places = append(places, place)
	}
	return places
}

// rows are the options that were named, or nil if a number is repeated or is no place.
func (o *typedOrder) rows() []int {
	var rows []int
	for _, place := range o.places() {
		if place < 1 || place > len(o.shown) || slices.Contains(rows, o.shown[place-1]) {
			return nil
		}
		rows = append(rows, o.shown[place-1])
	}
	return rows
}

func (o *typedOrder) isWhole() bool { return len(o.rows()) == len(o.shown) }

// isOnePlace allows spaces after the number, since Space also picks an option up.
func (o *typedOrder) isOnePlace() bool {
	return len(o.rows()) == 1 && !strings.ContainsFunc(strings.TrimSpace(o.text), isOrderMark)
}

// isOver waits longer for the next key while that could still lead to a whole order.
func (o *typedOrder) isOver(now time.Time) bool {
	endsInMark := strings.TrimRightFunc(o.text, isOrderMark) != o.text
	nextDigitStandsAlone := endsInMark || len(o.shown) <= surface.MaxRowsForOneDigit
	if nextDigitStandsAlone && o.rows() != nil && !o.isWhole() {
		return now.Sub(o.last) >= surface.LongPause
	}
	return now.Sub(o.last) >= surface.Pause
}

// typesOrder reports whether an event is part of several numbers in a rank, and has then dealt with it.
func (w *Wizard) typesOrder(event keys.Event) bool {
	inList := w.inRank() && w.field == nil && w.filter == nil && w.overlay == noOverlay && !w.inProse() && !w.onHiddenPage()
	// Backspace can come at any time, since the person first has to read what the numbers did.
	if !inList || w.order != nil && w.order.isOver(event.At) && !isBackspace(event) {
		w.order = nil
	}
	if inList && event.Name == keys.Paste {
		return w.takesPastedOrder(event)
	}
	isDigit := config.Digit(event.Name) >= 0
	if inList && isDigit && (w.order == nil || w.order.isWhole()) {
		// A digit straight after a whole order may be a slip, so it moves nothing by itself.
		mayBeSlip := w.order != nil && event.At.Sub(w.order.last) < surface.QuietTime
		w.order = w.newOrder()
		w.order.several = mayBeSlip
	}
	o := w.order
	if o == nil {
		return false
	}
	o.last = event.At
	key := width.Fold.String(event.Text)
	switch {
	case isBackspace(event) && o.several:
		w.eraseFromOrder()
	case isDigit, printable(event) && strings.TrimFunc(key, isOrderMark) == "":
		isFirst := o.text == ""
		o.text += key
		o.several = o.several || !isFirst && !o.isOnePlace()
		if !o.several {
			return false
		}
		w.extendRun(event) // The numbers may yet turn out to start a sentence.
	default:
		w.order = nil
		return false
	}
	w.showTypedOrder()
	return true
}

// takesPastedOrder reports whether a paste is a whole order, and has then given it.
func (w *Wizard) takesPastedOrder(paste keys.Event) bool {
	w.order = w.newOrder()
	w.order.text = strings.Join(strings.Fields(width.Fold.String(paste.Text)), " ")
	w.order.last = paste.At
	w.order.several = true
	if !w.order.isWhole() {
		w.order = nil
		return false
	}
	w.run = nil
	w.showTypedOrder()
	return true
}

// eraseFromOrder takes back a whole order at once, and any other key by key.
func (w *Wizard) eraseFromOrder() {
	w.run = nil
	if w.order.isWhole() {
		w.order.text = ""
	}
	w.order.text = withoutLastRune(w.order.text)
}

func (w *Wizard) showTypedOrder() {
	o := w.order
	w.goBackTo(o.before)
	w.digits = nil
	w.number = ""
	w.holding = false // A space between the numbers may have picked the option up.
	typed := w.endOf(strings.TrimFunc(o.text, isOrderMark))
	switch {
	case o.text == "":
		w.order = nil
	case o.isWhole():
		w.noteChange()
		w.do(sheet.Action{Op: sheet.Set, Rows: o.rows()})
		w.focus(o.rows()[0])
		w.doubt = ""
		w.unnoticed = false
		w.mayBeUnmeant = false
		w.notice = fmt.Sprintf(`"%s" is taken as the whole order. Backspace takes that back.`, typed)
	case len(o.places()) == 1 && o.rows() == nil:
		w.doubtOrder(fmt.Sprintf(surface.NoSuchPlace, typed) + " Nothing has moved.")
	default:
		w.doubtOrder(fmt.Sprintf(`"%s" moved nothing. For an order, type all %d numbers, first to last.`, typed, len(o.shown)))
	}
}

func (w *Wizard) doubtOrder(why string) {
	w.doubt = why
	w.notice = why
	w.mayBeUnmeant = true
}
