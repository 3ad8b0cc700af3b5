// Command floor only prints a frame: the least that starting a Go program costs.
package main

import (
	"io"
	"os"
)

func main() {
	_, _ = os.Stdout.WriteString("> item 1\n  item 8\n")
	_, _ = io.Copy(io.Discard, os.Stdin)
}
