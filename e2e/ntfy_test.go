//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

// ntfyServer is a real ntfy on loopback.
type ntfyServer struct {
	t *testing.T
	// Topic is the address for notify.ntfy.
	Topic string
}

// ntfyEvent is what a subscriber gets. Its Event is "message", or "message_clear" for a withdrawal.
type ntfyEvent struct {
	Event, Title, Message, Click string
	Priority                     int
	SequenceID                   string `json:"sequence_id"`
}

// startNtfy runs a server until the test ends. config is the content of its configuration file.
func startNtfy(t *testing.T, config string) *ntfyServer {
	w := NewWorld(t)
	address := fmt.Sprint("127.0.0.1:", FreePort(t))
	path := filepath.Join(w.Home, "server.yml")
	Must(t, os.WriteFile(path, []byte("visitor-request-limit-exempt-hosts: 127.0.0.1\n"+config), 0o600))
	process := Launch(t, w.Command(program(t, "ntfy"), "serve", "-c", path, "--listen-http", address))
	Until(t, func() bool {
		response, err := http.Get("http://" + address + "/v1/health")
		return err == nil && response.Body.Close() == nil
	}, process.Err.String)
	return &ntfyServer{t: t, Topic: "http://" + address + "/my-topic"}
}

// Events lists all that the topic has had, oldest first.
func (s *ntfyServer) Events() (events []ntfyEvent) {
	response, err := http.Get(s.Topic + "/json?poll=1")
	Must(s.t, err)
	defer func() { _ = response.Body.Close() }()
	for decoder := json.NewDecoder(response.Body); decoder.More(); {
		var event ntfyEvent
		Must(s.t, decoder.Decode(&event))
		events = append(events, event)
	}
	return events
}

// Gets waits for the first event of a kind.
func (s *ntfyServer) Gets(kind string) ntfyEvent {
	s.t.Helper()
	var events []ntfyEvent
	isOfKind := func(event ntfyEvent) bool { return event.Event == kind }
	Until(s.t, func() bool {
		events = s.Events()
		return slices.ContainsFunc(events, isOfKind)
	}, func() string { return fmt.Sprintf("a %s in %+v", kind, events) })
	return events[slices.IndexFunc(events, isOfKind)]
}

const privateForm = `{"title": "Secret plan", "questions": [{"id": "name", "type": "text", "prompt": "Which name?"}]}`

func TestAFormReachesNtfyAndIsWithdrawn(t *testing.T) {
	t.Parallel()
	ntfy := startNtfy(t, "")
	w := NewWorld(t).With("PARLEY_AGENT=Codex")
	w.Configure(fmt.Sprintf("[notify]\nafter = \"0s\"\nntfy = %q\n", ntfy.Topic))
	id := w.Post(privateForm)

	sent := ntfy.Gets("message")
	Equal(t, sent.Title, "Codex asks in billing-api")
	Lacks(t, fmt.Sprint(sent), "Secret", "Which")
	w.Run(0, `{"name": "ledger"}`, "answer", id)
	Equal(t, ntfy.Gets("message_clear").SequenceID, sent.SequenceID)
	w.NotifierLeaves()
	Equal(t, len(ntfy.Events()), 2)
	Lacks(t, w.Run(0, "", "doctor"), "ntfy fails")
}

func TestTheLongestGroupStaysTextInNtfy(t *testing.T) {
	t.Parallel()
	ntfy := startNtfy(t, "")
	w := NewWorld(t)
	long := strings.Repeat("\U0001F600", 60)
	for i := range 6 {
		w.In(fmt.Sprint(i, long)).With("PARLEY_AGENT=" + long).Post(strings.Replace(privateForm, "Secret plan", long+long, 1))
	}
	w.Configure(fmt.Sprintf("[notify]\nafter = \"0s\"\ndetails = true\nntfy = %q\n", ntfy.Topic))
	w.Inbox(6)

	sent := ntfy.Gets("message")
	Equal(t, sent.Title, "6 forms are waiting")
	Contains(t, sent.Message, "and 2 more")
	w.Run(0, "", "forget", "--all", "--yes")
	ntfy.Gets("message_clear")
	w.NotifierLeaves()
}

func TestDoctorSaysThatNtfyWantsAToken(t *testing.T) {
	t.Parallel()
	ntfy := startNtfy(t, "auth-default-access: deny-all\nauth-file: "+filepath.Join(t.TempDir(), "users.db")+"\n")
	w := NewWorld(t)
	w.Configure(fmt.Sprintf("[notify]\nntfy = %q\n", ntfy.Topic))
	Contains(t, w.Run(1, "", "doctor", "--notify"), "403 Forbidden", "check notify.token")
}

func TestTheInboxsNotificationGetsThroughTmux(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	m := w.Tmux(80, 24, Binary, "inbox")
	m.Do("set", "-g", "allow-passthrough", "on")
	log := filepath.Join(w.Home, "terminal.log")
	// script stands for the person's terminal, and keeps all that tmux sends it.
	client := w.Command(program(t, "script"), "-qfc", fmt.Sprintf("%s -S %s attach", m.Program, m.Socket), log)
	_, err := client.StdinPipe()
	Must(t, err)
	Launch(t, client)
	Until(t, func() bool { return m.Do("list-clients") != "" && strings.Contains(m.Text(), "aiting") }, m.Text)

	w.Post(privateForm)
	var written []byte
	Until(t, func() bool {
		written, _ = os.ReadFile(log)
		return strings.Contains(string(written), "\x1b]9;parley: ")
	}, func() string { return fmt.Sprintf("a notification in %q", written) })
}
