//go:build !linux && !darwin

package osutil

// Stopped is false here: Windows has no Ctrl+Z, and parley is not built for other systems.
func Stopped(int) bool { return false }
