package place

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/store/live"
	"github.com/parley/parley/internal/surface/wizard"
)

// A spot is a pane or a popup. It runs `parley inbox` for the form that it was
// opened for, and then for those that were queued for it meanwhile. A store has
// at most one popup, and one pane under each asker.

const (
	openPatience = 10 * time.Second
	openPoll     = 10 * time.Millisecond
	// The wizard can show any form whole in a pane of this size.
	minPaneWidth = 40
	minPaneRows  = 10
)

var (
	errNoAnswer = errors.New("it did not answer")
	// errNotNow is wrapped by a failure that ends when the person comes back to the asker.
	errNotNow = errors.New("for now")
)

// spotEnv is handed on, because a spot gets the multiplexer's environment and not ours.
var spotEnv = []string{"LANG", "LC_ALL", "LC_CTYPE", "NO_COLOR", "VISUAL", "EDITOR", "ACCESSIBLE", "PARLEY_PICTURES"}

// Measure is how many rows of a width a form needs, but at most limit.
type Measure func(width, limit int) int

// multiplexer is tmux or zellij, as seen from the asker.
type multiplexer interface {
	name() string
	// asker tells the asker's pane from every other on this machine.
	asker() string
	// showsPane reports whether the pane under the asker's is on someone's screen.
	showsPane() bool
	// openPane and openPopup start a program, to which they may add flags. The
	// channel gives the error of one that fails later, and may be nil.
	openPane(program []string, rows Measure) (<-chan error, error)
	openPopup(program []string, rows Measure) (<-chan error, error)
}

func findMultiplexer() (multiplexer, error) {
	problem := errors.New("not running inside tmux or zellij")
	if os.Getenv("TMUX") != "" {
		found, err := findTmux()
		if err == nil {
			return found, nil
		}
		problem = err
	}
	if os.Getenv("ZELLIJ") != "" {
		return zellij{}, nil
	}
	return nil, problem
}

// Multiplexer names the one that can open a pane here.
func Multiplexer() (string, error) {
	host, err := findMultiplexer()
	if err != nil {
		return "", err
	}
	return host.name(), nil
}

// openSpot tries a pane and a popup, the one that UI asks for first.
func (p Presenter) openSpot(ctx context.Context, id string) error {
	host, err := findMultiplexer()
	if err != nil {
		return err
	}
	spots := []store.Presence{store.PaneUnder(host.asker()), store.Popup}
	if p.UI == Popup {
		spots[0], spots[1] = spots[1], spots[0]
	}
	var failures []error
	for _, spot := range spots {
		err := p.showIn(ctx, host, spot, id)
		if err == nil {
			return nil
		}
		failures = append(failures, fmt.Errorf("%s opened no %s: %w", host.name(), KindOf(spot), err))
	}
	return fmt.Errorf("%w; %w", failures[0], failures[1])
}

// showIn returns once the spot has taken the form, or has it in its queue.
func (p Presenter) showIn(ctx context.Context, host multiplexer, spot store.Presence, id string) error {
	p.Store.Queue(id, spot)
	if p.Store.Present(spot) {
		return nil
	}
	program, err := p.program(spot, id)
	if err != nil {
		return err
	}
	open := host.openPane
	if spot == store.Popup {
		open = host.openPopup
	}
	failed, err := open(program, p.measure(id))
	deadline := time.After(openPatience)
	for err == nil && p.Store.SeenIn(id) == "" && !p.Store.Present(spot) && !p.Store.HasResult(id) {
		select {
		case err = <-failed:
		case <-time.After(openPoll):
		case <-deadline:
			err = errNoAnswer
		case <-ctx.Done():
			return nil
		}
	}
	return err
}

func (p Presenter) program(spot store.Presence, id string) ([]string, error) {
	self, err := executable()
	if err != nil {
		return nil, err
	}
	program := []string{"env", p.Settings.Variable()}
	for _, name := range spotEnv {
		if value, set := os.LookupEnv(name); set {
			program = append(program, name+"="+value)
		}
	}
	if strings.Contains(self, "=") {
		// env would take such a path for one more variable.
		program = append(program, "sh", "-c", `exec "$0" "$@"`)
	}
	noStore := "--no-store=" + strconv.FormatBool(p.Private)
	return append(program, self, "inbox", "--state-dir", p.Store.Dir, noStore, "--popup", id, "--spot", string(spot)), nil
}

// measure gives plain mode all that it may have, since its lines only scroll.
func (p Presenter) measure(id string) Measure {
	request, err := p.Store.Request(id)
	if err != nil || os.Getenv("ACCESSIBLE") != "" {
		return func(_, limit int) int { return limit }
	}
	filled := live.Sheet(p.Store, request)
	return func(width, limit int) int { return wizard.Rows(filled, width, limit) }
}

// paneLimit is the most rows that a pane takes of those that the asker had.
func paneLimit(askerRows int) int { return askerRows * 2 / 3 }

// output runs a multiplexer's command, and gives its own words for a failure.
func output(program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), openPatience)
	defer cancel()
	out, err := exec.CommandContext(ctx, program, args...).Output()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		err = fmt.Errorf("%w: %s", err, strings.TrimSpace(string(exit.Stderr)))
	}
	return strings.TrimSpace(string(out)), err
}
