package wizard

import (
	"time"

	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/tui/terminal"
)

// No key waits for a disk, a decoder or another program. The wizard hands such work out as jobs, and is told their outcomes.

// Desk is what the wizard's jobs work with. With the zero value, it says that each thing is not at hand.
type Desk struct {
	Files     files.Folder
	Directory string // A relative path that the person types starts from Directory.
	// Clipboard reads the clipboard. It is nil where the person's own is out of reach.
	Clipboard func() (terminal.Clipping, error)
	// Browser opens the form's page. It is nil for a form that is not stored.
	Browser func() Visit
}

// Job is slow work. It does not touch the wizard, so it can run on any goroutine.
type Job func() Outcome

// Outcome is what a job has found.
type Outcome struct{ apply func(now time.Time) }

// Jobs returns, once, the work that the last events and the last frame call for.
func (w *Wizard) Jobs() []Job {
	jobs := append(w.jobs, w.loadingJobs()...)
	w.jobs = nil
	return jobs
}

// Take applies the outcome of one of this wizard's jobs. It can end the form, by keys that have waited for it.
func (w *Wizard) Take(outcome Outcome, now time.Time) {
	if !w.Done() {
		outcome.apply(now)
	}
}
