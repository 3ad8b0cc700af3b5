package place

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

const (
	zellijRetries = 3
	zellijPause   = 250 * time.Millisecond
)

// zellij can only act on the pane that has the focus, so a form waits until that is the asker's.
type zellij struct{}

// runZellij tries again, because zellij now and then fails a command that works a moment later.
func runZellij(args ...string) (out string, err error) {
	out, err = output("zellij", args...)
	for range zellijRetries {
		if err != nil {
			time.Sleep(zellijPause)
			out, err = output("zellij", args...)
		}
	}
	return out, err
}

func (zellij) name() string { return "zellij" }

func (zellij) asker() string {
	return os.Getenv("ZELLIJ_SESSION_NAME") + " " + os.Getenv("ZELLIJ_PANE_ID")
}

// showsPane cannot tell another tab from another pane, so it claims nothing is hidden.
func (zellij) showsPane() bool { return true }

// checkZellijFocus fails unless every client has the focus in this process's pane.
func checkZellijFocus() error {
	table, err := runZellij("action", "list-clients")
	if err != nil {
		return err
	}
	clients := strings.Split(table, "\n")[1:]
	own := os.Getenv("ZELLIJ_PANE_ID")
	isElsewhere := func(client string) bool { return !slices.Contains(strings.Fields(client), "terminal_"+own) }
	switch {
	case len(clients) == 0:
		return errors.New("no client is attached")
	case own != "" && slices.ContainsFunc(clients, isElsewhere):
		return fmt.Errorf("%w, the person is in another pane", errNotNow)
	}
	return nil
}

// openPane takes half of the asker's pane. The new pane then fits itself.
func (z zellij) openPane(program []string, _ Measure) (<-chan error, error) {
	return nil, z.run("--direction down", append(program, "--under", underZellij))
}

func (z zellij) openPopup(program []string, _ Measure) (<-chan error, error) {
	return nil, z.run("--floating --x 0 --y 34% --width 100% --height 66%", program)
}

func (zellij) run(where string, program []string) error {
	err := checkZellijFocus()
	if err == nil {
		_, err = runZellij(append(strings.Fields("run --close-on-exit --name parley "+where+" --"), program...)...)
	}
	return err
}

// fitZellijPane moves this pane's upper border in zellij's own steps, until it is
// at the smallest that holds a form. size gives the pane's columns and rows.
func fitZellijPane(limit int, size func() (width, height int), rows Measure) {
	if checkZellijFocus() != nil {
		return
	}
	width, height := size()
	if width < minPaneWidth || limit < rows(width, minPaneRows) {
		_, _ = runZellij("action", "toggle-pane-embed-or-floating")
		return
	}
	want := rows(width, limit)
	for moved := true; moved && height > want; {
		height, moved = resizeZellijPane("decrease", size)
	}
	for moved := true; moved && height < want; {
		height, moved = resizeZellijPane("increase", size)
	}
}

// resizeZellijPane waits for the step to show, since zellij's command returns before that.
func resizeZellijPane(direction string, size func() (width, height int)) (height int, moved bool) {
	_, before := size()
	_, err := runZellij("action", "resize", direction, "up")
	deadline := time.Now().Add(2 * zellijPause)
	for err == nil && time.Now().Before(deadline) {
		if _, height := size(); height != before {
			return height, true
		}
		time.Sleep(openPoll)
	}
	return before, false
}
