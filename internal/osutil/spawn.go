package osutil

import "os/exec"

// StartDetached starts a command in a session of its own, with none of our streams:
// stdout may be a protocol's wire. The channel gets its outcome.
func StartDetached(command *exec.Cmd) (exited <-chan error, err error) {
	command.SysProcAttr = detached()
	if err := command.Start(); err != nil {
		return nil, err
	}
	outcome := make(chan error, 1)
	go func() { outcome <- command.Wait() }()
	return outcome, nil
}
