package live

import (
	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/surface/wizard"
	"github.com/parley/parley/internal/tui/keys"
)

// Wizard is a wizard on a live form. It is done when the form ends here or elsewhere.
type Wizard struct {
	*wizard.Wizard
	Form *Form
}

// Wizard opens the form in the wizard.
func (f *Form) Wizard(opts wizard.Options) *Wizard {
	opts.Review = f.Request.Review
	w := &Wizard{wizard.New(f.Sheet, opts), f}
	w.Wake()
	return w
}

// Update applies an event and saves.
func (w *Wizard) Update(event keys.Event) {
	w.Wizard.Update(event)
	w.Form.Save()
}

// Edited takes the text from the person's editor and saves.
func (w *Wizard) Edited(text string) error {
	defer w.Form.Save()
	return w.Wizard.Edited(text)
}

// Wake takes in the store's news.
func (w *Wizard) Wake() {
	if w.Form.Sync() {
		w.Wizard.Wake()
	}
	if notice := w.Form.TakeNotice(); notice != "" {
		w.Notify(notice)
	}
}

// Done reports whether there is nothing more to show.
func (w *Wizard) Done() bool {
	_, ended := w.Form.Ended()
	return ended || w.Wizard.Done()
}

// Result is for Form.Finish, once Done.
func (w *Wizard) Result() answer.Result {
	if result, ended := w.Form.Ended(); ended {
		return result
	}
	return w.Wizard.Result()
}
