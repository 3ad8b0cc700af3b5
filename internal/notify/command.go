package notify

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/text/safe"
)

const (
	commandPatience = 20 * time.Second
	// streamPatience is how long a child that the command has left running may hold its stderr.
	streamPatience = 200 * time.Millisecond
)

// runCommand hands the person's command one line. It runs in the home folder, wherever parley was started.
func runCommand(ctx context.Context, settings config.Notify, told line) error {
	ctx, cancel := context.WithTimeout(ctx, commandPatience)
	defer cancel()
	input, err := safe.JSON(told, "")
	if err != nil {
		return err
	}
	home, _ := os.UserHomeDir()
	program := settings.Command[0]
	var complaint osutil.Tail
	command := exec.CommandContext(ctx, osutil.WithoutTilde(program, home), settings.Command[1:]...)
	command.Dir = home
	command.Stdin = bytes.NewReader(input)
	command.Stderr = &complaint
	command.WaitDelay = streamPatience
	osutil.CancelWithChildren(command)
	err = command.Run()
	switch {
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return nil
	case command.Process == nil:
		return fmt.Errorf("%s, so %s cannot be run; correct `command` under [notify]", osutil.Cause(err), program)
	case ctx.Err() != nil:
		return fmt.Errorf("no end within %v, so %s was stopped", commandPatience, program)
	case lastLine(complaint) == "":
		return fmt.Errorf("%w from %s", err, program)
	}
	return fmt.Errorf("%w from %s (%s)", err, program, quote(lastLine(complaint), settings))
}

func lastLine(written []byte) string {
	text := strings.TrimSpace(string(written))
	return text[strings.LastIndexByte(text, '\n')+1:]
}
