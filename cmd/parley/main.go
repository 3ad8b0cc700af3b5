// Command parley asks a person several structured questions at once, for an
// AI coding agent or a script.
package main

import (
	"os"

	"github.com/parley/parley/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
