//go:build unix

package tests

import (
	"flag"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	. "github.com/parley/parley/internal/testkit"
	"github.com/parley/parley/internal/testkit/film"
)

var update = flag.Bool("update", false, "rewrite the recording in docs")

// The README's recording is made from the real program, so this fails when the two differ.
func TestTheRecordingIsCurrent(t *testing.T) {
	t.Parallel()
	const path = "../docs/wizard.svg"
	form, err := os.ReadFile("testdata/recording.json")
	Must(t, err)
	w := NewWorld(t)
	s := w.OnScreen(100, 20, w.ToTerminal(Binary, "ask", w.Write("form.json", string(form)), "--format", "text"))

	var recording film.Film
	// shoot types keys, and films the screen once parley has drawn all of the frame that holds a text.
	shoot := func(keys, text, caption string, stay time.Duration) {
		s.Send(keys).Shows(text)
		Until(t, func() bool { return !isInsideFrame(s.Raw.String()) }, s.Text)
		s.Inspect(func(e *vt.Emulator) { recording.Add(e, caption, stay) })
	}
	shoot("", "12 GB", "The agent sends a form.", 2500*time.Millisecond)
	shoot(Down, "js.Publish", "Each option can show a table, code or a picture.", 2500*time.Millisecond)
	const note = "n adds a note in your own words."
	shoot(" n", "Your note", note, 700*time.Millisecond)
	shoot("Turn", "Turn", note, 250*time.Millisecond)
	shoot(" JetStream", "Turn JetStream", note, 250*time.Millisecond)
	shoot(" on", "JetStream on", note, 1200*time.Millisecond)
	const tick = "Digits or Space tick several options."
	shoot(Enter+Enter, "Shadow traffic", tick, 1000*time.Millisecond)
	shoot("1", "[✓] Shadow", tick, 600*time.Millisecond)
	shoot("3", "[✓] Failover", tick, 1200*time.Millisecond)
	shoot(Enter, "[ Submit ]", "You review, and submit.", 2500*time.Millisecond)
	s.Send(Enter).Exits(0)
	shoot("", "(value: Failover drill)", "The agent gets one exact result.", 4000*time.Millisecond)

	if *update {
		Must(t, os.WriteFile(path, []byte(recording.SVG()), 0o644))
	}
	kept, err := os.ReadFile(path)
	Must(t, err)
	if string(kept) != recording.SVG() {
		t.Errorf("%s is stale; run scripts/pictures", path)
	}
}

// isInsideFrame reports whether a terminal's output stops in the middle of a frame.
func isInsideFrame(output string) bool {
	return strings.LastIndex(output, ansi.SetModeSynchronizedOutput) > strings.LastIndex(output, ansi.ResetModeSynchronizedOutput)
}
