package wizard

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/fuzzy"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
	"github.com/parley/parley/internal/tui/textfield"
)

const (
	maxQueryBytes     = 200
	filteredUnnoticed = "Enter was ignored, as this form opened by itself. Look it over, then go on."
)

// filter narrows a question's list to the options that match a query.
type filter struct {
	opener  string // This is what the key that opened the filter types.
	query   *textfield.Field
	index   *fuzzy.Index
	matches []int  // The matches are option indexes, best first, or in a rank as they stand.
	matched string // This is the query that the matches are for.
	at      int    // This is the focus among the matches.
	moved   bool   // The person has moved that focus among these matches.
	// unnoticed says that the form was unnoticed when the filter opened, so that "/clear" may have been meant for an agent.
	unnoticed bool
	star      *star           // This is nil unless the last key was one.
	listTop   screen.Position // The list scrolls back to here when the filter closes.
}

// typed has the key that opened the filter too, since a sentence may start with a path.
func (f *filter) typed() string { return f.opener + f.query.Text() }

func (w *Wizard) openFilter(opener string) {
	options := w.page().Choices.Options
	index := fuzzy.New(options)
	w.holding = false
	w.filter = &filter{
		opener:    opener,
		unnoticed: w.unnoticed,
		query:     textfield.New("", checkQuery),
		index:     index,
		matches:   index.Find(""),
		at:        min(w.here().focus, len(options)-1),
		listTop:   w.here().tops[listPane],
	}
	w.focus(w.filter.at)
	w.orderMatches()
}

func checkQuery(query string) error {
	if len(query) > maxQueryBytes {
		return sheet.Refusal("That is too long for a filter.")
	}
	return nil
}

func (w *Wizard) closeFilter() {
	if w.filter != nil {
		w.keepStray(w.unmatchedQuery())
		w.here().tops[listPane] = w.filter.listTop
		w.filter = nil
	}
}

func (w *Wizard) filterCommand(command config.Command, event keys.Event) {
	w.retypeStar(command, event)
	switch command {
	case config.TickAll:
		w.tickMatches(event)
	case config.Close:
		w.closeFilter()
	case config.Up, config.Down, config.First, config.Last:
		w.refilter()
		w.filter.moved = true
		w.focusItem(moved(command, w.filter.at, len(w.filter.matches)))
	case config.Enter:
		w.actOnMatch()
	case config.NewLine:
		// A query is one line.
	default:
		w.editQuery(event)
	}
}

// editQuery takes typing that is too long for a filter as a sentence, so that none of it is dropped.
func (w *Wizard) editQuery(event keys.Event) {
	sentence := w.filter.typed() + event.Text
	event.Text = strings.ReplaceAll(event.Text, "\n", " ")
	err := w.filter.query.Update(event)
	if err == nil || event.Text == "" {
		w.showRefusal(err)
		return
	}
	w.run = w.newRun()
	w.run.text = sentence
	w.beginProse()
}

// refilter runs when the matches are needed, so that a burst of keys costs one search.
func (w *Wizard) refilter() {
	f := w.filter
	if f == nil || f.matched == f.query.Text() {
		return
	}
	f.matched = f.query.Text()
	f.matches = f.index.Find(f.matched)
	f.moved = false
	w.here().tops[listPane] = screen.Position{}
	w.focusItem(0)
	w.orderMatches()
}

func (w *Wizard) actOnMatch() {
	w.refilter()
	if len(w.filter.matches) == 0 {
		w.notice = "Nothing matches. " + config.Name(config.Key(config.InFilter, config.Close)) + " closes the filter."
		return
	}
	picked := w.filterPicks()
	guessed := w.filterGuesses()
	if picked && guessed && w.filter.unnoticed {
		w.guardEnter(w.glance.now, filteredUnnoticed) // An agent's slash command is often sent with two Enters.
	}
	w.closeFilter()
	switch {
	case !picked:
	case w.inRank():
		w.mayBeUnmeant = w.mayBeUnmeant || guessed
	case !w.page().Choices.Several:
		w.do(sheet.Action{Op: sheet.Enter, Row: w.here().focus, KeepOpen: guessed})
	case w.focusedRow().Chosen:
		w.notice = sheet.AlreadyTicked
	default:
		w.mayBeUnmeant = w.mayBeUnmeant || guessed
		w.tickFocused()
	}
}

// filterGuesses reports whether the match in focus may not be what was meant. It is then reviewed before it is sent.
func (w *Wizard) filterGuesses() bool {
	label := markdown.PlainLabel(w.focusedRow().Label)
	isGuess := w.filter.unnoticed || fuzzy.IsGuess(label, w.filter.query.Text(), len(w.filter.matches))
	return isGuess && !w.filter.moved
}

// filterPicks is false until the person has typed or moved in the filter, so that Enter only closes it.
func (w *Wizard) filterPicks() bool {
	return w.filter.moved || strings.TrimSpace(w.filter.query.Text()) != ""
}

// A list's items are the question's rows in the order that shows, or under a filter its matches. The review's are its questions.

func (w *Wizard) itemCount() int {
	if w.filter != nil {
		return len(w.filter.matches)
	}
	return w.page().Choices.Len()
}

func (w *Wizard) rowOf(item int) int {
	switch {
	case w.filter != nil:
		return w.filter.matches[item]
	case w.at.OnReview():
		return w.sheet.Visible()[item]
	case w.inRank():
		return w.page().Choices.Order[item]
	}
	return item
}

// focusedItem is negative on the review's buttons.
func (w *Wizard) focusedItem() int {
	focus := w.here().focus
	switch {
	case w.filter != nil:
		return w.filter.at
	case w.at.OnReview() && focus >= 0:
		return slices.Index(w.sheet.Visible(), focus)
	case w.inRank():
		return w.page().Choices.Place(focus)
	}
	return focus
}

func (w *Wizard) focusItem(item int) {
	if w.filter != nil {
		w.filter.at = item
		if item >= len(w.filter.matches) {
			return
		}
	}
	w.focus(w.rowOf(item))
}

// filterRow is the query with its count, and the caret's column.
func (w *Wizard) filterRow(width int) (screen.Line, int) {
	count := screen.Text(fmt.Sprintf("  %d of %d", len(w.filter.matches), len(w.page().Choices.Options)), screen.Dim)
	if len(w.filter.matches) == 0 {
		count = screen.Text("  no match", screen.Dim)
	}
	w.filter.query.SetWidth(width - 2 - count.Width())
	window, caret := w.filter.query.View(1)
	return screen.Join(screen.Text("/ ", screen.Accent|screen.Bold), window.Rows[0], count), 2 + caret.X
}
