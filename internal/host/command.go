package host

import (
	"os"
	"os/exec"
	"strings"

	"github.com/parley/parley/internal/host/lasting"
	"github.com/parley/parley/internal/osutil"
)

// Command is how a host should start this binary. A project's file is shared,
// so it gets the bare name if that leads here. A warning comes with a path
// that will not last, or that would not work for the others who share the file.
func Command(project bool) (command, warning string) {
	self, err := os.Executable()
	if err != nil || strings.Contains(self, "go-build") {
		return "parley", "this binary is temporary, so the agent will look for parley on PATH; run `go install ./cmd/parley`"
	}
	onPath, err := exec.LookPath("parley")
	isOnPath := err == nil && !lasting.IsPackaged(onPath) && osutil.SameFile(onPath, self)
	switch {
	case isOnPath && project:
		return "parley", ""
	case isOnPath:
		// Unlike its target, a link on PATH survives an upgrade.
		return onPath, ""
	case project:
		return self, unshareable(self)
	}
	return self, ""
}

// CommandOfCopy is Command for a binary that came in an npm package, and is started from its lasting copy.
func CommandOfCopy(kept lasting.Copy, project bool) (command, warning string) {
	switch {
	case project && kept.IsOnPath():
		return "parley", ""
	case project:
		return kept.Path, unshareable(kept.Path)
	}
	return kept.Path, ""
}

func unshareable(path string) string {
	return "warning: the project's files get the absolute path " + path + ", which will not work for others who share them; " +
		"put this parley on PATH and run setup again, or do not commit them"
}
