// Package inbox is the live list of every agent's waiting forms, and the popup,
// which is an inbox without the list.
package inbox

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/live"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/surface/wizard"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
	"github.com/parley/parley/internal/tui/terminal"
)

// Run shows the inbox until the person leaves. With popup set to a form's id it
// shows that form and any queued behind it, and then ends.
func Run(ctx context.Context, st *store.Store, tty *terminal.Terminal, popup string) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	f, err := startFeed(ctx, st, popup)
	if f == nil {
		return err
	}
	m := &model{feed: f, theme: tty.Theme}
	m.Wake()
	m.next()
	err = tty.Run(ctx, m, f.wake)
	if m.open != nil {
		m.open.Form.Close()
	}
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

type model struct {
	*feed
	theme screen.Theme

	listed     []store.Listed
	focus      int
	top        screen.Position
	rows       screen.Window // as last drawn, for clicks
	open       *live.Wizard
	notice     string
	alert      string
	cancelling string // the form that y would cancel
	quietUntil time.Time
	parting    bool // a popup is saying why its form closed
	done       bool
}

func (m *model) Done() bool { return m.done }

func (m *model) Wake() {
	forms, arrivals, warning := m.take()
	if m.focus < len(m.listed) {
		focused := m.listed[m.focus].ID
		if at := slices.IndexFunc(forms, func(form store.Listed) bool { return form.ID == focused }); at >= 0 {
			m.focus = at
		}
	}
	m.listed, m.focus = forms, max(min(m.focus, len(forms)-1), 0)
	for _, form := range arrivals {
		if m.open == nil || form.ID != m.open.Form.Request.ID {
			m.alert = form.Agent + " asks: " + form.Title
		}
	}
	if warning != "" {
		m.Notify(warning)
	}
	if m.open != nil {
		m.open.Wake()
		m.closeIfDone()
	} else if m.parting && !strings.Contains(m.notice, "\n") && osutil.Now().After(m.quietUntil.Add(partingTime)) {
		m.next()
	}
}

// partingTime is how long a popup shows why its form closed, unless it also shows written text.
const partingTime = time.Second

func (m *model) Update(event keys.Event) {
	switch {
	case m.open != nil:
		m.open.Update(event)
		m.closeIfDone()
	case event.At.Before(m.quietUntil):
		m.quietUntil = event.At.Add(wizard.QuietTime)
	case m.parting:
		m.next()
	default:
		m.listKey(event)
	}
}

func (m *model) openForm(id string) {
	request, err := m.store.Request(id)
	if err != nil {
		m.notice = err.Error()
		return
	}
	m.show(live.Open(m.store, request, m.wake))
}

func (m *model) show(form *live.Form) {
	origin := strings.Join(form.Request.Parts(), " "+m.theme.Glyphs().Dot+" ")
	m.open = form.Wizard(wizard.Options{Theme: m.theme, Origin: origin, Editor: true, Later: true})
	m.open.Guard(osutil.Now())
}

// next moves a popup on to the next form, or ends it.
func (m *model) next() {
	for m.parting = false; m.first != "" && m.open == nil && !m.done; {
		if id, found := m.nextForPopup(); found {
			m.openForm(id)
		} else {
			m.done = true
		}
	}
}

func (m *model) closeIfDone() {
	if !m.open.Done() {
		return
	}
	form := m.open.Form
	result, err := form.Finish(m.open.Result())
	if unsaved(result, err) {
		m.show(form.Reopen(err, m.wake))
		return
	}
	m.open, m.notice = nil, outcome(form, result, err)
	if result.Status != answer.Pending {
		m.listed = slices.DeleteFunc(m.listed, func(listed store.Listed) bool { return listed.ID == form.Request.ID })
		m.focus = max(min(m.focus, len(m.listed)-1), 0)
	}
	if err == nil {
		m.next()
	} else {
		m.parting, m.quietUntil = m.first != "", osutil.Now().Add(wizard.QuietTime)
	}
}

// unsaved reports whether answers exist only on this screen, so that their form must stay open.
func unsaved(result answer.Result, err error) bool {
	return err != nil && !errors.Is(err, store.ErrEnded) && !errors.Is(err, store.ErrUnknown) && result.Status != answer.Cancelled
}

// outcome says how a form that was open has ended.
func outcome(form *live.Form, result answer.Result, err error) string {
	title := form.Request.Title
	switch {
	case errors.Is(err, store.ErrEnded):
		return title + ": " + form.Farewell(result)
	case err != nil:
		return title + ": " + err.Error()
	}
	return map[answer.Status]string{
		answer.Submitted: "Submitted: ", answer.Returned: "Sent back: ", answer.Cancelled: "Cancelled: ", answer.Pending: "Left for later: ",
	}[result.Status] + title
}

func (m *model) Notify(message string) {
	if m.open != nil {
		m.open.Notify(message)
	} else {
		m.notice = message
	}
}

func (m *model) EditRequest() (string, bool) {
	if m.open == nil {
		return "", false
	}
	return m.open.EditRequest()
}

func (m *model) Edited(text string) error { return m.open.Edited(text) }
