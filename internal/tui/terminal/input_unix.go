//go:build unix

package terminal

import (
	"errors"
	"io"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

// forever is the patience of a wait that has no time limit.
const forever time.Duration = -1

// input reads a terminal in such a way that a read can be cancelled.
type input struct {
	file      *os.File
	cancelled atomic.Bool
	// A read waits for the terminal and for the end of this pipe, which cancel brings about.
	pipeOut, pipeIn *os.File
	awaited         []int
}

func newInput(file *os.File) (*input, error) {
	pipeOut, pipeIn, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	return &input{file: file, pipeOut: pipeOut, pipeIn: pipeIn, awaited: []int{int(file.Fd()), int(pipeOut.Fd())}}, nil
}

// Read waits for input. After cancel it gives io.EOF, and takes nothing from the terminal.
func (in *input) Read(buffer []byte) (int, error) {
	_, err := awaitReadable(forever, in.awaited...)
	switch {
	case in.cancelled.Load():
		return 0, io.EOF
	case err != nil:
		return 0, err
	}
	return in.file.Read(buffer)
}

// cancel ends the read that is under way, and all later ones.
func (in *input) cancel() {
	in.cancelled.Store(true)
	_ = in.pipeIn.Close()
}

// close follows cancel. It leaves the terminal open.
func (in *input) close() { _ = in.pipeOut.Close() }

// giveUpLine has nothing to do, because raw mode makes the terminal hand over an unfinished line.
func (*input) giveUpLine() (resume func()) { return func() {} }

// readWaiting reads input until none has come for a while.
func readWaiting(in *os.File, quiet time.Duration) (waiting []byte) {
	var buffer [1024]byte
	for {
		ready, err := awaitReadable(quiet, int(in.Fd()))
		if err != nil || !ready {
			return waiting
		}
		size, err := in.Read(buffer[:])
		if err != nil {
			return waiting
		}
		waiting = append(waiting, buffer[:size]...)
	}
}

// awaitReadable reports whether a read of one of the descriptors would return at once. It waits for that for a while.
//
// It uses select, because on macOS neither poll nor kqueue works on /dev/tty. Only a descriptor that
// is too high for select goes to poll.
func awaitReadable(patience time.Duration, descriptors ...int) (ready bool, err error) {
	wait := selectReadable
	if slices.Max(descriptors) >= unix.FD_SETSIZE {
		wait = pollReadable
	}
	for {
		ready, err = wait(patience, descriptors)
		if !errors.Is(err, unix.EINTR) {
			return ready, err
		}
	}
}

func selectReadable(patience time.Duration, descriptors []int) (bool, error) {
	var watched unix.FdSet
	for _, descriptor := range descriptors {
		watched.Set(descriptor)
	}
	var limit *unix.Timeval
	if patience != forever {
		limit = new(unix.NsecToTimeval(patience.Nanoseconds()))
	}
	count, err := unix.Select(slices.Max(descriptors)+1, &watched, nil, nil, limit)
	return count > 0, err
}

func pollReadable(patience time.Duration, descriptors []int) (bool, error) {
	var watched []unix.PollFd
	for _, descriptor := range descriptors {
		watched = append(watched, unix.PollFd{Fd: int32(descriptor), Events: unix.POLLIN})
	}
	milliseconds := -1
	if patience != forever {
		milliseconds = int(patience.Milliseconds())
	}
	count, err := unix.Poll(watched, milliseconds)
	if slices.ContainsFunc(watched, func(one unix.PollFd) bool { return one.Revents&unix.POLLNVAL != 0 }) {
		return false, unix.EBADF // To take it for ready would start a read that nothing can cancel.
	}
	return count > 0, err
}
