package wizard

import (
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/tui/screen"
)

// This file shows, on request, the text in a form's fields that parley does not know.

func (w *Wizard) hasExtras() bool { return !w.at.OnReview() && len(w.page().Extras) > 0 }

// toggleExtras scrolls to the extras, which stand last in the question's text.
func (w *Wizard) toggleExtras() {
	if !w.hasExtras() {
		w.notice = "This page has no more text."
		return
	}
	here := w.here()
	here.showsExtras = !here.showsExtras
	clear(w.memo)
	here.tops[textPane] = screen.Position{}
	if here.showsExtras {
		width := min(w.innerWidth(), maxProseWidth)
		all, _ := w.questionText(width)
		here.tops[textPane].Row = len(all) - len(w.extras(width))
		w.reading = textPane
	}
}

// extras are plain text, since nothing says that an unknown field holds Markdown.
func (w *Wizard) extras(width int) []screen.Line {
	page := w.page()
	if len(page.Extras) == 0 {
		return nil
	}
	scope := config.OnQuestion
	if page.Input != nil {
		scope = config.Anywhere
	}
	key := config.Name(config.Key(scope, config.Extras))
	if !w.here().showsExtras {
		return screen.WrapText(page.ExtrasRemark()+" Press "+key+" to see it.", screen.Yellow, width)
	}
	rows := screen.WrapText("More text from the form ("+key+" hides it)", screen.Yellow, width)
	for _, extra := range page.Extras {
		heading := screen.Text(extra.Label, screen.Blue|screen.Bold)
		rows = append(rows, underHeading(heading, screen.WrapText(extra.Text, screen.Plain, width-2), width)...)
	}
	return rows
}

func (w *Wizard) addExtrasHint(f *footer) {
	if !w.hasExtras() || w.here().showsExtras {
		return
	}
	scope := config.OnQuestion
	if w.field != nil || w.onOtherRow() {
		scope = config.Anywhere
	}
	f.add(scope, config.Extras, "more text")
}
