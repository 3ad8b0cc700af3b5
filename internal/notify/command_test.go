//go:build unix

package notify

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/parley/parley/internal/config"
	. "github.com/parley/parley/internal/testkit"
)

// logLines sets a command that keeps its input and then runs a script.
func (r *rig) logLines(script string) (lines func() []string) {
	log := filepath.Join(r.TempDir(), "log")
	r.settings.Notify.Command = []string{"sh", "-c", `cat >> "$0"; ` + script, log}
	return func() []string {
		content, _ := os.ReadFile(log)
		return linesOf(string(content))
	}
}

func TestTheCommandGetsALineForEachFormAndEvent(t *testing.T) {
	r := newRig(t)
	lines := r.logLines("")
	first := r.ask()
	r.pass(time.Second)
	second := r.ask()
	r.hears(untilSent)
	Answer(t, r.store, first.ID, "a")
	Must(t, r.store.Forget(second.ID, func() error { return nil }))
	r.hears(time.Hour)
	var want []string
	for _, event := range []string{"waiting", "ended"} {
		for _, id := range []string{first.ID, second.ID} {
			want = append(want, fmt.Sprintf(`{"event":%q,"id":%q,"project":"billing-api","agent":"Codex","link":"https://desk.example/forms/%s"}`, event, id, id))
		}
	}
	Equal(t, fmt.Sprint(lines()), fmt.Sprint(want))
}

func TestAFailingCommandIsGivenUpAndDoesNotRepeatNtfy(t *testing.T) {
	r := newRig(t)
	lines := r.logLines("echo first >&2; echo no modem >&2; exit 7")
	form := r.ask()
	r.hears(time.Hour)
	Equal(t, r.store.NotifyTrouble(), "notify.command: exit status 7 from sh (no modem).")
	Answer(t, r.store, form.ID, "a")
	r.hears(time.Hour)
	Equal(t, len(lines()), maxTries)
}

func TestACommandThatIsNotThere(t *testing.T) {
	err := runCommand(t.Context(), config.Notify{Command: []string{"no-such-notifier"}}, line{})
	Equal(t, err.Error(), "it is not on PATH, so no-such-notifier cannot be run; correct `command` under [notify]")
}

func TestACommandThatHangsIsKilledWithItsChildren(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	Must(t, syscall.Mkfifo(pipe, 0o600))
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		ended <- runCommand(ctx, config.Notify{Command: []string{"sh", "-c", `sleep 600 > "$0" & wait`, pipe}}, line{})
	}()
	// The pipe opens when the child is there, and ends when it is gone.
	fromChild, err := os.Open(pipe)
	Must(t, err)
	defer func() { _ = fromChild.Close() }()
	cancel()
	Contains(t, (<-ended).Error(), "was stopped")
	_ = fromChild.SetReadDeadline(time.Now().Add(Patience))
	_, err = io.ReadAll(fromChild)
	Must(t, err)
}
