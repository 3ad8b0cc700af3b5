//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

// buildRelease builds the last release from its source, and returns the binary's path.
func buildRelease(t *testing.T) string {
	binary, err := releasedBinary()
	Must(t, err)
	return binary
}

// releasedBinary builds once for all tests, in a folder that goes when they have ended.
var releasedBinary = sync.OnceValues(func() (string, error) {
	source := filepath.Join(filepath.Dir(Binary), "released")
	binary := filepath.Join(source, "parley")
	for _, command := range [][]string{
		{"../scripts/released-source", source},
		{"go", "-C", source, "build", "-trimpath", "-buildvcs=false", "-o", binary, "./cmd/parley"},
	} {
		output, err := exec.Command(command[0], command[1:]...).CombinedOutput()
		if err != nil {
			return "", fmt.Errorf("%v: %w\n%s", command, err, output)
		}
	}
	return binary, nil
})

// upgradedPi is a pi that the released binary set up, before today's binary took its place.
func upgradedPi(t *testing.T, released, script string, calls ...call) *piHost {
	// No parley is on this PATH, so the extension can only use the path that setup wrote.
	h := newPiHost(t, NewWorld(t).With("PATH=/usr/bin:/bin"), script, calling(calls...))
	binary := filepath.Join(h.Home, "parley")
	Must(t, os.Link(released, binary))
	Launch(t, h.Command(binary, "setup", "pi")).Exits(0)
	extension, err := os.ReadFile(filepath.Join(h.Home, ".pi/agent/extensions/questionnaire.ts"))
	Must(t, err)
	Contains(t, string(extension), `"binary":"`+binary+`"`)

	Must(t, os.Remove(binary))
	Must(t, os.Link(Binary, binary))
	return h
}

func TestTheReleasedPiExtensionWorksWithTodaysBinary(t *testing.T) {
	t.Parallel()
	released := buildRelease(t)
	for version, script := range map[string]string{"1.10.0": newPi, "0.73.1": oldPi} {
		t.Run(version+"/wizard, decisions and redo", func(t *testing.T) {
			t.Parallel()
			h := upgradedPi(t, released, script, ask(shipForm), call{"decisions", `{"query":"ship"}`})
			screen := opened(h.interactive("go"), "Ship it?")
			screen.Press("n", "first", "Enter", "Enter").Shows("Submitted", "Reply 2")
			results := h.model.request(2).Get(`messages.#(role=="tool")#.content`)
			Contains(t, results.Get("0").String(), "The user submitted", "Selected: yes", "Response note: first")
			Contains(t, results.Get("1").String(), "Earlier answers", "Ship it?", "Selected: yes")

			screen.Press("/questionnaire-redo", "Enter")
			opened(screen, "❯ 1 ● yes", "Your note: first").Press("Down", "Enter").Shows("Reply 3")
			redone := h.model.request(3).Get(`messages.#(role=="tool").content`).String()
			Contains(t, redone, "Selected: no")
			Lacks(t, redone, "Selected: yes")
		})
		t.Run(version+"/an attachment goes by its path", func(t *testing.T) {
			t.Parallel()
			h := upgradedPi(t, released, script, ask(`{"question":"What do you see?"}`))
			screen := opened(h.interactive("go"), "What do you see?")
			answerInStore(h.World, screenshot())
			screen.Shows("Attached: shot.png", "Reply 2")
			Equal(t, Looks(originalsNamed(t, h.model.request(2))[0]), "30x20 green/green")
			Lacks(t, toolResults(h.model.request(2)), "Image 1")
		})
		t.Run(version+"/dialogs", func(t *testing.T) {
			t.Parallel()
			h := upgradedPi(t, released, script, ask(queueForm))
			editor := h.rpc()
			editor.dialog("select", "value", "2. NATS", "Which broker?", "We replay events.")
			editor.dialog("input", "value", "deadlines", "Any risks?")
			editor.dialog("select", "value", "Submit", "Review")
			Contains(t, toolResults(h.model.request(2)), "Selected: NATS (value: nats)", "Text: deadlines")
		})
	}
}
