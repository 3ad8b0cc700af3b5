//go:build unix

package osutil

import (
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/sys/unix"
)

// DelayStops makes Ctrl+Z wait for [KeepRunning], for the rest of the process's life. It
// is for a process that gets that key as a signal, because it does not read the terminal raw.
func DelayStops() {
	group, _ := unix.Getpgid(0)
	if session, _ := unix.Getsid(0); session == group {
		return // No shell is there to continue the process, so the system ignores the signal.
	}
	signals := make(chan os.Signal, 16)
	signal.Notify(signals, syscall.SIGTSTP, syscall.SIGCONT)
	go func() {
		for received := range signals {
			Stop(func() {
				// The person may have continued the job while the stop was waiting.
				for len(signals) > 0 {
					received = <-signals
				}
				if received == syscall.SIGTSTP {
					_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP)
					awaitContinue(signals)
				}
			})
		}
	}()
}

// awaitContinue is needed because a signal to one's own process may take effect after Kill has returned.
func awaitContinue(signals <-chan os.Signal) {
	for received := range signals {
		if received == syscall.SIGCONT {
			return
		}
	}
}
