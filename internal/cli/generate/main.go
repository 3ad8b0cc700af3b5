// Command generate writes the man pages and shell completions of a release
// into the directory it is given. It is apart so that the binary carries no man renderer.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/spf13/cobra/doc"

	"github.com/parley/parley/internal/cli"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate DIRECTORY")
	}
	man, completions := filepath.Join(os.Args[1], "man"), filepath.Join(os.Args[1], "completions")
	root := cli.Commands()
	root.DisableAutoGenTag = true
	if err := errors.Join(
		os.MkdirAll(man, 0o755),
		os.MkdirAll(completions, 0o755),
		doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "parley", Manual: "parley manual"}, man),
		root.GenBashCompletionFileV2(filepath.Join(completions, "parley.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_parley")),
		root.GenFishCompletionFile(filepath.Join(completions, "parley.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(completions, "parley.ps1")),
	); err != nil {
		log.Fatal(err)
	}
}
