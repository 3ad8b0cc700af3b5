//go:build e2e

package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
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
	if strings.HasSuffix(r.URL.Path, ":generateContent") {
		_, _ = io.WriteString(w, geminiRouting)
		return
	}
	speak := dialectOf(r.URL.Path)
	if speak == nil {
		http.NotFound(w, r)
		return
	}
	m.mutex.Lock()
	m.requests = append(m.requests, request)
	number := len(m.requests)
	m.mutex.Unlock()
	w.Header().Set("Content-Type", "text/event-stream")
	speak(w, number, m.decide(number, request))
}

// lastWith is the newest request that holds every part, or "".
func (m *model) lastWith(parts ...string) string {
	for _, request := range slices.Backward(m.sent()) {
		if !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(request.Raw, part) }) {
			return request.Raw
		}
	}
	return ""
}
