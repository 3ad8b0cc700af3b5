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
	saved  int // The text of this many events is stored.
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

// save stores the text so far. It takes the place of an earlier one that it begins with.
func (r *runOn) save() error {
	if r.form == nil || !r.isText || r.saved == len(r.events) {
		return nil
	}
	r.saved = len(r.events)
	text := wizard.TextOf(r.events)
	if len(text) < sheet.MinLooseBytes {
		return nil
	}
	return r.form.KeepAfterwards(text)
}

// followRunOn takes a key that the list is about to act on, or to refuse as part of a sentence.
func (m *model) followRunOn(event keys.Event) {
	// What is typed after a long pause has nothing to do with the form.
	if m.runOn.form == nil || event.Text == "" && !m.prose || event.At.Sub(m.runOn.since) > surface.LongPause {
		m.endRunOn()
		return
	}
	m.runOn.since = event.At
	m.runOn.events = append(m.runOn.events, event)
	m.runOn.isText = m.runOn.isText || m.prose || event.Name == keys.Paste
	m.runOn.form.WakeAfter(surface.Pause)
}

// saveWhatWasTyped stores what has been typed since a form closed. A sentence in the list waits for a rest, since it can be corrected.
func (m *model) saveWhatWasTyped() {
	if osutil.Now().Sub(m.runOn.since) >= surface.Pause {
		m.sayIfNotKept(m.runOn.save())
	}
	if m.farewell != nil {
		m.sayIfNotKept(m.farewell.keep())
	}
}

func (m *model) endRunOn() {
	m.sayIfNotKept(m.runOn.save())
	m.runOn = runOn{}
}

func (m *model) sayIfNotKept(err error) {
	if err != nil {
		m.notice = "What you typed afterwards could not be kept: " + err.Error()
	}
}
