package host

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Storing is what a host's entry tells parley's server about the store. It is zero if the entry says nothing.
type Storing struct {
	StateDir string
	Off      bool
	// On says that the entry has --no-store=false, which beats the settings file.
	On bool
}

// ownEntry is an entry named parley in a host's own config, as opposed to the plugin's.
type ownEntry struct {
	*serverEntry
	isShared bool // The entry is in a project's file, which the user may not have written.
}

// Storing reads the host's entries, so that a hook or the plugin's server can keep forms where the user's own
// server does. A project's entry can only turn storing off, since the host may not trust the project.
func (h Host) Storing(opts Options) Storing {
	var storing Storing
	isOff := false
	for _, entry := range slices.Backward(h.ownEntries(opts)) {
		if !entry.isShared {
			storing = entry.storing()
		}
		isOff = isOff || entry.storing().Off
	}
	storing.Off = isOff
	if storing.StateDir == "" {
		return storing
	}
	storing.StateDir = os.ExpandEnv(storing.StateDir)
	if !filepath.IsAbs(storing.StateDir) {
		// Only the host knows what such a path stands for.
		return Storing{Off: true}
	}
	return storing
}

// ownEntries lists the entries that can apply in a directory. Of the user's, the one that counts comes first.
func (h Host) ownEntries(opts Options) []ownEntry {
	if h.entries != nil {
		return h.entries(opts)
	}
	config, isConfig := h.installer.(configFile)
	if !isConfig {
		return nil
	}
	var entries []ownEntry
	for _, isShared := range []bool{false, true} {
		opts.Project = isShared
		for _, path := range config.paths(opts) {
			if _, entry, _ := readEntry(&files{}, path, config.formatFor(opts)); entry != nil {
				entries = append(entries, ownEntry{entry, isShared})
			}
		}
	}
	return entries
}

func (e *serverEntry) storing() Storing {
	storing := Storing{StateDir: e.variables["PARLEY_STATE_DIR"], Off: e.variables["PARLEY_NO_STORE"] != ""}
	for i, word := range e.commandLine {
		switch flag, value, hasValue := strings.Cut(word, "="); {
		case flag == "--no-store":
			storing.Off = value != "false"
			storing.On = !storing.Off
		case flag == "--state-dir" && hasValue:
			storing.StateDir = value
		case flag == "--state-dir" && i+1 < len(e.commandLine):
			storing.StateDir = e.commandLine[i+1]
		}
	}
	return storing
}
