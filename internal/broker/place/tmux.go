package place

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/parley/parley/internal/osutil"
)

// popupFrame is the rows, and the columns, that a popup's border takes.
const popupFrame = 2

// tmux is a server that has a client, and the asker's pane in it.
type tmux struct {
	pane    tmuxPane
	clients []tmuxClient
}

type tmuxPane struct {
	id, window     string
	width, height  int
	left, top      int
	active, zoomed bool // Both are of the pane's own window, whether or not that is on screen.
}

type tmuxClient struct {
	name, window  string
	width, height int
	control       bool // A control-mode client, such as iTerm2, draws panes but no popups.
}

func runTmux(args ...string) (string, error) { return output("tmux", args...) }

// findPane describes a pane. With no id, or that of a pane which is gone, it fails or gives another pane.
func findPane(id string) (pane tmuxPane, err error) {
	const format = "#{pane_id} #{window_id} #{pane_width} #{pane_height} #{pane_left} #{pane_top} #{pane_active} #{window_zoomed_flag}"
	line, err := runTmux("display-message", "-p", "-t", id, format)
	if err == nil {
		_, err = fmt.Sscan(line, &pane.id, &pane.window, &pane.width, &pane.height, &pane.left, &pane.top, &pane.active, &pane.zoomed)
	}
	return pane, err
}

func findTmux() (tmux, error) {
	var t tmux
	lines, err := runTmux("list-clients", "-F", "#{client_name} #{window_id} #{client_control_mode} #{client_width} #{client_height}")
	if err != nil {
		return t, fmt.Errorf("tmux cannot be reached: %w", err)
	}
	for line := range strings.Lines(lines) {
		var c tmuxClient
		// A control-mode client has no height, and needs none here.
		_, _ = fmt.Sscan(line, &c.name, &c.window, &c.control, &c.width, &c.height)
		t.clients = append(t.clients, c)
	}
	if t.clients == nil {
		return t, errors.New("no client is attached to tmux")
	}
	t.pane, err = findPane(os.Getenv("TMUX_PANE"))
	if err != nil {
		// A server that outlives its first pane, as Codex's does, is asked from wherever the person is.
		t.pane, err = findPane(t.clients[0].window)
	}
	return t, err
}

func (tmux) name() string { return "tmux" }

func (t tmux) asker() string {
	socket, _, _ := strings.Cut(os.Getenv("TMUX"), ",")
	return socket + " " + t.pane.id
}

func (t tmux) showsAsker() bool {
	return slices.ContainsFunc(t.clients, func(c tmuxClient) bool { return c.window == t.pane.window })
}

func (t tmux) showsPane() bool {
	if !t.pane.zoomed {
		return t.showsAsker()
	}
	zoomedProgram, _ := runTmux("display-message", "-p", "-t", t.pane.window, "#{pane_start_command}")
	return t.showsAsker() && slices.Contains(strings.Fields(zoomedProgram), "--under")
}

func (t tmux) openPane(program []string, rows Measure) (<-chan error, error) {
	if !t.pane.zoomed || !t.pane.active {
		return nil, t.split(program, rows)
	}
	// A zoomed pane does not show its own size, and cannot stay zoomed beside the form.
	toggleZoom := []string{"resize-pane", "-Z", "-t", t.pane.id}
	_, err := runTmux(toggleZoom...)
	if err != nil {
		return nil, err
	}
	unzoomed, err := findPane(t.pane.id)
	if err == nil {
		t.pane = unzoomed
		err = t.split(append(program, "--zoom"), rows)
	}
	if err != nil {
		_, _ = runTmux(toggleZoom...)
	}
	return nil, err
}

func (t tmux) split(program []string, rows Measure) error {
	limit := paneLimit(t.pane.height)
	if t.pane.width < minPaneWidth || limit < rows(t.pane.width, minPaneRows) {
		return errors.New("the asker's pane has no room")
	}
	args := []string{"split-window", "-v", "-l", strconv.Itoa(rows(t.pane.width, limit)), "-t", t.pane.id, "-P", "-F", "#{pane_id}"}
	program = append(program, "--under", t.pane.id)
	if !t.pane.active {
		// The keyboard stays in the pane where the person is at work.
		args = append(args, "-d")
	}
	if t.pane.zoomed {
		args = append(args, "-Z") // That other pane also stays zoomed.
	}
	if !t.pane.active || !t.showsAsker() {
		program = append(program, "--alert")
	}
	opened, err := runTmux(slices.Concat(args, []string{"--"}, forTmux(program))...)
	if err != nil {
		return err
	}
	// With these settings of the person's, the pane would linger, or pass its keys to every shell beside it.
	for _, option := range []string{"remain-on-exit", "synchronize-panes"} {
		_, _ = runTmux("set-option", "-p", "-t", opened, option, "off") // The pane may be gone already.
	}
	return nil
}

func (t tmux) openPopup(program []string, rows Measure) (<-chan error, error) {
	drawsPopups := func(c tmuxClient) bool { return !c.control }
	if !slices.ContainsFunc(t.clients, drawsPopups) {
		return nil, errors.New("a control-mode client draws none")
	}
	at := slices.IndexFunc(t.clients, func(c tmuxClient) bool { return drawsPopups(c) && c.window == t.pane.window })
	if at < 0 {
		return nil, fmt.Errorf("%w, another window is on screen", errNotNow)
	}
	client := t.clients[at]
	if isCovered(client) {
		return nil, fmt.Errorf("%w, another popup is open", errNotNow)
	}
	// A popup cannot grow for a later form, so it is never less than the wizard's least.
	limit := max(paneLimit(client.height), minPaneRows)
	height := min(max(rows(client.width-popupFrame, limit), minPaneRows)+popupFrame, client.height)
	args := []string{
		"display-popup", "-E", "-c", client.name, "-t", t.pane.id,
		"-w", "100%", "-h", strconv.Itoa(height), "-y", strconv.Itoa(client.height), "--",
	}
	return osutil.StartDetached(exec.Command("tmux", append(args, forTmux(program)...)...))
}

// isCovered reports whether a popup or a menu is open on a client. tmux has no way
// to ask that, and from 3.6 a second display-popup changes the first. But
// display-panes returns at once where something is open, and otherwise lasts
// long enough for a timer to set an option.
func isCovered(client tmuxClient) bool {
	option := "@parley-" + rand.Text()
	set, _ := runTmux(
		"run-shell", "-b", "-d", "0.01", "-C", "set-option -s "+option+" free", ";",
		"display-panes", "-N", "-d", "40", "-t", client.name, ";",
		"show-options", "-sqv", option, ";",
		"run-shell", "-d", "0.02", ";",
		"set-option", "-su", option,
	)
	return set != "free"
}

// forTmux escapes a semicolon at the end of an argument, where tmux would end the command.
func forTmux(program []string) []string {
	escaped := slices.Clone(program)
	for i, arg := range escaped {
		if rest, separates := strings.CutSuffix(arg, ";"); separates {
			escaped[i] = rest + `\;`
		}
	}
	return escaped
}

// fitTmuxPane moves the border between the asker and this pane, unless the person has rearranged them.
func fitTmuxPane(under string, rows Measure) {
	asker, askerErr := findPane(under)
	own, ownErr := findPane(os.Getenv("TMUX_PANE"))
	if cmp.Or(askerErr, ownErr) != nil || own.zoomed {
		return
	}
	if own.window != asker.window || own.left != asker.left || own.top != asker.top+asker.height+1 {
		return
	}
	shared := asker.height + own.height
	_, _ = runTmux("resize-pane", "-t", under, "-y", strconv.Itoa(shared-rows(own.width, paneLimit(shared+1))))
}

// closeTmuxPane ends this process if a pane has to be zoomed afterwards, since closing a pane undoes any zoom.
func closeTmuxPane(zoom string) {
	own, err := findPane(os.Getenv("TMUX_PANE"))
	if err != nil {
		return
	}
	active, err := findPane(own.window)
	if err == nil && active.zoomed && active.id != own.id {
		zoom = active.id
	}
	if zoom != "" {
		_, _ = runTmux("kill-pane", "-t", own.id, ";", "resize-pane", "-Z", "-t", zoom)
	}
}
