package inbox

import (
	"time"

	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store/live"
	"github.com/parley/parley/internal/surface"
	"github.com/parley/parley/internal/surface/wizard"
	"github.com/parley/parley/internal/tui/keys"
)

// runOn is what the person goes on typing when a form has closed and no screen says how it ended.
// It becomes unsent text of that form.
type runOn struct {
	form   *live.Form // This is nil once the person has turned to something else.
	since  time.Time  // This is when the form closed, or the latest key came.
	events []keys.Event
	// isText says that the keys did nothing. Without it they may be commands, such as j and k.
	isText bool
}

func runOnFrom(form *live.Form) runOn { return runOn{form: form, since: osutil.Now()} }

// addMissed takes keys that the inbox has not acted on.
func (r *runOn) addMissed(events []keys.Event) {
	r.events = append(r.events, events...)
	r.since = osutil.Now()
	r.isText = true
}

// keep stores the text, and ends the run.
func (r *runOn) keep() error {
	ended := *r
	*r = runOn{}
	text := wizard.TextOf(ended.events)
	if ended.form == nil || !ended.isText || len(text) < sheet.MinLooseBytes {
		return nil
	}
	return ended.form.KeepAfterwards(text)
}

// followRunOn takes a key that the list is about to act on, or to refuse as part of a sentence.
func (m *model) followRunOn(event keys.Event) {
	// What is typed after a long pause has nothing to do with the form.
	if event.Text == "" && !m.prose || event.At.Sub(m.runOn.since) > surface.LongPause {
		m.endRunOn()
		return
	}
	m.runOn.since = event.At
	m.runOn.events = append(m.runOn.events, event)
	m.runOn.isText = m.runOn.isText || m.prose || event.Name == keys.Paste
}

func (m *model) endRunOn() { m.sayIfNotKept(m.runOn.keep()) }

func (m *model) sayIfNotKept(err error) {
	if err != nil {
		m.notice = "What you typed afterwards could not be kept: " + err.Error()
	}
}
