//go:build e2e

package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

const nameForm = `{"title":"Naming","questions":[{"id":"name","prompt":"What name?"}]}`

// insideTmux returns a server and the environment of a program in its pane.
func insideTmux(w *World) (*Tmux, *World) {
	server := w.Tmux(100, 30, "sh")
	return server, w.With("TMUX=" + server.Socket + ",1,0")
}

func attach(w *World, server *Tmux) *Screen {
	client := w.OnScreen(100, 30, w.ToTerminal("tmux", "-u", "-S", server.Socket, "attach"))
	Until(w.T, func() bool { return server.Do("list-clients") != "" }, client.Text)
	return client
}

func answerPopup(client *Screen, prompt string, keys ...string) {
	client.Shows(prompt).KeepQuiet().Send(keys...)
}

func TestTmuxPopup(t *testing.T) {
	w := NewWorld(t)
	server, inside := insideTmux(w)
	detached := inside.Start(queueForm, "ask")
	detached.Exits(3)
	Contains(t, detached.Err.String(), "no client is attached")

	client := attach(w, server)
	first := inside.Agent(OldProtocol, nil).Call(t.Context(), "questionnaire", nameForm)
	client.Shows("What name?", "test-agent")
	queued := inside.Start(shipForm, "ask")
	w.Inbox(3)
	answerPopup(client, "What name?", "Ada", Enter)
	Contains(t, <-first, "Text: Ada")
	answerPopup(client, "Ship it?", Enter)
	Contains(t, queued.Exits(0), `"value": "yes"`)
	Until(t, func() bool { return !strings.Contains(client.Text(), "│") }, client.Text)
}

func TestAPopupLostToADetachComesBackButOneLeftForLaterDoesNot(t *testing.T) {
	w := NewWorld(t)
	server, inside := insideTmux(w)
	client := attach(w, server)
	agent := inside.Agent(OldProtocol, nil, "--wait", "1ms")
	ticket, _ := Ticket(agent.Ask(nameForm))
	answerPopup(client, "What name?", "Ada")
	w.Drafted("Ada")
	server.Do("detach-client", "-s", "0")
	client.Exits(0)
	Until(t, func() bool { return strings.Contains(agent.Ask(ticket), "not seen") }, func() string { return "the popup to die" })

	client = attach(w, server)
	Contains(t, agent.Ask(ticket), "popup")
	answerPopup(client, "│ Ada", Tab, "\x1b")
	client.Shows("l later").Send("l")
	Until(t, func() bool { return !strings.Contains(client.Text(), "Naming") }, client.Text)
	Contains(t, agent.Ask(ticket), "waiting in `parley inbox`")
}

func TestTmuxPopupQueuesBehindAnothers(t *testing.T) {
	w := NewWorld(t)
	server, inside := insideTmux(w)
	client := attach(w, server)
	Launch(t, inside.Command("tmux", "display-popup", "-E", "echo theirs; read line"))
	client.Shows("theirs")
	asker := inside.Start(nameForm, "ask", "--state-dir", "odd #{x} dir;")
	Until(t, func() bool { return strings.Contains(asker.Err.String(), "is waiting") }, asker.Err.String)
	answerPopup(client.Send(Enter), "What name?", "Ada", Enter)
	Contains(t, asker.Exits(0), `"text": "Ada"`)
}

func TestZellijPopup(t *testing.T) {
	w := NewWorld(t)
	zellij := program(t, "zellij")
	w = w.With("PATH="+filepath.Dir(Binary)+":"+filepath.Dir(zellij)+":/usr/bin:/bin", "SHELL=/bin/sh")
	w.Write("../.config/zellij/config.kdl", "show_startup_tips false\nshow_release_notes false\n")
	w.Write("form.json", nameForm)
	t.Cleanup(func() { _ = w.Command(zellij, "kill-all-sessions", "--yes").Run() })
	screen := w.Tmux(110, 34, zellij).Shows("Pane #1").Press("parley ask form.json --format text 2>err </dev/null; cat err", "Enter").Shows("What name?")
	w.KeepQuiet()
	screen.Press("Ada", "Enter").Shows("Text: Ada")
}

func TestAPopupWithoutAStoreCannotBeLeftForLater(t *testing.T) {
	w := NewWorld(t)
	server, inside := insideTmux(w)
	client := attach(w, server)
	agent := inside.Agent(OldProtocol, nil, "--no-store", "--wait", "1ms")
	waiting := agent.Ask(nameForm)
	Contains(t, waiting, "The form is waiting in a terminal popup.")
	answerPopup(client, "What name?", "Ada", Tab, "\x1b")
	Lacks(t, client.Shows("Cancel this form?").Text(), "later")
	client.Send("n", Enter)
	ticket, _ := Ticket(waiting)
	Until(t, func() bool { return strings.Contains(agent.Ask(ticket), "Text: Ada") }, client.Text)
	Equal(t, w.Stored(), "")
}
