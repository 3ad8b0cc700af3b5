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
		all, _ := w.questionText(w.innerWidth())
		here.tops[textPane].Row = len(all) - len(w.extras(width))
		w.reading = textPane
	}
}

// extras are plain text, since nothing says that an unknown field holds Markdown.
func (w *Wizard) extras(width int) []screen.Line {
	page := w.page()
	if len(page.Extras) == 0 || !w.here().showsExtras && !w.roomy() {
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

// extrasScope is where the key for the extras is found now, since its plain key is text in a field.
func (w *Wizard) extrasScope() config.Scope {
	if w.field != nil || w.filter != nil || w.onOtherRow() {
		return config.Anywhere
	}
	return config.OnQuestion
}

// extrasReminder is a row for a low screen, where the remark at the end of the text is seldom in view.
func (w *Wizard) extrasReminder() []screen.Line {
	if !w.hasExtras() || w.here().showsExtras || w.roomy() || w.holding {
		return nil
	}
	key := config.Name(config.Key(w.extrasScope(), config.Extras))
	return []screen.Line{screen.Text("The form has more text: press "+key, screen.Yellow)}
}

func (w *Wizard) addExtrasHint(f *footer) {
	if !w.hasExtras() || w.here().showsExtras {
		return
	}
	f.add(w.extrasScope(), config.Extras, "more text")
}
