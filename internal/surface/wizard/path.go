package wizard

import (
	"strings"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/typed"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/textfield"
)

// This file asks for the path of a file to attach. People also get here by pressing
// Ctrl+V to paste text, so whatever they write is handed on when they go back.

const pathCaption = "Attach a file: type, paste or drop its path"

func (w *Wizard) askForPath() {
	if w.overlay == pathOverlay {
		return
	}
	w.closeFilter()
	w.holding = false
	w.overlay = pathOverlay
	w.path = &field{slot: sheet.Slot{Kind: sheet.Loose}, editor: textfield.New(w.refusedPath, func(string) error { return nil })}
	w.path.editor.Select()
	w.path.editor.Offer(w.stray)
}

// pathCommand reports whether it has dealt with an event. A key that leads elsewhere closes the prompt, and then acts.
func (w *Wizard) pathCommand(event keys.Event) bool {
	switch command := config.Lookup(event.Name, config.InPath, config.Anywhere); {
	case isMouse(event), command == config.ScrollUp, command == config.ScrollDown:
		return false
	case command == config.Enter:
		w.attachTypedPath()
	case command == config.Close:
		w.notice = ""
		w.closePath()
	case command == config.Attach && w.opts.Desk.Clipboard != nil:
		w.fetch("Reading the clipboard", w.opts.Desk.fromClipboard)
	case command == config.Attach:
	case command != config.NoCommand:
		w.closePath()
		return false
	default:
		w.showRefusal(w.path.editor.Update(event))
	}
	return true
}

func (w *Wizard) attachTypedPath() {
	line := w.path.editor.Text()
	if strings.TrimSpace(line) == "" {
		// Closing here would let a doubled Enter answer without the file.
		w.notice = "Nothing is attached yet. Give a path, or press " + config.Name(config.Key(config.InPath, config.Close)) + " to go back."
		return
	}
	desk := w.opts.Desk
	w.fetch("Attaching", func() fetched {
		got := desk.fromLine(line)
		got.wasTyped = true
		return got
	})
}

// closePath keeps a lone path for the next time. Anything else was meant as text.
func (w *Wizard) closePath() {
	if w.overlay != pathOverlay {
		return
	}
	text := w.path.editor.Text()
	w.leavePath()
	switch {
	case strings.TrimSpace(text) == "":
	case isPath(text):
		w.refusedPath = text
	case w.field != nil && !w.inValue() && w.field.editor.Update(keys.OfPaste(text)) == nil:
		w.notice = "What you typed is now in the text field."
	default:
		w.keepStray(text)
		w.notice = "What you typed is in no answer. In a text field, " + config.Name(config.Key(config.Editing, config.PutBack)) + " pastes it."
	}
}

func (w *Wizard) leavePath() {
	w.overlay = noOverlay
	w.path = nil
	w.refusedPath = ""
}

// sentenceInPath is the prompt's text, unless that looks like the start of a path.
func (w *Wizard) sentenceInPath() string {
	text := strings.TrimSpace(w.path.editor.Text())
	if !strings.Contains(text, " ") || startsAsPath(text) {
		return ""
	}
	return text
}

// startsAsPath goes by the look alone, since no key may wait for the disk.
func startsAsPath(text string) bool {
	text = strings.TrimLeft(strings.TrimSpace(text), `'"`)
	for _, start := range []string{"/", "~/", "./", "../", "file://"} {
		if strings.HasPrefix(text, start) {
			return true
		}
	}
	return len(text) > 2 && text[1:3] == `:\`
}

// isPath reports whether a text is nothing but paths, as a terminal writes them for files that are dropped on it.
func isPath(text string) bool {
	if !startsAsPath(text) {
		return false
	}
	for _, word := range typed.Words(text, !strings.Contains(text, `:\`)) {
		if !startsAsPath(word) {
			return false
		}
	}
	return true
}

// noticeDrop is called after each event. A dropped path stays text, but the next key can attach its file.
func (w *Wizard) noticeDrop(event keys.Event) {
	w.dropped = ""
	if event.Name != keys.Paste || w.overlay != noOverlay || w.at.OnReview() || w.onHiddenPage() || !isPath(event.Text) {
		return
	}
	w.dropped = strings.TrimSpace(event.Text)
	w.notice = "That path is only text. To attach its file, press " + config.Name(config.Key(config.Anywhere, config.Attach)) + " now."
}

// takeDropBack is called before each event. A path that is about to be attached is no sentence to keep.
func (w *Wizard) takeDropBack(command config.Command) {
	if command == config.Attach && w.dropped != "" && w.inProse() && strings.TrimSpace(w.run.text) == w.dropped {
		w.run = nil
		w.stray = ""
	}
}

func (w *Wizard) pathHints(f *footer) {
	f.add(config.InPath, config.Enter, "attach")
	f.add(config.InPath, config.Close, "go back")
}
