//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/parley/parley/internal/packaging/npm"
	. "github.com/parley/parley/internal/testkit"
)

// afterRunning is the variable that has Node run a statement before its script.
func afterRunning(w *World, statement string) string {
	return "NODE_OPTIONS=--require " + w.Write("../before.cjs", statement)
}

// installShim installs the npm package in the project, and returns its command.
func installShim(w *World, flags ...string) string {
	w.Write("package.json", "{}")
	Launch(w.T, w.Command(program(w.T, "npm"), append([]string{"install", npm.Name}, flags...)...)).Exits(0)
	return filepath.Join(w.Project, "node_modules/.bin/parley")
}

func TestTheShimIsAsGoodAsTheBinary(t *testing.T) {
	t.Parallel()
	shim := installShim(withOnlyNode(t))
	platformPackages, _ := filepath.Glob(filepath.Join(shim, "../..", npm.Name+"-*"))
	Equal(t, len(platformPackages), 1)

	// An older Node has no execve, so there the binary is the shim's child.
	for name, statement := range map[string]string{"in place": "", "as a child": "delete process.execve;"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := withOnlyNode(t)
			w = w.With(afterRunning(w, statement))
			form := w.Write("a form.json", `{"prompt":"What name?"}`)
			keepsStreamsAndCodes(w, shim)
			keepsTheTerminal(w, shim, form)
			endsWithItsBinary(w, shim)
		})
	}
}

func keepsStreamsAndCodes(w *World, shim string) {
	check := w.Command(shim, "check")
	check.Stdin = strings.NewReader(`{"questions":[{"type":"slider"}]}`)
	refused := Launch(w.T, check)
	Equal(w.T, refused.Exits(2), "")
	Contains(w.T, refused.Err.String(), `"slider" is not a question type`)
	Lacks(w.T, refused.Err.String(), "Warning")
}

func keepsTheTerminal(w *World, shim, form string) {
	job := w.OnScreen(80, 24, w.Command("/bin/sh", "-mc", `"$0" ask "$1"; echo stopped >&2; read line; fg >/dev/null`, shim, form))
	job.Shows("What name?").Send("Ada", "\x1a").Shows("stopped")
	job.Send(Enter).Shows("What name?", "Ada").Send("!", Enter)
	Contains(w.T, job.Exits(0), `"text": "Ada!"`)

	// In plain mode, Ctrl+C is a signal to the shim and the binary alike.
	plain := w.OnScreen(80, 24, w.Command(shim, "ask", "--ui", "plain", w.Write("other.json", `{"prompt":"Which day?"}`)))
	Contains(w.T, plain.Shows("Which day?").Send("\x03").Exits(130), `"cancelled"`)
}

func endsWithItsBinary(w *World, shim string) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGKILL} {
		var codes []int
		for _, command := range []string{Binary, shim} {
			server := Launch(w.T, w.Command(command, "web", "--state-dir", w.Project))
			Until(w.T, func() bool { return strings.Contains(server.Out.String()+server.Err.String(), "http://") }, server.Err.String)
			Must(w.T, server.Cmd.Process.Signal(signal))
			Until(w.T, server.Exited, server.Err.String)
			codes = append(codes, server.Cmd.ProcessState.ExitCode())
			Until(w.T, func() bool { return w.Command("pgrep", "-f", "web --state-dir "+w.Project).Run() != nil }, func() string {
				return "the binary to end after " + signal.String()
			})
		}
		Equal(w.T, codes[1], codes[0])
	}
}

func TestTheShimSaysWhyItHasNoBinary(t *testing.T) {
	t.Parallel()
	w := withOnlyNode(t)
	shim := installShim(w, "--omit=optional")
	complaint := func(w *World) string {
		process := Launch(t, w.Command(shim, "--version"))
		process.Exits(1)
		return process.Err.String()
	}
	Contains(t, complaint(w), npm.Name+"-"+platform+", which holds the binary, is not installed", "--include=optional")
	elsewhere := w.With(afterRunning(w, `Object.defineProperty(process, "arch", { value: "s390x" });`))
	Contains(t, complaint(elsewhere), "there is no binary for linux-s390x, only for darwin-arm64, ")

	unusable := w.Write("node_modules/"+npm.Name+"-"+platform+"/bin/parley", "")
	Must(t, os.Chmod(unusable, 0o644))
	Contains(t, complaint(w), "cannot start "+unusable)
}

func TestTheShimsHintGetsNpxItsBinary(t *testing.T) {
	t.Parallel()
	w := withOnlyNode(t)
	run := func(flag string) *Process {
		return Launch(t, w.Command(program(t, "npx"), "--yes", flag, npm.Name, "--version"))
	}
	incomplete := run("--omit=optional")
	incomplete.Exits(1)
	_, hint, _ := strings.Cut(incomplete.Err.String(), "delete the folder ")
	folder, flag, _ := strings.Cut(hint, " and run npx again with ")
	Equal(t, filepath.Base(filepath.Dir(folder)), "_npx")
	Must(t, os.RemoveAll(folder))
	Contains(t, run(strings.TrimSpace(flag)).Exits(0), "parley version")
}
