// Package osutil holds small helpers for files, processes and the clock.
package osutil

import "os"

// OverSSH reports whether this process runs in an SSH session, where the
// person does not see this machine's desktop.
func OverSSH() bool {
	return os.Getenv("SSH_CONNECTION")+os.Getenv("SSH_CLIENT")+os.Getenv("SSH_TTY") != ""
}
