//go:build unix && !darwin

package osutil

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// OnHangUp calls gone once nothing reads the other end of a pipe or socket any more. For a regular file it never does.
func OnHangUp(output *os.File, gone func()) {
	// A hang-up is reported whatever events are asked for.
	watched := []unix.PollFd{{Fd: int32(output.Fd())}}
	go func() {
		for {
			_, err := unix.Poll(watched, -1)
			if errors.Is(err, unix.EINTR) {
				continue
			}
			if watched[0].Revents&(unix.POLLHUP|unix.POLLERR) != 0 {
				gone()
			}
			return
		}
	}()
}
