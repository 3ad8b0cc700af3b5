// Package place puts a stored form before the person, somewhere other than
// the caller's own screen.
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

// Presenter shows forms of one store.
type Presenter struct {
	Store *store.Store
	UI    string
	// PrintLink gets a browser link, which holds the token. It must be nil if a model would read it.
	PrintLink func(link, forwarding string, opened bool)
}

// Show opens a form unless it has been seen, and returns where it is or is queued.
func (p Presenter) Show(ctx context.Context, id string) (place string, err error) {
	seen := p.Store.SeenIn(id)
	// A caller's own screen went with that caller, a popup dies with a detach, and a page needs its server.
	if seen == Terminal || seen == Plain || seen == Popup && !p.Store.Present(store.Popup) || seen == Browser && !p.Store.Present(store.WebServer) {
		seen = ""
		p.Store.MarkSeen(id, seen)
	}
	if seen == p.UI || p.UI == Auto && seen != "" {
		return seen, nil
	}
	if result, err := p.Store.Result(id); err != nil || result.Status != answer.Pending {
		return Inbox, err
	}
	if p.UI == Inbox || p.UI == Auto && p.Store.Present(store.Inbox) {
		return Inbox, nil
	}
	var reasons []string
	if p.UI == Auto {
		reasons = append(reasons, "no inbox is running")
	}
	for _, surface := range []struct {
		place string
		open  func(context.Context, string) error
	}{{Popup, p.popup}, {Browser, p.browser}} {
		if p.UI == Auto || p.UI == surface.place {
			if err = surface.open(ctx, id); err == nil {
				return surface.place, nil
			}
			reasons = append(reasons, err.Error())
		}
	}
	return "", fmt.Errorf("%w (%s)", ErrNowhere, strings.Join(reasons, "; "))
}

// Await waits for the result of a form that Show has placed. Until the form is
// seen it keeps trying, since what it was queued for may close first. If ctx
// ends, the result is pending.
func (p Presenter) Await(ctx context.Context, claim *store.Claim) (answer.Result, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		for p.UI != Inbox && p.Store.SeenIn(claim.ID) == "" {
			select {
			case <-time.After(retryEvery):
				_, _ = p.Show(ctx, claim.ID) // it stays in the inbox either way
			case <-ctx.Done():
				return
			}
		}
	}()
	result, err := p.Store.Await(ctx, claim.ID)
	if result.Status == answer.Pending {
		result = claim.Sheet().Pending()
	}
	return result, err
}

// Describe says where a form is, for the person or the model.
func Describe(place string) string {
	switch place {
	case Popup:
		return "in a terminal popup, and in `parley inbox`"
	case Browser:
		return "in the browser, and in `parley inbox`"
	}
	return "in `parley inbox`"
}

// executable is the parley that shows a form: this program, unless that only embeds the library.
func executable() (string, error) {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasSuffix(info.Path, "/parley/cmd/parley") {
		if self, err := os.Executable(); err == nil {
			if _, err := os.Stat(self); err == nil {
				return self, nil
			}
		}
	}
	return exec.LookPath("parley")
}
