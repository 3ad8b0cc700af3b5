//go:build e2e

package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parley/parley/internal/packaging/npm"
	. "github.com/parley/parley/internal/testkit"
)

// withOnlyNode is a world whose PATH has Node and no parley, and whose npm uses the stub registry.
func withOnlyNode(t *testing.T) *World {
	return NewWorld(t).With(stubRegistry(t)...).With("PATH=" + filepath.Dir(program(t, "node")) + ":/usr/bin:/bin")
}

// npx starts parley as the manual says to.
func npx(w *World, args ...string) *Process {
	return Launch(w.T, w.Command(program(w.T, "npx"), append([]string{"--yes", npm.Name}, args...)...))
}

// filesIn maps the path of each file under a folder to its content.
func filesIn(t *testing.T, folder string) map[string]string {
	files := map[string]string{}
	Must(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(path)
		files[path] = string(content)
		return err
	}))
	return files
}

// answerShipForm starts pi, whose model asks shipForm, and answers it. pi must have the tool once, and no skill of parley's.
func (h *piHost) answerShipForm() {
	screen := opened(h.interactive("go"), "Ship it?").Press("Down", "Enter").Shows("Reply 2")
	Equal(h.T, len(h.model.request(1).Get(`tools.#(function.name=="questionnaire")#`).Array()), 1)
	Lacks(h.T, h.model.request(1).Raw, "skills/parley")
	Equal(h.T, strings.Count(toolResults(h.model.request(2)), "Selected: no"), 1)
	Lacks(h.T, screen.Text(), "conflict", "cannot use")
	h.Inbox(0)
}

func TestNpxSetsUpEveryHostForGood(t *testing.T) {
	t.Parallel()
	w := withOnlyNode(t)
	pi := newPiHost(t, w, newPi, calling(ask(shipForm)))
	type prepared struct {
		mcpHost
		model        *model
		env, command []string
	}
	var hosts []prepared
	for _, host := range mcpHosts {
		m := host.model(t, asksAndWaits(queueForm))
		env, command := host.prepare(w, m.url)
		hosts = append(hosts, prepared{host, m, env, command})
	}
	before := filesIn(t, w.Home)

	kept := filepath.Join(w.Home, ".local/bin/parley")
	Contains(t, npx(w, "setup", "--all", "--allow").Exits(0), "Copied parley to "+kept, "is not on your PATH")
	Equal(t, npx(w, "keep-binary").Exits(0), kept+"\n")
	Must(t, os.RemoveAll(filepath.Join(w.Home, ".npm")))
	Must(t, os.RemoveAll(filepath.Join(w.Home, "node-compile-cache")))

	written := filesIn(t, w.Home)
	for path, content := range written {
		if path != kept && content != before[path] {
			Contains(t, content, "parley")
			Lacks(t, content, "_npx", "npx", "node_modules", "parley.mjs", "/bin/node", `"node"`)
		}
	}
	for _, path := range []string{".pi/agent/extensions/questionnaire.ts", ".config/opencode/plugins/parley.ts", ".claude/settings.json"} {
		Contains(t, written[filepath.Join(w.Home, path)], kept)
	}

	pi.answerShipForm()
	inbox := w.OnScreen(80, 24, w.Command(kept, "inbox"))
	for _, host := range hosts {
		Contains(t, written[filepath.Join(w.Home, host.config)], kept)
		// In a project of its own, no host's form is taken for one that was answered before.
		inbox.Shows("No form is waiting")
		agent := host.oneTurn(w.In(host.name), host.env, host.command)
		host.chooseNATS(inbox)
		host.model.hears(agent, "Selected: NATS (value: nats)")
		agent.Exits(0)
	}
}

func TestPiInstallsTheNpmPackage(t *testing.T) {
	t.Parallel()
	install := func(h *piHost) {
		Launch(h.T, h.Command(h.command[0], h.command[1], "install", "npm:"+npm.Name)).Exits(0)
	}
	t.Run("alone", func(t *testing.T) {
		t.Parallel()
		h := newPiHost(t, withOnlyNode(t), newPi, calling(ask(shipForm)))
		install(h)
		Contains(t, h.Run(0, "", "doctor"), "set up by parley's package")
		h.answerShipForm()
	})
	t.Run("with setup", func(t *testing.T) {
		t.Parallel()
		h := newPiHost(t, withOnlyNode(t), newPi, calling(ask(shipForm)))
		install(h)
		Contains(t, h.Run(0, "", "setup", "pi"), "Wrote")
		h.answerShipForm()
	})
}
