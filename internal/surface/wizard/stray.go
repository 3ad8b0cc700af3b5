package wizard

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/tui/keys"
)

// This file keeps sentences that reach no field: those typed into a list, into
// a filter that matches nothing, or while the form was ignoring keys.

// strayUnderWay is such a sentence while it is being typed, and else "".
func (w *Wizard) strayUnderWay() string {
	switch {
	case w.attaching != nil && w.inProse():
		return strings.TrimSpace(w.run.text + w.attaching.typed())
	case w.attaching != nil:
		return w.attaching.typed()
	case w.overlay == pathOverlay:
		return w.sentenceInPath()
	case w.inProse():
		if w.dropped != "" && w.dropped == strings.TrimSpace(w.run.text) {
			return "" // The path may be about to be attached. Any other key keeps it.
		}
		return strings.TrimSpace(w.run.text)
	case w.filter != nil:
		return w.unmatchedQuery()
	}
	return strings.TrimSpace(w.ignored)
}

// keepStray is for a sentence that is over. It is also offered to the next field that is opened.
func (w *Wizard) keepStray(text string) {
	text = strings.TrimSpace(text)
	if text == "" {
		return
	}
	w.stray = text
	if w.field != nil {
		w.field.editor.Offer(text)
	}
	if w.keeper != nil {
		w.keeper.KeepLoose(text)
	}
}

// ignores reports whether the guard drops an event, and then notes what it typed.
func (w *Wizard) ignores(event keys.Event) bool {
	if !w.guard.Covers(event.At) {
		if len(w.ignored) >= sheet.MinPhraseBytes {
			w.keepStray(w.ignored)
		}
		w.ignored = ""
		return false
	}
	w.guard.Start(event.At)
	w.notice = w.guardNotice
	w.noteIgnored(event)
	return true
}

// Missed takes keys that came while the form was not on screen. They answer nothing, but their text is quoted and kept.
func (w *Wizard) Missed(events []keys.Event) {
	text := TextOf(events)
	if text == "" {
		return
	}
	w.notice = fmt.Sprintf(`"%s" was typed while the form was not on screen, so it was not entered.`, w.endOf(text))
	w.keepStray(text)
}

func (w *Wizard) noteIgnored(event keys.Event) {
	w.ignored = string(appendKey([]byte(w.ignored), event))
}

// TextOf is what keys would have typed into a field, without the spaces around it.
func TextOf(events []keys.Event) string {
	var text []byte
	for _, event := range events {
		text = appendKey(text, event)
	}
	return strings.TrimSpace(string(text))
}

// appendKey is a text after a key has been typed at its end.
func appendKey(text []byte, event keys.Event) []byte {
	command := config.Lookup(event.Name, config.InField)
	switch {
	case isBackspace(event):
		_, size := utf8.DecodeLastRune(text)
		return text[:len(text)-size]
	case command == config.Enter, command == config.NewLine:
		return append(text, '\n')
	}
	return append(text, event.Text...)
}

// unmatchedQuery is what was typed for the filter, if that is no slip of the hand and matches nothing.
func (w *Wizard) unmatchedQuery() string {
	if len(w.filter.typed()) < sheet.MinPhraseBytes {
		return ""
	}
	w.refilter()
	if len(w.filter.matches) > 0 {
		return ""
	}
	return strings.TrimSpace(w.filter.typed())
}

// endOf is the end of a text on one line, short enough for a notice.
func (w *Wizard) endOf(text string) string {
	end := []rune(strings.Join(strings.Fields(text[max(len(text)-8*shownRunes, 0):]), " "))
	if len(end) > shownRunes {
		return w.glyphs.Ellipsis + string(end[len(end)-shownRunes:])
	}
	return string(end)
}

func withoutLastRune(text string) string {
	runes := []rune(text)
	return string(runes[:max(len(runes)-1, 0)])
}
