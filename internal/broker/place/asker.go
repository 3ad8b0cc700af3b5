package place

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/parley/parley/internal/store"
)

// This file takes the person to the pane of the agent that asked a form.

// Detour says why the person cannot be taken to an asker's pane, as a sentence for them.
type Detour string

func (d Detour) Error() string { return string(d) }

// The detours.
const (
	ErrNoPane      Detour = "This form was not asked from a tmux pane."
	ErrPaneGone    Detour = "The asker's pane has been closed."
	ErrServerGone  Detour = "The asker's tmux server has stopped, and its pane with it."
	ErrOtherServer Detour = "The asker is in another tmux server than this inbox."
	ErrNotInTmux   Detour = "This inbox is not in tmux, so it cannot go to the asker's pane."
	ErrNoClient    Detour = "No terminal is attached to the asker's tmux."
)

// HasPane reports whether a form says in which pane of tmux it was asked.
func HasPane(h store.Header) bool { return h.Pane.ID != "" && filepath.IsAbs(h.Pane.Socket()) }

// ownPane is where this process runs. In a popup it has no id.
func ownPane() store.Pane { return store.Pane{Server: os.Getenv("TMUX"), ID: os.Getenv("TMUX_PANE")} }

// InTmux reports whether this process runs in a pane or popup of tmux.
func InTmux() bool { return ownPane().Server != "" }

// InTmuxPopup reports whether this process covers the panes, and has the keyboard for as long as it runs.
func InTmuxPopup() bool { return InTmux() && ownPane().ID == "" }

// GoToAsker moves the terminal in which this process is seen to the asker's pane.
func GoToAsker(h store.Header) error {
	pane, err := findAsker(h)
	switch {
	case err != nil:
		return err
	case !InTmux():
		return ErrNotInTmux + Detour(" That is in "+pane.window+".")
	case ownPane().Socket() != h.Pane.Socket():
		return ErrOtherServer
	}
	// tmux picks the client that was last used in this process's session.
	return switchClient(h.Pane.Socket(), "-t", pane.id)
}

// ShowAsker is GoToAsker from outside tmux. It moves a terminal that is in the asker's
// session already, or else the one that was used last. It returns the window's name.
func ShowAsker(h store.Header) (window string, err error) {
	pane, err := findAsker(h)
	if err != nil {
		return "", err
	}
	socket := h.Pane.Socket()
	client := cmp.Or(lastUsedClient(socket, "-t", pane.session), lastUsedClient(socket))
	if client == "" {
		return "", ErrNoClient
	}
	return pane.window, switchClient(socket, "-c", client, "-t", pane.id)
}

func onServer(socket string, args ...string) (string, error) {
	// Without -u, tmux replaces the letters of a name that are not ASCII.
	return runTmux(append([]string{"-u", "-S", socket}, args...)...)
}

// switchClient also unzooms a pane that hides the target. It leaves the session's environment as it is.
func switchClient(socket string, args ...string) error {
	_, err := onServer(socket, append([]string{"switch-client", "-E"}, args...)...)
	if err != nil {
		return Detour("tmux did not go to the asker's pane: " + err.Error())
	}
	return nil
}

func lastUsedClient(socket string, filter ...string) string {
	lines, _ := onServer(socket, append([]string{"list-clients", "-F", "#{client_activity} #{client_name}"}, filter...)...)
	// Times in seconds all have ten digits, so they sort as text.
	_, name, _ := strings.Cut(slices.Max(strings.Split(lines, "\n")), " ")
	return name
}

// livePane is a pane that a server has now.
type livePane struct {
	id, session   string
	serverPID     string
	serverStarted int64
	window        string // This names the window as the person sees it.
}

// listPanes names a window by its session and number, and by its name if the person has given it one.
// The pane's own number is added in a window that has several.
func listPanes(socket string) ([]livePane, error) {
	const format = "#{pane_id} #{session_id} #{pid} #{start_time} " +
		"tmux #{session_name}:#{window_index}#{?#{==:#{window_panes},1},,.#{pane_index}}#{?automatic-rename,, #{window_name}}"
	lines, err := onServer(socket, "list-panes", "-a", "-F", format)
	var panes []livePane
	for line := range strings.SplitSeq(lines, "\n") {
		if fields := strings.SplitN(line, " ", 5); len(fields) == 5 {
			started, _ := strconv.ParseInt(fields[3], 10, 64)
			panes = append(panes, livePane{id: fields[0], session: fields[1], serverPID: fields[2], serverStarted: started, window: fields[4]})
		}
	}
	return panes, err
}

func findAsker(h store.Header) (livePane, error) {
	if !HasPane(h) {
		return livePane{}, ErrNoPane
	}
	panes, err := listPanes(h.Pane.Socket())
	if _, statErr := os.Stat(h.Pane.Socket()); err != nil && statErr == nil && !strings.Contains(err.Error(), "no server running") {
		return livePane{}, Detour("The asker's tmux cannot be reached: " + err.Error())
	}
	return askerAmong(panes, h)
}

// askerAmong is not fooled by a later server on the same socket, which gives out the same
// ids again. After a reboot that server may even have the same process id.
func askerAmong(panes []livePane, h store.Header) (livePane, error) {
	if len(panes) == 0 || panes[0].serverPID != h.Pane.ServerPID() || panes[0].serverStarted > h.Created.Unix() {
		return livePane{}, ErrServerGone
	}
	at := slices.IndexFunc(panes, func(pane livePane) bool { return pane.id == h.Pane.ID })
	if at < 0 {
		return livePane{}, ErrPaneGone
	}
	return panes[at], nil
}
