package osutil

import (
	"os/exec"
	"strings"
)

// CanStart reports whether a name on PATH, or a path, is a program.
func CanStart(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// ShellQuoted is a text as one word of a POSIX shell's command line.
func ShellQuoted(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
