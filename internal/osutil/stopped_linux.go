package osutil

import (
	"bytes"
	"fmt"
	"os"
)

// Stopped reports whether a process is suspended, as by Ctrl+Z.
func Stopped(pid int) bool {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	// The state follows the program's name, which is in brackets and may hold any character.
	afterName := stat[bytes.LastIndexByte(stat, ')')+1:]
	return bytes.HasPrefix(afterName, []byte(" T"))
}
