package osutil

import "golang.org/x/sys/unix"

// Stopped reports whether a process is suspended, as by Ctrl+Z.
func Stopped(pid int) bool {
	const stateStopped = 4 // This is SSTOP in sys/proc.h.
	process, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	return err == nil && process.Proc.P_stat == stateStopped
}
