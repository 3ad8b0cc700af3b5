// Package spawn starts programs that outlive parley.
package spawn

import "os/exec"

// Detached starts a command in a session of its own, with none of our streams:
// stdout may be a protocol's wire. The channel gets its outcome.
func Detached(command *exec.Cmd) (exited <-chan error, err error) {
	command.SysProcAttr = detached()
	if err := command.Start(); err != nil {
		return nil, err
	}
	outcome := make(chan error, 1)
	go func() { outcome <- command.Wait() }()
	return outcome, nil
}
