package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	. "github.com/parley/parley/internal/testkit"
)

// These tests have several processes use one file at once, which Windows allows only in turns.

func TestEveryEditIsSavedWhileAnotherTabReads(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	form := "/api/forms/" + w.Post(textForm)
	_, link := w.Web()
	writer := visit(t, link)
	write := func(number int) {
		writer.request(200, "POST", form+"/actions", fmt.Sprintf(`{"op":"write","kind":"text","text":"%d"}`, number))
	}
	const edits = 200
	write(1)
	done := make(chan struct{})
	var reading sync.WaitGroup
	defer reading.Wait()
	defer close(done)
	reading.Go(func() {
		t.Run("the other tab", func(t *testing.T) {
			reader := visit(t, link)
			for newest := int64(1); newest < edits && !isClosed(done); {
				_, state := reader.request(200, "GET", form+"/state", "")
				shown := gjson.Get(state, "entries.0.text").Int()
				if shown < newest {
					t.Fatalf("after edit %d it was sent %s", newest, state)
				}
				newest = shown
			}
		})
	})
	for number := 2; number <= edits; number++ {
		write(number)
	}
	w.Drafted(fmt.Sprintf(`"%d"`, edits))
}

func isClosed(channel <-chan struct{}) bool {
	select {
	case <-channel:
		return true
	default:
		return false
	}
}

func TestAFormIsForgottenWhileItsCallerWaits(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(textForm)
	w.Run(0, `{"name":"Ada"}`, "answer", id)
	// A caller has this file open for as long as it holds the form.
	held, err := os.Open(w.State("locks", id+".caller"))
	Must(t, err)
	defer func() { _ = held.Close() }()
	w.Run(0, "", "forget", id, "--yes")
	Lacks(t, w.Stored(), "Ada", "What name?")
}

func TestSetupWritesAHookForThePathOfThisBinary(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Run(0, "", "setup", "claude")
	settings := filepath.Join(w.Home, ".claude", "settings.json")
	installed := contentAt(t, settings)
	command := gjson.Get(installed, "hooks.PermissionRequest.0.hooks.0.command").Str
	// Claude Code gives a hook to a POSIX shell on Windows too, where a backslash or a space needs the quotes.
	if command != Binary+" hook claude || true" || filepath.Separator != '/' {
		Equal(t, command, "'"+Binary+"' hook claude || true")
	}
	Equal(t, gjson.Get(contentAt(t, filepath.Join(w.Home, ".claude.json")), "mcpServers.parley.command").Str, Binary)
	w.Run(0, "", "setup", "claude")
	Equal(t, contentAt(t, settings), installed)
	w.Run(0, "", "setup", "claude", "--remove")
	left, _ := os.ReadFile(settings)
	Lacks(t, string(left), "parley")
}
