// Package place gets the person's attention for a stored form: it opens a popup
// or a browser, or leaves the form to a running inbox.
package place

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/store"
)

// The values of --ui, which are also the places where a form can be seen.
const (
	Auto     = "auto"
	Terminal = "terminal"
	Plain    = "plain"
	Popup    = "popup"
	Browser  = "browser"
	Inbox    = "inbox"
)

// retryEvery is how often a form that is queued is tried again.
const retryEvery = time.Second

// ErrNowhere is wrapped by the error for a form that nothing can show.
var ErrNowhere = errors.New("the form was not seen")

// Presenter shows the forms of one store.
type Presenter struct {
	Store *store.Store
	UI    string
	// Private says that the store is a temporary one, which `parley inbox` and `parley web` do not see.
	Private bool
	// ShowsLinks allows a link in a placement. A link holds the web server's token, so a model must never read one.
	ShowsLinks bool
}

// Placement says where a form is, or where it is queued.
type Placement struct {
	Place   string
	InInbox bool // InInbox says that `parley inbox` lists the form too.

	// The rest is set only when the form has just been put in a browser, and ShowsLinks is on.
	Link       string
	Forwarding string // Forwarding is the command that reaches the link from the other end of SSH.
	Opened     bool   // Opened is false if the person has to open the link themselves.
}

// Waiting says that the form is waiting and where, for the person or the model.
func (p Placement) Waiting() string {
	var places []string
	switch p.Place {
	case Popup:
		places = append(places, "in a terminal popup")
	case Browser:
		places = append(places, "in the browser")
	}
	if p.InInbox {
		places = append(places, "in `parley inbox`")
	}
	return strings.TrimSpace("waiting " + strings.Join(places, ", and "))
}

// Show opens a form unless it is already before the person.
func (p Presenter) Show(ctx context.Context, id string) (Placement, error) {
	placed := Placement{Place: p.stillSeenIn(id), InInbox: !p.Private}
	if placed.Place == p.UI || p.UI == Auto && placed.Place != "" {
		return placed, nil
	}
	placed.Place = Inbox
	result, err := p.Store.Result(id)
	if err != nil || result.Status != answer.Pending {
		return placed, err
	}
	if p.UI == Inbox || p.UI == Auto && p.Store.Present(store.Inbox) {
		return placed, nil
	}
	return p.open(ctx, id)
}

// stillSeenIn is where a form was last put, or "" if that place has gone since.
func (p Presenter) stillSeenIn(id string) string {
	seen := p.Store.SeenIn(id)
	var gone bool
	switch seen {
	case Terminal, Plain:
		gone = true // An earlier caller's own screen went with that caller.
	case Popup:
		gone = !p.Store.Present(store.Popup)
	case Browser:
		gone = !p.Store.Present(store.WebServer)
	case Inbox:
		gone = p.Private
	}
	if gone {
		p.Store.MarkSeen(id, "")
		return ""
	}
	return seen
}

// open tries a popup and then a browser, as far as UI allows.
func (p Presenter) open(ctx context.Context, id string) (Placement, error) {
	var reasons []string
	if p.UI == Auto && !p.Private {
		reasons = append(reasons, "no inbox is running")
	}
	if p.UI == Auto || p.UI == Popup {
		err := p.popup(ctx, id)
		if err == nil {
			return Placement{Place: Popup, InInbox: !p.Private}, nil
		}
		reasons = append(reasons, err.Error())
	}
	if p.UI == Auto || p.UI == Browser {
		placed, err := p.browser(ctx, id)
		if err == nil {
			return placed, nil
		}
		reasons = append(reasons, err.Error())
	}
	return Placement{}, fmt.Errorf("%w (%s)", ErrNowhere, strings.Join(reasons, "; "))
}

// KeepTrying shows a queued form again until it has been seen or ctx ends,
// because the popup that it was queued for may close first.
func (p Presenter) KeepTrying(ctx context.Context, id string) {
	p.ShowsLinks = false // Nobody is listening for a link any more.
	for p.UI != Inbox && p.Store.SeenIn(id) == "" {
		select {
		case <-time.After(retryEvery):
			_, _ = p.Show(ctx, id) // After a failure the form is still stored, and is tried again.
		case <-ctx.Done():
			return
		}
	}
}

// executable is the parley that shows a form. That is this program, unless this
// program only embeds the library or its file has been removed.
func executable() (string, error) {
	info, ok := debug.ReadBuildInfo()
	self, err := os.Executable()
	if err == nil {
		_, err = os.Stat(self)
	}
	if err == nil && ok && strings.HasSuffix(info.Path, "/parley/cmd/parley") {
		return self, nil
	}
	return exec.LookPath("parley")
}
