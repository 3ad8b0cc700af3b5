package mcp_test

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/door/mcp"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/store/live"

	. "github.com/parley/parley/internal/testkit"
)

// oldHost speaks the older protocol line by line, so that no client library mends what it sends.
type oldHost struct {
	t     *testing.T
	store *store.Store
	in    io.WriteCloser
	out   *bufio.Reader
}

func startOldHost(t *testing.T) oldHost {
	for _, name := range []string{"TMUX", "ZELLIJ", "BROWSER", "DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME"} {
		t.Setenv(name, "")
	}
	t.Setenv("SSH_TTY", "so that no browser opens")
	st := NewStore(t)
	forms, err := broker.New(broker.Options{StateDir: st.Dir})
	Must(t, err)
	requests, in := io.Pipe()
	out, replies := io.Pipe()
	served := make(chan error)
	go func() {
		served <- mcp.Serve(t.Context(), requests, replies, mcp.Options{Broker: forms, UI: place.Auto, WorkingDirectory: func() string { return st.Dir }})
	}()
	t.Cleanup(func() {
		_ = in.Close()
		go func() { _, _ = io.Copy(io.Discard, out) }()
		Must(t, <-served)
		_ = out.Close()
		forms.Close()
	})
	h := oldHost{t, st, in, bufio.NewReader(out)}
	h.exchange("\ufeff" + `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{"elicitation":{}},` +
		`"clientInfo":{"name":"test","version":"1"}}}` + "\r")
	h.send(`{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	return h
}

func (h oldHost) send(line string) {
	_, err := io.WriteString(h.in, line+"\n")
	Must(h.t, err)
}

func (h oldHost) exchange(line string) string {
	h.send(line)
	reply, err := h.out.ReadString('\n')
	Must(h.t, err)
	return reply
}

func (h oldHost) call(id int, arguments string) string {
	return h.exchange(fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"questionnaire","arguments":%s}}`, id, arguments))
}

func accepting(dialog, content string) string {
	return `{"jsonrpc":"2.0","id":` + gjson.Get(dialog, "id").Raw + `,"result":{"action":"accept","content":` + content + `}}`
}

func TestABadLineGetsAnErrorAndTheServerGoesOn(t *testing.T) {
	h := startOldHost(t)
	padding := strings.Repeat("x", 4*form.MaxBytes)
	for _, c := range []struct{ line, want string }{
		{"Debugger attached.", "null -32700"},
		{`{"jsonrpc":"2.0","id":7,"method":`, "7 -32700"},
		{`{"id":"a"}`, `"a" -32600`},
		{"[]", "null -32600"},
		{"[42]", "null -32600"},
		{`{"jsonrpc":"2.0","id":8,"method":"ping","params":{"x":"` + padding + `"}}`, "8 -32600"},
		{`{"method":"ping","params":{"id":1,"x":"` + padding + `"},"jsonrpc":"2.0","id":9}`, "9 -32600"},
	} {
		reply := gjson.Parse(h.exchange(c.line))
		Equal(t, reply.Get("id").Raw+" "+reply.Get("error.code").Raw, c.want)
		Contains(t, h.exchange("\n"+`{"jsonrpc":"2.0","id":2,"method":"ping"}`), `"id":2,"result"`)
	}
	Contains(t, h.exchange(`[{"jsonrpc":"2.0","id":3,"method":"ping"}]`), `[{"jsonrpc":"2.0","id":3,"result"`)
}

func TestADialogsReplyIsTakenAsItCame(t *testing.T) {
	h := startOldHost(t)
	dialog := h.call(2, `{"questions":[{"prompt":"DB?","options":["pg"]},{"prompt":"Port?"},{"prompt":"Any?","type":"checkbox","options":["c"]}]}`)
	result := h.exchange(accepting(dialog, `{"q001":"","q001_other":"mine","q001_remark":null,"q002":8080,"q003_001":"true","q003_none":null}`))
	Contains(t, result, "Other: mine", "Text: 8080", "Selected: c")
}

func TestADialogsReplyOutlastsItsCall(t *testing.T) {
	h := startOldHost(t)
	dialog := h.call(2, nameForm)
	Contains(t, h.exchange(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":2}}`), `"id":2,"error"`)
	h.send(accepting(dialog, `{"q001":"Ada"}`))
	Contains(t, h.call(3, nameForm), "Text: Ada")
}

func TestAFurtherDialogsReplyOutlastsItsCall(t *testing.T) {
	const chain = `{"questions":[{"id":"a","prompt":"Name?"},{"id":"b","prompt":"Age?","type":"number","showIf":{"question":"a"}},` +
		`{"prompt":"Why?","required":false,"showIf":{"question":"b"}}]}`
	h := startOldHost(t)
	further := h.exchange(accepting(h.call(2, chain), `{"q001":"Ada"}`))
	Contains(t, h.exchange(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":2}}`), `"id":2,"error"`)
	h.send(accepting(further, `{"q002":"36"}`))
	whole := h.call(3, chain)
	Contains(t, whole, "Blank keeps: Ada", "Blank keeps: 36", "3. Why?")
	Contains(t, h.exchange(accepting(whole, `{"q003":"so"}`)), "Text: Ada", "Number: 36", "Text: so")
}

func TestADialogsReplyToAFormThatHasEndedIsKeptFromTheModel(t *testing.T) {
	h := startOldHost(t)
	dialog := h.call(2, nameForm)
	request, err := h.store.Request(h.store.Waiting()[0].ID)
	Must(t, err)
	Answer(t, h.store, request.ID, "Bob")
	result := h.exchange(accepting(dialog, `{"q001":"my own words"}`))
	Contains(t, result, "Text: Bob", "parley show "+request.ID)
	Lacks(t, result, "my own words")
	Contains(t, live.UnsentOf(h.store, request).Body(), "my own words")
}

func TestADialogsReplyIsStoredThoughTheHostGoesAtOnce(t *testing.T) {
	h := startOldHost(t)
	dialog := h.call(2, nameForm)
	id := h.store.Waiting()[0].ID
	h.send(accepting(dialog, `{"q001":"Ada"}`))
	Must(t, h.in.Close())
	Until(t, func() bool { return h.store.HasResult(id) }, func() string { return "the result" })
}

func TestADialogShowsANoteFromTheDraftAndKeepsWhatItCannotSend(t *testing.T) {
	h := startOldHost(t)
	request := Keep(t, h.store, nameForm)
	_, err := h.store.Edit(request, func(s *sheet.Sheet) error {
		_, err := s.Do(sheet.Action{Op: sheet.Write, Slot: sheet.Slot{Kind: sheet.Message}, Text: "a rant"})
		return err
	})
	Must(t, err)
	ticket := `{"ticket":"` + request.ID + `.1"}`
	dialog := h.call(2, ticket)
	Contains(t, gjson.Get(dialog, "params.message").Str, "a rant")
	tooLong := strings.Repeat("x", form.MaxAnswerBytes+1)
	Contains(t, h.exchange(accepting(dialog, `{"q001":"`+tooLong+`"}`)), "not complete")
	result := h.exchange(accepting(h.call(3, ticket), `{"q001":"Ada","without_note":true}`))
	Contains(t, result, "Text: Ada")
	Lacks(t, result, "a rant")
	Equal(t, live.UnsentOf(h.store, request).Body(), "1. What name?\n"+tooLong+"\n\nYour note on the form\na rant")
}
