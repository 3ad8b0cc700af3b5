package testkit

import (
	"os"
	"path/filepath"
	"time"

	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/surface"
)

// Advance moves the clock of every parley in this world forward. That is the
// clock by which parley judges how quickly a person reacted; timers are not moved.
func (w *World) Advance(span time.Duration) {
	path := filepath.Join(w.Home, ".test-clock")
	written, _ := os.ReadFile(path)
	ahead, _ := time.ParseDuration(string(written))
	Must(w.T, osutil.WriteAtomically(path, []byte((ahead+span).String()), 0o600))
}

// KeepQuiet lets the time pass for which a guarded form ignores keys. Call it
// once the form is on screen.
func (w *World) KeepQuiet() { w.Advance(surface.QuietTime) }

// KeepQuiet is [World.KeepQuiet] for the world of this server.
func (m *Tmux) KeepQuiet() *Tmux {
	m.world.KeepQuiet()
	return m
}
