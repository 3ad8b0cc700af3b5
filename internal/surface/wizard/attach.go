package wizard

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface"
	"github.com/parley/parley/internal/tui/keys"
)

// This file attaches files. What the next key means depends on how that goes, so keys wait until it is
// known. Thus no Enter leaves a file out, and the file lands on the question where it was begun.

// attaching is a file on its way.
type attaching struct {
	since   time.Time
	waiting []keys.Event
}

// fetched is what a job has copied into the form's folder. It can have both copies and an error.
type fetched struct {
	copies   []form.Copy
	err      error
	wasTyped bool // The paths came from the prompt, so its text is used up.
}

var errNoPicture = errors.New("no picture")

const (
	noPictureNotice = "The clipboard has no picture. To paste text, go back and use your terminal's own paste key."
	attachedUnseen  = "Not sent, as a file was only just attached. Look it over, then press Enter again."
)

// attach takes the clipboard's picture, and else asks for a path.
func (w *Wizard) attach() {
	switch {
	case w.at.OnReview():
		w.notice = "A file is attached to a question. Go to one first."
	case w.onHiddenPage():
	case w.dropped != "":
		w.askForPath()
		w.showRefusal(w.path.editor.Replace(w.dropped))
	case w.opts.Desk.Clipboard == nil:
		w.askForPath()
		w.notice = "No clipboard can be read from here, so give the path of a file on the machine where parley runs."
	default:
		w.fetch("Reading the clipboard", w.opts.Desk.fromClipboard)
	}
}

func (d Desk) fromClipboard() fetched {
	clipping, err := d.Clipboard()
	switch {
	case err != nil:
		return fetched{err: fmt.Errorf("Not attached: %w.", err)} //nolint:staticcheck,revive // The person reads it as a sentence.
	case clipping.Paths != nil:
		var paths []string
		for _, address := range clipping.Paths {
			paths = append(paths, files.Paths(address, d.Directory)...)
		}
		return d.fromPaths(paths)
	case clipping.Picture == nil:
		return fetched{err: errNoPicture}
	}
	copied, err := d.Files.Attach("clipboard."+clipping.Extension, bytes.NewReader(clipping.Picture))
	if err != nil {
		return fetched{err: err}
	}
	return fetched{copies: []form.Copy{copied}}
}

func (d Desk) fromLine(line string) fetched { return d.fromPaths(files.Paths(line, d.Directory)) }

// fromPaths stops at the first refusal. It takes one file more than a form can hold, for the sheet to refuse.
func (d Desk) fromPaths(paths []string) (got fetched) {
	for _, path := range paths[:min(len(paths), form.MaxFiles+1)] {
		copied, err := d.Files.AttachPath(path)
		if err != nil {
			got.err = err
			break
		}
		got.copies = append(got.copies, copied)
	}
	return got
}

func (w *Wizard) fetch(doing string, work func() fetched) {
	begun := &attaching{since: w.glance.now}
	w.attaching = begun
	w.notice = doing + w.glyphs.Ellipsis
	w.jobs = append(w.jobs, func() Outcome {
		got := work()
		return Outcome{func(now time.Time) {
			if w.attaching == begun {
				w.finishAttaching(got, now)
			}
		}}
	})
}

// finishAttaching asks for a path after any failure. So the keys that waited cannot answer as if the file were there.
func (w *Wizard) finishAttaching(got fetched, now time.Time) {
	waiting := w.attaching.waiting
	w.attaching = nil
	w.notice = ""
	for _, copied := range got.copies {
		if err := w.changeAttachments(sheet.Attach, copied); err != nil {
			got.err = err
			break
		}
		w.glance.attachedAt = now
	}
	switch {
	case errors.Is(got.err, errNoPicture):
		w.askForPath()
		w.notice = noPictureNotice
	case got.err != nil:
		w.askForPath()
		w.notice = got.err.Error()
	case got.wasTyped:
		w.leavePath()
	default:
		w.closePath()
	}
	for _, event := range waiting {
		w.Update(event)
	}
	w.wantsEdit = false // An editor would open at some later key, out of the blue.
}

// changeAttachments leaves the question's field open, whatever it holds.
func (w *Wizard) changeAttachments(op sheet.Op, file form.Copy) error {
	step, err := w.sheet.Do(sheet.Action{Op: op, At: w.at, Via: answer.ViaTerminal, File: file})
	w.notice = step.Notice
	w.current = nil
	clear(w.memo)
	return err
}

// waitsForFile reports whether an event has to wait for a file, and has then put it aside.
// Someone who has waited for a while can give up with Esc.
func (w *Wizard) waitsForFile(event keys.Event) bool {
	if w.attaching == nil {
		return false
	}
	command := config.Lookup(event.Name, config.Anywhere, config.InPath)
	givesUp := command == config.Close && event.At.Sub(w.attaching.since) >= surface.Pause
	if !givesUp && command != config.CancelNow {
		w.attaching.waiting = append(w.attaching.waiting, event)
		return true
	}
	w.keepStray(w.attaching.typed())
	w.attaching = nil
	w.notice = "Nothing was attached."
	return givesUp
}

// typed is the text in the keys that wait.
func (a *attaching) typed() string {
	text := ""
	for _, event := range a.waiting {
		text = withKey(text, event)
	}
	return strings.TrimSpace(text)
}

// justAttached reports whether the latest key came before the person could see the newest attachment listed.
func (w *Wizard) justAttached() bool {
	return !w.glance.attachedAt.IsZero() && w.glance.now.Sub(w.glance.attachedAt) < surface.QuietTime
}

// holdsForAttachment reports whether an action would end the form with such an attachment, and has then said so.
func (w *Wizard) holdsForAttachment(action sheet.Action) bool {
	sendsBack := action.Op == sheet.SendBack || action.Op == sheet.EnterField && action.Slot.Kind == sheet.Message
	holds := (sendsBack || action.Op == sheet.Submit) && w.justAttached()
	if holds {
		w.notice = attachedUnseen
		w.guardEnter(w.glance.now, attachedUnseen)
	}
	return holds
}
