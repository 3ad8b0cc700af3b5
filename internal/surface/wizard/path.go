package wizard

import (
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/typed"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
	"github.com/parley/parley/internal/tui/textfield"
)

// This file asks for the path of a file to attach. People also get here by pressing
// Ctrl+V to paste text, so a sentence is handed on when they go back. A path never is.

const pathCaption = "Attach a file: type, paste or drop its path"

func (w *Wizard) askForPath() {
	if w.overlay == pathOverlay {
		return
	}
	if w.inProse() {
		w.keepStray(w.run.text)
		w.run = nil
	}
	w.closeFilter()
	w.holding = false
	w.overlay = pathOverlay
	w.overlayTop = screen.Position{}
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
		w.readClipboard(event)
	case command == config.Complete:
		w.completePath()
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
	w.fetch("Attaching", func() func(time.Time) {
		got := desk.fromPaths(files.Paths(line, desk.Directory))
		return func(now time.Time) {
			if w.takeFetched(got, now) {
				w.takeDropOutOfField(line)
				w.leavePath()
				w.guardSecondEnter(now)
			}
		}
	})
}

// lineOf writes paths as the prompt reads them.
func (d Desk) lineOf(paths []string) string {
	var words []string
	for _, path := range paths {
		path = strings.TrimPrefix(path, d.Directory+string(filepath.Separator))
		switch {
		case strings.Contains(path, "'"):
			path = `"` + path + `"`
		case strings.ContainsAny(path, ` "`):
			path = "'" + path + "'"
		}
		words = append(words, path)
	}
	return strings.Join(words, " ")
}

// takeDropOutOfField is for a dropped path that is now attached. It is one step that can be undone.
func (w *Wizard) takeDropOutOfField(path string) {
	if w.field == nil || w.field.editor.Text() != w.droppedInto {
		return
	}
	if at := strings.LastIndex(w.droppedInto, path); at >= 0 {
		rest := strings.TrimPrefix(w.droppedInto[at+len(path):], " ")
		w.showRefusal(w.field.editor.Replace(w.droppedInto[:at] + rest))
	}
}

// closePath keeps for the next time whatever may be a path.
func (w *Wizard) closePath() {
	if w.overlay != pathOverlay {
		return
	}
	text := w.path.editor.Text()
	w.leavePath()
	switch {
	case strings.TrimSpace(text) == "":
	case !isSentence(text):
		w.refusedPath = text
		w.keepStray(text)
		w.notice = `"` + w.endOf(text) + `" is not attached and in no answer. It is kept for the next ` + config.Name(config.Key(config.Anywhere, config.Attach)) + "."
	case w.field != nil && !w.inValue() && w.addToField(text) == nil:
		w.notice = "What you typed is now in the text field."
		w.guardEnter(w.glance.now, w.notice+" Look it over, then press Enter again.")
	default:
		w.keepStray(text)
		w.notice = "What you typed is in no answer. In a text field, " + config.Name(config.Key(config.Editing, config.PutBack)) + " pastes it."
	}
}

func (w *Wizard) addToField(sentence string) error {
	text := w.field.editor.Text()
	if text != "" && strings.TrimRight(text, " \n") == text {
		text += " "
	}
	return w.field.editor.Replace(text + sentence)
}

// isSentence is true for three words or more, with no slash and no ending such as ".png".
func isSentence(text string) bool {
	return len(strings.Fields(text)) >= 3 && !regexp.MustCompile(`[/\\]|\.\pL`).MatchString(text)
}

func (w *Wizard) leavePath() {
	w.droppedInto = ""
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
	if w.field != nil {
		w.droppedInto = w.field.editor.Text()
	}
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
	f.add(config.InPath, config.Complete, "complete")
	f.add(config.InPath, config.Close, "go back")
}
