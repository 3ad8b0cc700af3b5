package osutil

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// OnHangUp calls gone once nothing reads the other end of a pipe or socket any more. For a regular file it never does.
// It uses kqueue, because the poll of macOS reports nothing unless it is also asked for events.
func OnHangUp(output *os.File, gone func()) {
	var wanted unix.Kevent_t
	// With EV_CLEAR an event comes when something changes, and not for as long as there is room to write.
	unix.SetKevent(&wanted, int(output.Fd()), unix.EVFILT_WRITE, unix.EV_ADD|unix.EV_CLEAR)
	go func() {
		queue, err := unix.Kqueue()
		if err != nil {
			return
		}
		defer func() { _ = unix.Close(queue) }()
		_, err = unix.Kevent(queue, []unix.Kevent_t{wanted}, nil, nil)
		events := make([]unix.Kevent_t, 1)
		for err == nil || errors.Is(err, unix.EINTR) {
			_, err = unix.Kevent(queue, nil, events, nil)
			if events[0].Flags&unix.EV_EOF != 0 {
				gone()
				return
			}
		}
	}()
}
