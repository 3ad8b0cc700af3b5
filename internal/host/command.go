package host

import (
	"os"
	"os/exec"
	"strings"
)

// Command is how a host should start this binary. A project's file is shared,
// so it gets the bare name if that leads here. A warning comes with a binary
// that will not last.
func Command(project bool) (command, warning string) {
	self, err := os.Executable()
	if err != nil || strings.Contains(self, "go-build") {
		return "parley", "this binary is temporary, so the host will look for parley on PATH; run `go install ./cmd/parley`"
	}
	onPath, err := exec.LookPath("parley")
	if err != nil || !sameFile(onPath, self) {
		return self, ""
	}
	if project {
		return "parley", ""
	}
	// Unlike its target, a link on PATH survives an upgrade.
	return onPath, ""
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
