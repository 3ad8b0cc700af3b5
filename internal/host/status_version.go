package host

import (
	"fmt"
	"os/exec"

	"github.com/parley/parley/internal/host/lasting"
	"github.com/parley/parley/internal/osutil"
)

// Behind says that the host starts an older parley than newest, and how to mend that. Otherwise it is "".
// An upgrade by npm has this effect, because it leaves the lasting copy as it was.
func (s Status) Behind(newest lasting.Program) string {
	if s.inForce == nil {
		return ""
	}
	started, err := exec.LookPath(s.inForce.command)
	if err != nil || osutil.SameFile(started, newest.Path) {
		return ""
	}
	version := lasting.VersionOf(started)
	if !lasting.IsOlder(version, newest.Version) {
		return ""
	}
	return fmt.Sprintf("set up to start %s, which is version %s, but there is %s; %s",
		started, version, newest.Version, s.runSetupOf(newest.Path, s.inForce))
}
