package wizard

import (
	"fmt"
	"strings"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/fuzzy"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
	"github.com/parley/parley/internal/tui/textfield"
)

const maxQueryBytes = 200

// filter narrows a question's list to the options that match a query.
type filter struct {
	query   *textfield.Field
	index   *fuzzy.Index
	matches []int  // option indexes, best first
	matched string // the query that matches is for
	at      int    // the focus among matches
	listTop screen.Position
}

func (w *Wizard) openFilter() {
	index := fuzzy.New(w.sheet.Question(w.page).Options)
	w.filter = &filter{index: index, matches: index.Find(""), at: min(w.here().focus, w.optionCount()-1), listTop: w.here().tops[listPane]}
	w.filter.query = textfield.New("", func(query string) error {
		if len(query) > maxQueryBytes {
			return sheet.Refusal("That is too long for a filter.")
		}
		return nil
	})
	w.focus(w.filter.at)
}

func (w *Wizard) closeFilter() {
	if w.filter != nil {
		w.here().tops[listPane], w.filter = w.filter.listTop, nil
	}
}

func (w *Wizard) filterKey(event keys.Event) {
	f := w.filter
	switch event.Name {
	case "esc":
		w.closeFilter()
	case "up", "down", "home", "end", "ctrl+p", "ctrl+n":
		w.refilter()
		to, _ := moved(event.Name, f.at, len(f.matches))
		w.focusItem(to)
	case "enter":
		w.actOnMatch()
	case "shift+enter", "alt+enter", "ctrl+j":
	default:
		event.Text = strings.ReplaceAll(event.Text, "\n", " ")
		w.ok(f.query.Update(event))
	}
}

// refilter runs when the matches are needed, so that a burst of keys costs one search.
func (w *Wizard) refilter() {
	if f := w.filter; f != nil && f.matched != f.query.Text() {
		f.matched = f.query.Text()
		f.matches, f.at, w.here().tops[listPane] = f.index.Find(f.matched), 0, screen.Position{}
		w.focusItem(0)
	}
}

func (w *Wizard) actOnMatch() {
	if w.refilter(); len(w.filter.matches) == 0 {
		w.notice = "Nothing matches. Esc closes the filter."
		return
	}
	if w.closeFilter(); w.sheet.Several(w.page) {
		w.pick(w.here().focus)
	} else {
		w.enter(w.here().focus)
	}
}

// A list's items are the question's rows, or under a filter its matches.

func (w *Wizard) itemCount() int {
	if w.filter != nil {
		return len(w.filter.matches)
	}
	return w.rowCount()
}

func (w *Wizard) rowOf(item int) int {
	if w.filter != nil {
		return w.filter.matches[item]
	}
	return item
}

func (w *Wizard) focusedItem() int {
	if w.filter != nil {
		return w.filter.at
	}
	return w.here().focus
}

func (w *Wizard) focusItem(item int) {
	if w.filter != nil {
		if w.filter.at = item; item >= len(w.filter.matches) {
			return
		}
	}
	w.focus(w.rowOf(item))
}

// filterRow is the query with its count, and the caret's column.
func (w *Wizard) filterRow(width int) (screen.Line, int) {
	count := screen.Text(fmt.Sprintf("  %d of %d", len(w.filter.matches), w.optionCount()), screen.Dim)
	if len(w.filter.matches) == 0 {
		count = screen.Text("  no match", screen.Dim)
	}
	w.filter.query.SetWidth(width - 2 - count.Width())
	window, caret := w.filter.query.View(1)
	return screen.Join(screen.Text("/ ", screen.Accent|screen.Bold), window.Rows[0], count), 2 + caret.X
}
