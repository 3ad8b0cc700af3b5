//go:build e2e

package e2e

import (
	"encoding/json"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	. "github.com/parley/parley/internal/testkit"
)

const fullForm = `{"title":"TITLE","description":"INTRO","questions":[
	{"id":"a","prompt":"Which one?","context":"CONTEXT","body":"BODY","recommendation":"ADVICE","caveats":"RISK","default":"x",
	 "options":[{"value":"x","label":"Same","description":"ABOUT","details":"MORE","preview":"CODE","note":"PRESENTER"},{"value":"y","label":"Same"}]},
	{"id":"b","type":"checkbox","prompt":"Which ones?","options":["ant","bee"]},
	{"id":"c","prompt":"Why?"},
	{"id":"d","prompt":"More?","required":false}]}`

// client plays an editor at the other end of a host's RPC.
type client struct {
	*Process
	in   io.Writer
	read int // how many lines of output have been read
}

func newClient(w *World, command ...string) *client {
	process := w.Command(command[0], command[1:]...)
	in, err := process.StdinPipe()
	Must(w.T, err)
	return &client{Process: Launch(w.T, process), in: in}
}

func (c *client) send(message object) { Must(c.T, json.NewEncoder(c.in).Encode(message)) }

// next waits for the next message of a kind, and skips the messages before it.
func (c *client) next(kind string) (found gjson.Result) {
	c.T.Helper()
	Until(c.T, func() bool {
		lines := strings.Split(c.Out.String(), "\n")
		for c.read < len(lines)-1 && found.Get("type").Str != kind {
			found = gjson.Parse(lines[c.read])
			c.read++
		}
		return found.Get("type").Str == kind
	}, func() string { return kind + " in:\n" + c.Out.String() + c.Err.String() })
	return found
}

// dialog checks the next dialog's method and text, and replies with one field.
func (c *client) dialog(method, field string, reply any, parts ...string) {
	c.T.Helper()
	request := c.next("extension_ui_request")
	Contains(c.T, request.Raw, append(parts, `"method":"`+method+`"`)...)
	c.send(object{"type": "extension_ui_response", "id": request.Get("id").Str, field: reply})
}

func (h *piHost) rpc() *client {
	c := newClient(h.World, append(h.command, "--mode", "rpc")...)
	c.send(object{"type": "prompt", "message": "go"})
	return c
}

func TestPiDialogs(t *testing.T) {
	t.Parallel()
	inEachPi(t, []call{ask(fullForm)}, func(t *testing.T, h *piHost) {
		c := h.rpc()
		c.dialog("select", "value", "Same", "TITLE", "INTRO", "CONTEXT", "BODY", "ADVICE", "RISK", "ABOUT", "MORE", "CODE", "PRESENTER", "[default]")
		c.dialog("select", "value", "Add a note...", "not one of the rows")
		c.dialog("select", "value", "2. Same")
		c.dialog("input", "value", "mine")
		c.dialog("select", "value", "2. Same; your note: mine")
		c.dialog("select", "value", "Done", "1. [ ] ant")
		c.dialog("select", "value", "2. [ ] bee", "Nothing is chosen")
		c.dialog("select", "value", "[ ] Other...", "2. [x] bee")
		c.dialog("input", "value", "wasp")
		c.dialog("select", "value", "Done")
		c.dialog("input", "value", " ", "Why?")
		c.dialog("input", "value", "because", "needs an answer")
		c.dialog("input", "value", "", "More?")
		c.dialog("select", "value", "Submit", "Review", "Other: wasp")
		Contains(t, toolResults(h.model.request(2)), "Same (value: y)\n     Response note: mine", "value: bee", "Other: wasp", "Text: because", "More?\n   Skipped")
	})
}

func TestPiDialogCancelAndAbort(t *testing.T) {
	t.Parallel()
	inEachPi(t, []call{ask(fullForm), ask(shipForm)}, func(t *testing.T, h *piHost) {
		c := h.rpc()
		c.dialog("select", "value", "Other...")
		c.dialog("input", "cancelled", true)
		Contains(t, c.next("tool_execution_end").Raw, "The user cancelled")
		c.next("extension_ui_request")
		c.send(object{"type": "abort"})
		Contains(t, c.next("tool_execution_end").Raw, `"reason":"aborted"`)
	})
}

// Selesai cannot be installed from the registry, so a fake host loads the file that setup writes.
func fakeSelesai(t *testing.T, env ...string) *client {
	w := NewWorld(t).With(env...)
	w.Run(0, "", "setup", "selesai")
	host, _ := filepath.Abs("testdata/selesai.mjs")
	return newClient(w, program(t, "node"), host, filepath.Join(w.Home, ".selesai/agent/extensions/questionnaire.ts"),
		`{"prompt":"Which ones?","type":"checkbox","options":["ant","bee"],"default":["ant"]}`)
}

func TestSelesaiMultiselect(t *testing.T) {
	t.Parallel()
	c := fakeSelesai(t)
	Contains(t, c.next("tool").Raw, `"keepParameterDescriptions":true`)
	c.dialog("multiselect", "values", []string{}, "1. ant [default]")
	c.dialog("multiselect", "values", []string{"2. bee", "moth"}, "needs an answer")
	c.dialog("multiselect", "values", []string{"2. bee", "Keep what is marked"}, "not one of the rows")
	c.dialog("multiselect", "values", []string{"Other...", "2. bee", "Add a note..."}, "do not go together")
	c.dialog("input", "value", "wasp")
	c.dialog("select", "value", "1. ant")
	c.dialog("input", "value", "too small")
	Contains(t, c.next("result").Get("content.0.text").Str, "Selected: bee", "Other: wasp", "Not chosen: ant (value: ant)\n     Response note: too small")

	c = fakeSelesai(t, "PARLEY_NO_MULTISELECT=1")
	c.dialog("select", "value", "Done", "1. [x] ant")
	Contains(t, c.next("result").Raw, "Selected: ant")
}
