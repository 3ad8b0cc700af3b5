package wizard

import (
	"slices"
	"time"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
)

// An answer on another surface can hide the question in view. The wizard then stays on it until the person
// turns the page. So the keys that they had meant for it answer no other question, and their text has a field.

const (
	hiddenNotice       = "This question is no longer asked, as an earlier answer has changed. What you entered is kept."
	ignoredAfterHidden = "Keys were ignored, as the questions have changed. Pause, then answer."
)

func (w *Wizard) onHiddenPage() bool { return !w.sheet.Shows(w.at.Page) }

// guardNextPage is for the person who leaves a hidden question. They may have typed ahead for a page that has gone too.
func (w *Wizard) guardNextPage(now time.Time) {
	w.guard.Start(now)
	w.guardNotice = ignoredAfterHidden
}

// tabbedPages lists the pages that have a tab: those that are asked, and the one in view.
func (w *Wizard) tabbedPages() []int {
	pages := w.sheet.Pages()
	if w.onHiddenPage() {
		return slices.Insert(pages, w.page().Number-1, w.at.Page)
	}
	return pages
}

// nearestShown keeps the review's focus on a question that is asked, so that it never slips to Submit.
func (w *Wizard) nearestShown(focus int) int {
	return w.sheet.Nearest(sheet.Position{Page: focus}).Page
}

func (w *Wizard) hiddenHints(f *footer) {
	f.add(config.Anywhere, config.PreviousPage, "go back")
	f.add(config.Anywhere, config.NextPage, "go on")
	if w.field == nil && w.filter == nil {
		f.add(config.OnPage, config.Cancel, "cancel")
	}
}
