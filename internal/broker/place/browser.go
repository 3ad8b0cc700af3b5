package place

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/store"
)

// webIdle is how long a web server that was started on demand stays with nothing to do.
const webIdle = "10m"

// browser opens the form's page. Where no browser can be opened, a caller that
// asked for one by name and may see the link is given it instead.
func (p Presenter) browser(ctx context.Context, id string) error {
	mayPrint := p.UI == Browser && p.PrintLink != nil
	if _, err := BrowserOpeners(); err != nil && !mayPrint {
		return fmt.Errorf("%w, but `parley web` prints a link", err)
	}
	address, err := p.webServer(ctx)
	if err != nil {
		return fmt.Errorf("the web server did not start: %w", err)
	}
	if err = OpenBrowser(address.Link(id)); err != nil && !mayPrint {
		return err
	}
	if p.Store.MarkSeen(id, Browser); p.PrintLink != nil {
		p.PrintLink(address.Link(id), Forwarding(address.Port), err == nil)
	}
	return nil
}

func (p Presenter) webServer(ctx context.Context) (store.Address, error) {
	address, running := p.Store.WebAddress()
	if running {
		return address, nil
	}
	self, err := executable()
	if err != nil {
		return address, err
	}
	command := exec.Command(self, "web", "--state-dir", p.Store.Dir, "--no-open", "--idle", webIdle)
	command.Dir = p.Store.Dir // so that it holds on to no project's directory
	exited, err := osutil.StartDetached(command)
	for deadline := time.After(openPatience); err == nil && !running; address, running = p.Store.WebAddress() {
		select {
		case err = <-exited:
		case <-time.After(openPoll):
		case <-deadline:
			err = errors.New("it did not answer")
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return address, err
}
