package store

import (
	"os"
	"strings"
	"time"

	"github.com/parley/parley/answer"
)

// Trace is what the folders show of a form that has ended, with no file opened.
// Two traces of a form are equal for as long as none of its files has changed.
type Trace struct {
	ShelfKey   string // ShelfKey names the shelf that has the form's record, or is "".
	Superseded bool

	result, record, draft, unsent fileStamp
}

// fileStamp is zero for a file that is not there.
type fileStamp struct{ changed, size int64 }

// Changed is when one of the form's files was last written.
func (t Trace) Changed() time.Time {
	return time.Unix(0, max(t.result.changed, t.record.changed, t.draft.changed, t.unsent.changed))
}

// MayHaveUnsent is false if [Store.Unsent] need not be asked.
func (t Trace) MayHaveUnsent() bool { return t.draft != fileStamp{} || t.unsent != fileStamp{} }

// Traces finds, by id, every form that has ended and has left a result, a record or some text.
func (s *Store) Traces() map[string]Trace {
	traces := map[string]Trace{}
	note := func(dir string, change func(t *Trace, name string, stamp fileStamp)) {
		eachFormFile(dir, func(id, name string, stamp fileStamp) {
			trace := traces[id]
			change(&trace, name, stamp)
			traces[id] = trace
		})
	}
	// The markers are read first, because each is removed only after its result is there.
	waiting := names(s.Path(waitingDir))
	note(s.Path(resultsDir), func(t *Trace, _ string, stamp fileStamp) { t.result = stamp })
	note(s.Path(draftsDir), func(t *Trace, _ string, stamp fileStamp) { t.draft = stamp })
	note(s.Path(unsentDir), func(t *Trace, _ string, stamp fileStamp) { t.unsent = stamp })
	for _, id := range s.withBackups() {
		// An older release may have deleted the draft itself.
		trace, isKnown := traces[id]
		if info, err := os.Stat(s.backupPath(id)); err == nil && isKnown && trace.draft == (fileStamp{}) {
			trace.draft = fileStamp{info.ModTime().UnixNano(), info.Size()}
			traces[id] = trace
		}
	}
	for _, shelf := range s.Shelves() {
		note(shelf.path(""), func(t *Trace, name string, stamp fileStamp) {
			switch {
			case strings.HasSuffix(name, successorSuffix):
				t.Superseded = true
			case strings.HasSuffix(name, ".jsonl"):
				t.ShelfKey = shelf.key
				t.record = stamp
			}
		})
	}
	for _, id := range waiting {
		if traces[id].result == (fileStamp{}) {
			delete(traces, id)
		}
	}
	return traces
}

// TracesChanged is when a folder that [Store.Traces] reads last changed. Files are replaced by
// renaming, so that covers their contents too. It costs far less than the traces themselves.
func (s *Store) TracesChanged() (last time.Time) {
	dirs := []string{s.Dir, s.Path(waitingDir), s.Path(resultsDir), s.Path(draftsDir), s.Path(unsentDir), s.Path(decisionsDir)}
	for _, shelf := range s.Shelves() {
		dirs = append(dirs, shelf.path(""))
	}
	for _, dir := range dirs {
		if info, err := os.Stat(dir); err == nil && info.ModTime().After(last) {
			last = info.ModTime()
		}
	}
	return last
}

func eachFormFile(dir string, visit func(id, name string, stamp fileStamp)) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		id := idInName(entry.Name())
		if !ValidID(id) {
			continue
		}
		if info, err := entry.Info(); err == nil {
			visit(id, entry.Name(), fileStamp{info.ModTime().UnixNano(), info.Size()})
		}
	}
}

// IsUntouched reports whether a form is an amendment that the person opened, and that waits or was cancelled with nothing entered.
func (s *Store) IsUntouched(r Request) bool {
	result, err := s.Result(r.ID)
	if err != nil || !r.Announce || result.Status != answer.Pending && result.Status != answer.Cancelled {
		return false
	}
	filled, err := s.ReadDraft(r)
	return err == nil && filled.Draft().Equal(r.Sheet().Draft()) && !exists(s.unsentPath(r.Header))
}

// DropUntouched deletes a form for which [Store.IsUntouched] holds, unless a process still has a claim on it.
func (s *Store) DropUntouched(id string) (dropped bool, err error) {
	err = s.locked(func() error {
		r, err := s.Request(id)
		if err != nil || s.present(caller(id)) || !s.IsUntouched(r) {
			return err
		}
		dropped = true
		return s.remove(r.Header)
	})
	return dropped, err
}
