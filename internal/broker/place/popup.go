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

	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/store"
)

const (
	openPatience  = 10 * time.Second
	zellijRetries = 3
	zellijPause   = 250 * time.Millisecond
	openPoll      = 10 * time.Millisecond
)

var errNoAnswer = errors.New("it did not answer")

// popupEnv is handed on, because a popup gets the multiplexer's environment and not ours.
var popupEnv = []string{"LANG", "LC_ALL", "LC_CTYPE", "NO_COLOR", "VISUAL", "EDITOR", "ACCESSIBLE"}

// Multiplexer returns the one that can open a popup here.
func Multiplexer() (string, error) {
	problem := errors.New("this is not tmux or zellij")
	if os.Getenv("TMUX") != "" {
		clients, err := exec.Command("tmux", "list-clients").Output()
		switch {
		case err != nil:
			problem = fmt.Errorf("tmux cannot be reached: %w", err)
		case len(clients) == 0:
			problem = errors.New("no client is attached to tmux")
		default:
			return "tmux", nil
		}
	}
	if os.Getenv("ZELLIJ") != "" {
		return "zellij", nil
	}
	return "", problem
}

// popup returns once a popup has said through the store that it is up, or the
// form is queued behind another.
func (p Presenter) popup(ctx context.Context, id string) error {
	if p.Store.Present(store.Popup) {
		return nil
	}
	multiplexer, err := Multiplexer()
	if err != nil {
		return err
	}
	err = p.openPopup(ctx, multiplexer, id)
	// zellij now and then fails a run that works a moment later. A second popup would close by itself.
	for range zellijRetries {
		if _, exited := errors.AsType[*exec.ExitError](err); exited && multiplexer == "zellij" {
			time.Sleep(zellijPause)
			err = p.openPopup(ctx, multiplexer, id)
		}
	}
	return err
}

func (p Presenter) openPopup(ctx context.Context, multiplexer, id string) error {
	command, err := p.popupCommand(multiplexer, id)
	if err != nil {
		return err
	}
	exited, err := osutil.StartDetached(command)
	deadline := time.After(openPatience)
	for err == nil && p.Store.SeenIn(id) == "" && !p.Store.Present(store.Popup) {
		select {
		case err = <-exited:
			if err == nil && multiplexer == "tmux" {
				return nil // While someone else's popup is up, tmux runs nothing and says nothing.
			}
		case <-time.After(openPoll):
		case <-deadline:
			err = errNoAnswer
		case <-ctx.Done():
			return nil
		}
	}
	if err != nil && p.Store.SeenIn(id) == "" {
		return fmt.Errorf("%s opened no popup: %w", multiplexer, err)
	}
	return nil
}

func (p Presenter) popupCommand(multiplexer, id string) (*exec.Cmd, error) {
	self, err := executable()
	if err != nil {
		return nil, err
	}
	program := []string{"env"}
	for _, name := range popupEnv {
		if value, set := os.LookupEnv(name); set {
			program = append(program, name+"="+value)
		}
	}
	program = append(program, self, "inbox", "--state-dir", p.Store.Dir, "--no-store="+strconv.FormatBool(p.Private), "--popup", id)
	if multiplexer == "zellij" {
		flags := strings.Fields("run --floating --close-on-exit --name parley --x 5% --y 5% --width 90% --height 90% --")
		return exec.Command("zellij", append(flags, program...)...), nil
	}
	// tmux ends a command at an argument that ends in a semicolon.
	for i, arg := range program {
		if rest, separates := strings.CutSuffix(arg, ";"); separates {
			program[i] = rest + `\;`
		}
	}
	return exec.Command("tmux", append(strings.Fields("display-popup -E -w 90% -h 90% --"), program...)...), nil
}
