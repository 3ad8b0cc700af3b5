// Package inbox is the live lists of every agent's waiting and finished forms, and the
// pane or popup that opens by itself, which is an inbox without the lists.
package inbox

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/store/live"
	"github.com/parley/parley/internal/surface"
	"github.com/parley/parley/internal/surface/history"
	"github.com/parley/parley/internal/surface/listing"
	"github.com/parley/parley/internal/surface/wizard"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
	"github.com/parley/parley/internal/tui/terminal"
)

// Options say what kind of inbox to show.
type Options struct {
	// Spot names a pane or popup. The inbox then shows the form First and any queued behind it, and ends.
	Spot  store.Presence
	First string
	Pane  *place.Inside
	// Alert rings the bell for the first form, because the person is looking elsewhere.
	Alert bool
	// Private says that no other inbox sees the store, so a form cannot be left for later.
	Private  bool
	Settings *config.File
}

// Run shows the inbox until the person leaves.
func Run(ctx context.Context, st *store.Store, tty *terminal.Terminal, opts Options) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	f, err := startFeed(ctx, st, opts)
	if f == nil {
		return err
	}
	m := newModel(f, tty.Theme, opts)
	m.fit = func(s *sheet.Sheet) {
		opts.Pane.Fit(tty.Size, func(width, limit int) int { return wizard.Rows(s, width, limit) })
	}
	m.Wake()
	m.next()
	if opts.Alert && m.open != nil {
		m.alertTo(m.form.Request.Header)
	}
	err = tty.Run(ctx, m, f.wake)
	m.shutDown(st)
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

type model struct {
	*feed
	theme       screen.Theme
	offersLater bool
	fit         func(*sheet.Sheet) // This sizes a pane for a form.

	chores  chores
	windows *place.Windows

	listed []store.Listed
	askers listing.Askers
	cursor
	shownStanding listing.Standing
	// overtaken has the forms of which the list has said that their answers came too late.
	overtaken map[string]bool

	index *history.Index
	// finished is set while the finished forms are shown in place of the waiting ones.
	finished *finished
	// amendment is set while the open form is one that was started from there.
	amendment *store.Claim

	// Both are nil while the list is in view.
	form *live.Form
	open *wizard.Live
	// farewell is set while the screen says how a form has ended.
	farewell *farewell
	runOn    runOn

	notice     string
	alert      string
	cancelling string // This is the form that the person is asked whether to cancel.
	hesitation hesitation
	guard      surface.Guard
	prose      bool // A sentence is being typed into the list.
	spelling   surface.Spelling
	newTop     surface.Guard // Another form has just come to the top, under the focus.
	hasHadKey  bool
	done       bool
}

func newModel(f *feed, theme screen.Theme, opts Options) *model {
	return &model{
		feed:        f,
		theme:       theme,
		offersLater: !opts.Private,
		overtaken:   map[string]bool{},
		chores:      chores{wake: f.wake},
		windows:     &place.Windows{Wake: f.wake},
		index:       history.NewIndex(f.store, f.wake),
	}
}

// shutDown saves what is on screen, and lets the work in the background end.
func (m *model) shutDown(st *store.Store) {
	quit := m.done
	m.done = true
	m.chores.finish()
	if m.open != nil {
		m.form.Close()
		m.leaveAmendment()
	}
	if m.farewell != nil {
		st.Report(m.farewell.keep())
	}
	st.Report(m.runOn.save())
	if quit && m.spot == "" {
		m.leaveForLater()
		for id := range m.overtaken {
			st.ToldOvertaken(id)
		}
	}
}

func (m *model) Done() bool { return m.done }

func (m *model) Wake() {
	forms, arrivals, warning := m.take()
	m.mentionUnsent(forms)
	m.setListed(forms)
	m.shownStanding = m.currentStanding()
	m.tellOfArrivals()
	for _, form := range arrivals {
		if form.Announce && m.finished != nil {
			continue // The person has just opened this amendment themselves.
		}
		if form.IsRemote() && form.Created.Before(m.started) {
			continue // It was waiting before the inbox opened, and has only now been fetched.
		}
		// A pane leaves the forms of other askers to their own panes.
		if m.spot == "" || m.store.SpotOf(form.ID) == m.spot && (m.open == nil || form.ID != m.form.Request.ID) {
			m.alertTo(form.Header)
		}
	}
	if warning != "" {
		m.Notify(warning)
	}
	m.chores.report()
	m.actIfDue()
	m.saveWhatWasTyped()
	if m.finished != nil && m.open == nil {
		m.followFinished()
	}
	switch {
	case m.open != nil:
		if m.form.Request.IsRemote() {
			m.open.SetOrigin(m.heading(m.askers, m.form.Request.Header))
		}
		m.open.Wake()
		m.closeIfDone()
	case m.farewell != nil && !m.farewell.closesAt.IsZero() && osutil.Now().After(m.farewell.closesAt):
		m.closeFarewell()
	}
}

func (m *model) alertTo(form store.Header) {
	asker := form.Agent
	if form.IsRemote() {
		asker += " on " + form.Machine
	}
	m.alert = asker + " asks: " + form.Name()
}

// setListed keeps the focus on its form, if that is still listed. Remote forms arrive
// in any order, so until the first key the focus stays at the top, and an Enter just after a change there is ignored.
func (m *model) setListed(forms []store.Listed) {
	if m.focus < len(m.listed) {
		focused := m.listed[m.focus].ID
		if at := slices.IndexFunc(forms, func(form store.Listed) bool { return form.ID == focused }); at >= 0 {
			m.focus = at
		}
		if !m.hasHadKey && m.spot == "" && m.focus > 0 {
			m.focus = 0
			m.newTop.Start(osutil.Now())
		}
	}
	m.listed = forms
	m.askers = listing.AmongWaiting(forms)
	m.askers.Window = m.windows.Name
	m.moveFocus(m.focus)
}

func (m *model) moveFocus(to int) { m.moveTo(to, len(m.listed)) }

func (m *model) Update(event keys.Event) {
	m.decideBy(event)
	if m.done {
		return
	}
	hurried := m.guard.Covers(event.At)
	if hurried {
		m.guard.Start(event.At)
	}
	m.hasHadKey = m.hasHadKey || !hurried
	switch {
	case m.farewell == nil && config.Lookup(event.Name, config.InboxWide) == config.GoToAsker:
		m.goToAsker()
	case m.open != nil:
		m.open.Update(event)
		m.closeIfDone()
	case m.farewell != nil:
		closes := m.farewell.update(event, hurried)
		if closes {
			m.closeFarewell()
		}
	case hurried:
		m.runOn.addMissed([]keys.Event{event})
	case m.finished != nil:
		m.finishedEvent(event)
	case m.newTop.Covers(event.At) && config.Lookup(event.Name, config.InInbox) == config.Enter:
		m.guard.Start(event.At) // The keys that follow were meant for the form.
		m.notice = "The list had just changed, so that Enter was ignored."
	default:
		m.listEvent(event)
	}
}

func (m *model) openForm(id string) {
	request, err := m.store.Request(id)
	if err != nil {
		m.notice = err.Error()
		return
	}
	if m.store.IsOnItsWay(id) {
		m.notice = request.Name() + ": " + listing.Sending(request.Header) + " " + listing.WhereKept(id)
		return
	}
	m.show(live.Open(m.store, request, m.wake))
}

func (m *model) show(form *live.Form) {
	m.endRunOn()
	m.form = form
	m.fit(form.Sheet)
	askers := m.askers
	if m.amendment != nil {
		askers = m.index.List().Askers
	}
	m.open = wizard.NewLive(form.Sheet, form, wizard.Options{
		Theme:        m.theme,
		Origin:       m.heading(askers, form.Request.Header),
		OwnsTerminal: true,
		Later:        m.offersLater,
		Desk:         place.DeskFor(form),
		OuterScope:   askerScope(form.Request.Header),
	})
	m.open.Guard(osutil.Now())
	if m.spot != "" {
		m.open.DoubtFirstEnter()
	}
}

// heading says who asks a form, and whether their machine is out of reach.
func (m *model) heading(askers listing.Askers, h store.Header) string {
	isUnlinked := slices.ContainsFunc(m.listed, func(form store.Listed) bool { return form.ID == h.ID && form.Unlinked })
	return m.dotted(askers.Heading(store.Listed{Header: h, Unlinked: isUnlinked}))
}

func (m *model) dotted(parts []string) string {
	return strings.Join(parts, " "+m.theme.Glyphs().Dot+" ")
}

// next moves a pane or popup on to the next form, or ends it.
func (m *model) next() {
	for m.spot != "" && m.open == nil && !m.done {
		id, found := m.nextForSpot()
		if found {
			m.openForm(id)
		} else {
			m.done = true
		}
	}
}

func (m *model) Notify(message string) {
	if m.open != nil {
		m.open.Notify(message)
	} else {
		m.notice = message
	}
}

func (m *model) Missed(events []keys.Event) {
	switch {
	case m.open != nil:
		m.open.Missed(events)
	case m.farewell != nil:
		m.farewell.typeOn(wizard.TextOf(events))
	default:
		m.runOn.addMissed(events)
	}
}

func (m *model) EditRequest() (string, bool) {
	if m.open == nil {
		return "", false
	}
	return m.open.EditRequest()
}

func (m *model) Edited(text string) error { return m.open.Edited(text) }

func (m *model) CopyRequest() (text string, wanted bool) {
	switch {
	case m.open != nil:
		return m.open.CopyRequest()
	case m.farewell != nil:
		text = m.farewell.copied
		m.farewell.copied = ""
	case m.finished != nil:
		text = m.finished.copied
		m.finished.copied = ""
	}
	return text, text != ""
}

func (m *model) SaveNow() {
	if m.open != nil {
		m.open.SaveNow()
	}
}

func (m *model) TypingOn() time.Duration {
	if m.open == nil {
		return 0
	}
	return m.open.TypingOn()
}
