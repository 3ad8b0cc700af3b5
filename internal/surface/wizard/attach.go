package wizard

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
)

// This file attaches files. What the next key means depends on how that goes, so keys wait until it is
// known. Thus no Enter leaves a file out, and the file lands on the question where it was begun.

// attaching is a file on its way.
type attaching struct {
	since   time.Time
	waiting []keys.Event
}

// fetched is what a job has copied into the form's folder, and what it could not.
type fetched struct {
	copies   []form.Copy
	paths    []string // If the copies came from paths, there is one for each.
	refused  []string // These paths were not attached.
	problems []string // These sentences say why.
}

const (
	noPictureNotice = "The clipboard has no picture."
	attachedUnseen  = "Not sent, as a file was only just attached. Look it over, then press Enter again."
)

// attach takes the clipboard's picture, and else asks for a path.
func (w *Wizard) attach(event keys.Event) {
	switch {
	case !w.takesFiles() && w.field != nil && w.opts.Desk.Clipboard != nil && pastesText(event):
		w.pasteClipboard()
	case !w.takesFiles():
		w.refuseFile()
	case w.dropped != "":
		w.askForPath()
		w.showRefusal(w.path.editor.Replace(w.dropped))
	case w.opts.Desk.Clipboard == nil:
		w.askForPath()
		w.notice = "No clipboard can be read from here, so give the path of a file on the machine where parley runs."
	default:
		w.readClipboard(event)
	}
}

func (w *Wizard) takesFiles() bool { return !w.at.OnReview() && !w.onHiddenPage() }

// refuseFile says nothing on a hidden question, which has a notice of its own.
func (w *Wizard) refuseFile() {
	if w.at.OnReview() {
		w.notice = "Nothing was attached. Go to the question that the file is for, and attach it there."
	}
}

// fromPaths copies no more files than a form can hold.
func (d Desk) fromPaths(paths []string) (got fetched) {
	for _, path := range paths {
		if len(got.copies) == form.MaxFiles {
			got.refuse(path, sheet.ErrNoRoom)
			continue
		}
		copied, err := d.Files.AttachPath(path)
		if err != nil {
			got.refuse(path, err)
			continue
		}
		got.copies = append(got.copies, copied)
		got.paths = append(got.paths, path)
	}
	return got
}

func (f *fetched) refuse(path string, why error) {
	if path != "" {
		f.refused = append(f.refused, path)
	}
	if !slices.Contains(f.problems, why.Error()) {
		f.problems = append(f.problems, why.Error())
	}
}

// fetch runs a job for which keys wait. The job returns what is then to be done, before those keys.
func (w *Wizard) fetch(doing string, work func() func(now time.Time)) {
	begun := &attaching{since: w.glance.now}
	w.attaching = begun
	w.notice = doing + w.glyphs.Ellipsis
	w.jobs = append(w.jobs, func() Outcome {
		finish := work()
		return Outcome{func(now time.Time) {
			if w.attaching == begun {
				w.finishFetching(finish, now)
			}
		}}
	})
}

func (w *Wizard) finishFetching(finish func(now time.Time), now time.Time) {
	waiting := w.attaching.waiting
	w.attaching = nil
	w.notice = ""
	w.reading = noPane
	w.overlayTop = screen.Position{} // A long notice is read from its start.
	finish(now)
	for _, event := range waiting {
		w.Update(event)
	}
	w.wantsEdit = false // An editor would open at some later key, out of the blue.
}

// takeFetched reports whether all was attached. After any failure it asks for a path,
// so the keys that waited cannot answer as if the file were there.
func (w *Wizard) takeFetched(got fetched, now time.Time) bool {
	count := 0
	for index, copied := range got.copies {
		switch err := w.changeAttachments(sheet.Attach, copied); {
		case err == nil:
			count++
			w.glance.attachedAt = now
		case got.paths == nil:
			got.refuse("", err)
		default:
			got.refuse(got.paths[index], err)
		}
	}
	if count > 1 {
		w.notice = "Attached " + strconv.Itoa(count) + " files."
	}
	if got.problems == nil {
		return true
	}
	w.askForPath()
	if count > 0 {
		w.showRefusal(w.path.editor.Replace(w.opts.Desk.lineOf(got.refused)))
	}
	w.notice = strings.TrimSpace(w.notice + " " + strings.Join(got.problems, " "))
	return false
}

// changeAttachments leaves the question's field open, whatever it holds.
func (w *Wizard) changeAttachments(op sheet.Op, file form.Copy) error {
	step, err := w.sheet.Do(sheet.Action{Op: op, At: w.at, Via: answer.ViaTerminal, File: file})
	w.notice = step.Notice
	if err == nil && op == sheet.Attach {
		w.here().removed = slices.DeleteFunc(w.here().removed, func(removed form.Copy) bool { return removed.ID == file.ID })
	}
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
func (a *attaching) typed() string { return TextOf(a.waiting) }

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
