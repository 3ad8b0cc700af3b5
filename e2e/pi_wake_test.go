//go:build e2e

package e2e

import (
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	. "github.com/parley/parley/internal/testkit"
)

// askingThenAsTold is a model that makes one call, and then does what parley tells it.
func askingThenAsTold(form string) func(int, gjson.Result) []call {
	return func(number int, request gjson.Result) []call {
		if number == 1 {
			return []call{ask(form)}
		}
		return asTold("", request)
	}
}

func withEachPi(t *testing.T, decide func(*piHost, int, gjson.Result) []call, test func(*testing.T, *piHost)) {
	for version, script := range map[string]string{"1.10.0": newPi, "0.73.1": oldPi} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			var h *piHost
			h = newPiHost(t, NewWorld(t), script, func(number int, request gjson.Result) []call { return decide(h, number, request) })
			h.Run(0, "", "setup", "pi")
			test(t, h)
		})
	}
}

func leavingQueueWaiting(_ *piHost, number int, request gjson.Result) []call {
	return askingThenAsTold(withoutWaiting(queueForm))(number, request)
}

const waitingLine = "A form is waiting for you (/questionnaire-open): Queue"

// openWaiting types the command. The space closes pi's list of completions.
func openWaiting(screen *Tmux, parts ...string) *Tmux {
	return opened(screen.Press("/questionnaire-open ").Press("Enter"), parts...)
}

func TestPiLeavesTheKeyboardAloneAndIsWokenForTheAnswerAndItsAmendment(t *testing.T) {
	t.Parallel()
	withEachPi(t, leavingQueueWaiting, func(t *testing.T, h *piHost) {
		screen := h.interactive("go").Shows(waitingLine, "Reply 2")
		Contains(t, toolResults(h.model.request(2)), promise)
		Lacks(t, screen.Text(), "Which broker?", "Left for later")
		id := h.Inbox(1)[0].ID
		Until(t, func() bool { return h.Inbox(1)[0].CallerWaiting }, screen.Text)
		screen.Press("one more thing", "Enter").Shows("Reply 3", waitingLine)

		openWaiting(screen, "Which broker?").Press("Down", "Enter", "deadlines", "Escape").Shows("esc cancel").Press("Escape").Shows("later").Press("l")
		screen.Shows("Left for later.", waitingLine)
		openWaiting(screen, "Which broker?").Press("Enter").Shows("deadlines").Press("Enter").Shows("[ Submit ]")
		Equal(t, len(h.model.sent()), 3)
		screen.Press("Enter").Shows("Submitted: Queue", "> NATS", "Reply 5").Hides(waitingLine)
		Contains(t, h.model.request(4).Raw, notice, "ticket="+id)
		Lacks(t, h.model.request(4).Raw, "deadlines")
		Contains(t, toolResults(h.model.request(5)), "Selected: NATS", "Text: deadlines")

		h.Open("amend", id).Shows("Which broker?").KeepQuiet().Send(Up, Enter, Enter).Shows("[ Submit ]").Send(Enter).Exits(0)
		screen.Shows("> Kafka", "Reply 7")
		Contains(t, toolResults(h.model.request(7)), "Go by the new ones")
		Equal(t, strings.Count(h.model.request(7).Raw, notice), 2)
	})
}

func TestPiShowsAWaitingFormAgainInAResumedSession(t *testing.T) {
	t.Parallel()
	withEachPi(t, leavingQueueWaiting, func(t *testing.T, h *piHost) {
		first := h.interactive("go").Shows(waitingLine, "Reply 2")
		openWaiting(first, "Which broker?").Press("Down", "Enter", "half a thought")
		h.Drafted("half a thought")
		first.Do("kill-server")
		Until(t, func() bool { return !h.Inbox(1)[0].CallerWaiting }, func() string { return "pi to go" })

		screen := h.interactive("--continue").Shows(waitingLine)
		h.Run(0, `{"broker":"kafka"}`, "answer", h.Inbox(1)[0].ID)
		screen.Shows("> Kafka", "half a thought", "Reply 4")
		Lacks(t, h.model.request(4).Raw, "half a thought")
	})
}

func TestPiIsNotWokenForWhatItCollectsOrWithdrawsItself(t *testing.T) {
	t.Parallel()
	decide := func(h *piHost, number int, request gjson.Result) []call {
		ticket, id := Ticket(request.Raw)
		switch number {
		case 1:
			return []call{ask(withoutWaiting(queueForm))}
		case 2:
			// The answer comes while the model is writing the call that collects it.
			h.Run(0, `{"broker":"nats"}`, "answer", id)
			Until(h.T, func() bool { return strings.Contains(h.Stored("locks"), "told") }, func() string { return "the wake-up" })
			return []call{ask(ticket)}
		case 3:
			return []call{ask(withoutWaiting(nameForm))}
		case 4:
			return []call{ask(`{"ticket":"` + id + `","withdraw":true}`)}
		}
		return nil
	}
	withEachPi(t, decide, func(t *testing.T, h *piHost) {
		screen := h.interactive("go").Shows("> NATS", "Withdrawn", "Reply 5").Hides("waiting for you")
		screen.Press("anything new?", "Enter").Shows("Reply 6")
		Contains(t, h.model.request(6).Raw, "The form is withdrawn", "anything new?")
		Lacks(t, h.model.request(6).Raw, notice)
		h.Inbox(0)
	})
}

func TestAnEditorOpensAWaitingFormAndSendsItBack(t *testing.T) {
	t.Parallel()
	withEachPi(t, leavingQueueWaiting, func(t *testing.T, h *piHost) {
		c := h.rpc()
		Contains(t, c.next("extension_ui_request").Raw, `"method":"setWidget"`, waitingLine)
		h.model.request(2)
		c.send(object{"type": "prompt", "message": "/questionnaire-open"})
		Lacks(t, c.next("extension_ui_request").Raw, waitingLine)
		c.dialog("select", "value", "Send back with a message...", "Which broker?")
		c.dialog("input", "value", "what is NATS?")
		Contains(t, toolResults(h.model.request(4)), "The user sent back", "[broker]", "what is NATS?")
	})
}

func TestPiKeepsAFormClosedWhileTheModelWaitsOnItsTicket(t *testing.T) {
	t.Parallel()
	decide := func(_ *piHost, number int, request gjson.Result) []call {
		if ticket, _ := Ticket(request.Raw); number == 2 {
			return []call{ask(ticket)}
		}
		return leavingQueueWaiting(nil, number, request)
	}
	withEachPi(t, decide, func(t *testing.T, h *piHost) {
		screen := h.interactive("go").Shows(waitingLine, "Reply 2")
		screen.Do("resize-window", "-x", "80", "-y", "24")
		openWaiting(screen, "Which broker?").Hides("waiting for you").Press("C-o").Shows("shrink", "? keys").Press("Escape").Shows("l later").Press("l")
		openWaiting(screen.Shows(waitingLine), "Which broker?").Press("3", "Enter", "Pulsar").Shows("Pulsar")
		screen.Press("Enter").Shows("Any risks?").Press("Enter").Shows("[ Submit ]").Press("Enter").Shows("Reply 3")
		Contains(t, toolResults(h.model.request(3)), "Other: Pulsar")
		screen.Press("anything new?", "Enter").Shows("Reply 4")
		Lacks(t, h.model.request(4).Raw, notice)
	})
}

func TestANewFormInPiWaitsBehindTheListOfWaitingOnes(t *testing.T) {
	t.Parallel()
	listIsOpen := map[*piHost]chan struct{}{}
	var mutex sync.Mutex
	gate := func(h *piHost) chan struct{} {
		mutex.Lock()
		defer mutex.Unlock()
		if listIsOpen[h] == nil {
			listIsOpen[h] = make(chan struct{})
		}
		return listIsOpen[h]
	}
	decide := func(h *piHost, number int, _ gjson.Result) []call {
		if number == 1 {
			return []call{ask(withoutWaiting(queueForm)), ask(withoutWaiting(nameForm))}
		}
		select {
		case <-gate(h):
		case <-h.T.Context().Done():
		}
		return []call{ask(dropForm)}
	}
	withEachPi(t, decide, func(t *testing.T, h *piHost) {
		screen := h.interactive("go").Shows("2 forms are waiting").Press("/questionnaire-open ").Press("Enter").Shows("Which form?")
		close(gate(h))
		h.Inbox(3)
		opened(screen.Shows("Which form?").Press("Enter"), "Drop the tables?").Press("Enter").Shows("Press Enter again")
		h.Inbox(3)
	})
}

func TestPiIsWokenAfterThePersonStopsATool(t *testing.T) {
	t.Parallel()
	decide := func(_ *piHost, number int, request gjson.Result) []call {
		if number == 2 {
			return []call{{"bash", `{"command":"touch started; sleep 600"}`}}
		}
		return leavingQueueWaiting(nil, number, request)
	}
	withEachPi(t, decide, func(t *testing.T, h *piHost) {
		screen := h.interactive("go").Shows(waitingLine, "sleep 600")
		Until(t, func() bool { return h.Command("test", "-e", "started").Run() == nil }, screen.Text)
		h.Run(0, `{"broker":"nats"}`, "answer", h.Inbox(1)[0].ID)
		screen.Hides(waitingLine).Press("Escape").Shows("> NATS")
	})
}
