package tests

import (
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

func TestHelpAndDoctorSayAgentAndNotHost(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	for _, args := range [][]string{{"--help"}, {"setup", "--help"}, {"mcp", "--help"}, {"setup"}, {"doctor"}} {
		Lacks(t, w.Run(0, "", args...), " host", "Host", "HOST")
	}
	Contains(t, w.Run(0, "", "mcp", "--help"), "form: auto, inbox, pane, popup, browser (")
	Contains(t, w.Run(0, "", "doctor"), "Where forms can appear\n", "\nNo form can appear now")
}

func TestMessagesAboutNothingSayWhatIsMissing(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	for want, args := range map[string][]string{
		"no answers are recorded for this project yet": {"decisions"},
		"no answers are recorded yet":                  {"decisions", "--all"},
		"no decision matches":                          {"decisions", "database"},
	} {
		w.Open(args...).Shows(want).Exits(0)
	}
	id := w.Post(radioForm)
	PutFile(t, w.State("requests"), id+".jsonl", []byte(`{"version":99}`+"\n"))
	Contains(t, w.Run(0, "", "forget", id, "--yes"), "Deleted form "+id+" and its answers.")
}
