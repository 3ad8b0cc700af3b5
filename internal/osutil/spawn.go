package osutil

import "os/exec"

// StartDetached starts a command in a session of its own. The command gets none of
// our streams, because stdout may carry a protocol. The channel receives its outcome.
func StartDetached(command *exec.Cmd) (exited <-chan error, err error) {
	command.SysProcAttr = detached()
	if err := command.Start(); err != nil {
		return nil, err
	}
	outcome := make(chan error, 1)
	go func() { outcome <- command.Wait() }()
	return outcome, nil
}
