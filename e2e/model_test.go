//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	. "github.com/parley/parley/internal/testkit"
)

type object = map[string]any

// call is a tool call that the mock model makes.
type call struct{ name, arguments string }

// model is a mock model on loopback. It records what it is sent, and makes the
// calls that decide gives it; with none it says "Reply N".
type model struct {
	t      testing.TB
	url    string
	decide func(number int, request gjson.Result) []call

	mutex    sync.Mutex
	requests []gjson.Result
}

func newModel(t testing.TB, decide func(number int, request gjson.Result) []call) *model {
	m := &model{t: t, decide: decide}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

// calling makes the calls in reply to the first request.
func calling(calls ...call) func(int, gjson.Result) []call {
	return func(number int, _ gjson.Result) []call {
		if number == 1 {
			return calls
		}
		return nil
	}
}

func (m *model) sent() []gjson.Result {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return slices.Clone(m.requests)
}

// request waits for a request, counted from 1.
func (m *model) request(number int) gjson.Result {
	m.t.Helper()
	Until(m.t, func() bool { return len(m.sent()) >= number }, func() string { return fmt.Sprint("request ", number) })
	return m.sent()[number-1]
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	request := gjson.ParseBytes(body)
	m.mutex.Lock()
	m.requests = append(m.requests, request)
	number := len(m.requests)
	m.mutex.Unlock()
	w.Header().Set("Content-Type", "text/event-stream")
	chatCompletions(w, number, m.decide(number, request))
}

func stream(w io.Writer, event object) {
	if kind, named := event["type"]; named {
		_, _ = fmt.Fprintf(w, "event: %s\n", kind)
	}
	data, _ := json.Marshal(event)
	_, _ = fmt.Fprintf(w, "data: %s\n\n", data)
}

func chatCompletions(w io.Writer, number int, calls []call) {
	delta, finish := object{"role": "assistant", "content": fmt.Sprint("Reply ", number)}, "stop"
	var made []object
	for i, c := range calls {
		made = append(made, object{"index": i, "id": fmt.Sprintf("call_%d_%d", number, i), "type": "function",
			"function": object{"name": c.name, "arguments": c.arguments}})
		delta["tool_calls"], finish = made, "tool_calls"
	}
	stream(w, object{"id": "c", "choices": []object{{"index": 0, "delta": delta}}})
	stream(w, object{"id": "c", "choices": []object{{"index": 0, "delta": object{}, "finish_reason": finish}}})
	_, _ = io.WriteString(w, "data: [DONE]\n\n")
}
