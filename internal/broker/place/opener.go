package place

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/parley/parley/internal/osutil"
)

// failureWait is how long an opener may take to fail. One that runs longer is the browser itself.
const failureWait = 500 * time.Millisecond

// BrowserOpeners lists the commands that could open a link here, or says why there is none.
func BrowserOpeners() ([][]string, error) {
	if osutil.OverSSH() {
		return nil, errors.New("no browser is opened over SSH")
	}
	candidates := candidateOpeners()
	if candidates == nil {
		return nil, errors.New("there is no display for a browser")
	}
	var found [][]string
	for _, command := range candidates {
		if len(command) == 0 || found != nil && found[len(found)-1][0] == command[0] {
			continue
		}
		if _, err := exec.LookPath(command[0]); err == nil {
			found = append(found, command)
		}
	}
	if found == nil {
		return nil, errors.New("no program was found to open a browser")
	}
	return found, nil
}

func candidateOpeners() [][]string {
	switch {
	case os.Getenv("BROWSER") != "":
		var candidates [][]string
		for entry := range strings.SplitSeq(os.Getenv("BROWSER"), string(os.PathListSeparator)) {
			// An entry with a space is either a path or a command with arguments.
			candidates = append(candidates, []string{entry}, strings.Fields(entry))
		}
		return candidates
	case runtime.GOOS == "darwin":
		return [][]string{{"open"}}
	case runtime.GOOS == "windows":
		return [][]string{{"rundll32", "url.dll,FileProtocolHandler"}}
	case os.Getenv("WSL_DISTRO_NAME") != "":
		return [][]string{{"wslview"}, {"rundll32.exe", "url.dll,FileProtocolHandler"}}
	case os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != "":
		return [][]string{{"xdg-open"}}
	}
	return nil
}

// OpenBrowser tries each opener in turn. Its error never holds the link.
func OpenBrowser(link string) error {
	openers, err := BrowserOpeners()
	for _, command := range openers {
		err = runOpener(command, link)
		if err == nil {
			return nil
		}
		err = fmt.Errorf("%s opened no browser: %w", command[0], err)
	}
	return err
}

// runOpener puts the link in place of %s in the command's arguments, or else after them.
func runOpener(command []string, link string) error {
	var args []string
	for _, arg := range command[1:] {
		args = append(args, strings.ReplaceAll(arg, "%s", link))
	}
	if slices.Equal(args, command[1:]) {
		args = append(args, link)
	}
	exited, err := osutil.StartDetached(exec.Command(command[0], args...))
	if err != nil {
		return err
	}
	select {
	case err = <-exited:
		return err
	case <-time.After(failureWait):
		return nil
	}
}

// Forwarding is what to run to reach a port from the other end of an SSH session. It is empty outside one.
func Forwarding(port int) string {
	if !osutil.OverSSH() {
		return ""
	}
	host, _ := os.Hostname()
	if connection := strings.Fields(os.Getenv("SSH_CONNECTION")); len(connection) == 4 {
		host = connection[2]
		if connection[3] != "22" {
			host += " -p " + connection[3]
		}
	}
	if me, err := user.Current(); err == nil {
		host = me.Username + "@" + host
	}
	return fmt.Sprintf("on your own machine, first run: ssh -L %d:127.0.0.1:%d -N %s", port, port, host)
}
