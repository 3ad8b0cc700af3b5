package host

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"
)

// queuePatience is ample for `codex queue`, which takes a fraction of a second.
const queuePatience = 20 * time.Second

var codexWaking = Waking{CanWake: canWakeCodex, Wake: wakeCodex}

// canWakeCodex is false for `codex exec` and for a subagent, whose last turn is their end.
func canWakeCodex(meta gjson.Result) bool {
	turn := meta.Get("x-codex-turn-metadata")
	return turn.Get("thread_source").Str == "user" && turn.Get("turn_trigger").Str == "user" && codexHasQueue()
}

// codexHasQueue reports whether PATH leads to a Codex with that command. An older one takes the word for a prompt, and prints its general help.
var codexHasQueue = sync.OnceValue(func() bool {
	help, err := runCodex(context.Background(), "queue", "--help")
	return err == nil && strings.Contains(help, "--thread")
})

func wakeCodex(ctx context.Context, thread, text string) error {
	output, err := runCodex(ctx, "queue", "--thread="+thread, "--message="+text)
	if err != nil {
		return fmt.Errorf("`codex queue` failed: %w: %s", err, output)
	}
	return nil
}

func runCodex(ctx context.Context, args ...string) (string, error) {
	patient, stop := context.WithTimeout(ctx, queuePatience)
	defer stop()
	command := exec.CommandContext(patient, "codex", args...)
	command.WaitDelay = time.Second
	output, err := command.CombinedOutput()
	return string(output), err
}
