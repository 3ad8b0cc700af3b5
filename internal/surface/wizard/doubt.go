package wizard

import (
	"fmt"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/surface"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tui/keys"
)

// quotedRunes is how much of an option's label a notice quotes.
const quotedRunes = 40

// holdsEnter reports whether an event is an Enter that may have been meant for
// something else, and then says what a second one will do. Any other key removes
// the doubt, but for writing on in the field that raised it, and closing a note.
func (w *Wizard) holdsEnter(command config.Command, event keys.Event) bool {
	if command == config.Enter && w.unnoticed && w.enterAnswers() {
		w.unnoticed = false
		w.doubt = surface.OpenedByItself
	}
	pagedAway := command == config.Enter && w.pagedAway()
	if pagedAway {
		w.here().paging = nil
		w.reading = noPane // This brings the focus into view.
		w.doubt = scrollingMovedFocus
	}
	doubt := w.doubt
	keepsTyping := w.field != nil && (printable(event) || command == config.Enter && w.field.slot.IsNote())
	if doubt == "" || keepsTyping || event.Name == keys.WheelUp || event.Name == keys.WheelDown {
		return false
	}
	w.doubt = ""
	if command != config.Enter || w.onHiddenPage() {
		return false
	}
	w.run = nil
	w.notice = fmt.Sprintf("%s Press %s again to %s.", doubt, config.Name(event.Name), w.whatEnterDoes())
	if pagedAway || w.inRank() && w.field == nil {
		w.guardEnter(event.At, w.notice) // A doubled Enter would confirm an option or an order that was not meant.
	}
	return true
}

func (w *Wizard) whatEnterDoes() string {
	switch {
	case w.inMessage(), w.at.OnReview() && w.here().focus == sendBackRow:
		return "send the form back"
	case w.at.OnReview():
		return "go on"
	}
	page := w.page()
	switch {
	case page.Input != nil && page.Input.CommitSkips:
		return "skip this question"
	case w.field != nil, page.Input != nil:
		return w.commitName("confirm") + " the text as it stands"
	case w.inRank():
		return w.commitName("confirm") + " this order"
	case w.focusedRow().EnterOpens:
		return "write your own answer"
	case page.Choices.Several:
		return w.commitName("confirm") + " the ticks as they stand"
	}
	return fmt.Sprintf(`%s "%s"`, w.commitName("choose"), w.focusedName())
}

// focusedName is the focused row's label, short enough for a notice.
func (w *Wizard) focusedName() string {
	return safe.Brief(markdown.PlainLabel(w.focusedRow().Label), quotedRunes)
}
