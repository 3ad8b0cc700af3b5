package host

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/parley/parley/internal/host/lasting"
)

// justFetchedVariable is set by plugin/launch.sh if the binary was missing when the host started its servers.
const justFetchedVariable = "PARLEY_JUST_FETCHED"

// launch is what plugin/launch.sh would find on this machine, without fetching anything.
type launch struct {
	starts   bool
	namesake string // This is another program called parley, which the launcher passes over.
}

func (h Host) pluginLaunch(opts Options) launch {
	if h.plugin.holdsBinary {
		return launch{starts: true}
	}
	candidates := programsCalledParley(opts)
	if chosen := os.Getenv("PARLEY_BIN"); chosen != "" {
		candidates = startable(chosen)
	}
	var found launch
	for _, candidate := range candidates {
		if !lasting.IsNamesake(candidate) {
			found.starts = true
			break
		}
		found.namesake = candidate
	}
	return found
}

// programsCalledParley are in the launcher's order. A relative folder on PATH would lead into the project, and is left out.
func programsCalledParley(opts Options) []string {
	var found []string
	for _, folder := range append(filepath.SplitList(os.Getenv("PATH")), filepath.Join(opts.Home, ".local", "bin")) {
		if filepath.IsAbs(folder) {
			found = append(found, startable(filepath.Join(folder, "parley"))...)
		}
	}
	return found
}

// startable is the program's path, or nothing if it cannot be started.
func startable(program string) []string {
	path, err := exec.LookPath(program)
	if err != nil {
		return nil
	}
	return []string{path}
}

// namesakeBehind is the path of the program that an entry's command starts, if that only shares parley's name.
// Otherwise it is "". An entry may come from a stranger's project, so only the user's own programs are examined.
func namesakeBehind(command string, opts Options) string {
	path, err := exec.LookPath(command)
	if err == nil && slices.Contains(programsCalledParley(opts), path) && lasting.IsNamesake(path) {
		return path
	}
	return ""
}
