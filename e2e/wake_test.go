//go:build e2e

package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	. "github.com/parley/parley/internal/testkit"
)

const (
	promise = "You will be woken"
	notice  = "Notice from parley"
)

// wokenHosts are the MCP hosts that can be woken.
var wokenHosts = []mcpHost{claudeCode, codex, opencode}

// withoutWaiting is a form as a call that does not wait for it.
func withoutWaiting(form string) string { return `{"wait":false,` + form[1:] }

var parleysWords = regexp.MustCompile(
	`(` + notice + `|To keep waiting|Nothing will tell you)|` + promise + `|The user (submitted|cancelled|sent back)|A script, not|is withdrawn|no such form`)

// asTold is the call, if any, of a model that does what parley last told it.
func asTold(toolPrefix string, request gjson.Result) []call {
	said := parleysWords.FindAllStringSubmatch(request.Raw, -1)
	if said == nil || said[len(said)-1][1] == "" {
		return nil
	}
	ticket, _ := Ticket(request.Raw)
	return []call{{toolPrefix + "questionnaire", ticket}}
}

// rests waits until the host shows the model's reply to a request that holds every part. It returns the number of turns so far.
func (s *session) rests(parts ...string) int32 {
	s.T.Helper()
	request := s.hears(parts...)
	for i, sent := range s.model.sent() {
		if sent.Raw == request {
			s.person.Shows(fmt.Sprint("Reply ", i+1))
		}
	}
	return s.turns.Load()
}

// lastNotice is the newest wake-up that the model was sent.
func lastNotice(request string) string {
	notices := regexp.MustCompile(notice+`.*?ticket=[\w.]+`).FindAllString(request, -1)
	return notices[len(notices)-1]
}

func TestEachHostEndsItsTurnAndIsWokenForTheAnswerAndItsAmendment(t *testing.T) {
	t.Parallel()
	for _, host := range wokenHosts {
		t.Run(host.name, func(t *testing.T) {
			t.Parallel()
			s := host.interactive(t, nil, "--allow")
			s.asks(withoutWaiting(queueForm))
			turns := s.rests(promise)
			id := s.Inbox(1)[0].ID

			s.person.Shows("Which broker?", "? keys").KeepQuiet().Send(Down, Enter, "deadlines", Enter).Shows("[ Submit ]")
			Equal(t, s.turns.Load(), turns)
			s.person.Send(Enter)
			// One turn reads the wake-up, and one reads the answer.
			Equal(t, s.rests("Selected: NATS", "Text: deadlines"), turns+2)
			Equal(t, lastNotice(s.hears("Text: deadlines")), notice+": a form that you asked has ended. This notice is no answer. "+
				"To get the result, call questionnaire with only ticket="+id+".0")

			s.Open("amend", id).Shows("Which broker?").KeepQuiet().Send(Up, Enter, Enter).Shows("[ Submit ]").Send(Enter).Exits(0)
			Equal(t, s.rests("the user has changed answers", "Go by the new ones", "Selected: Kafka"), turns+4)

			// A form that is answered within its call brings no wake-up, and neither does one that is withdrawn.
			s.asks(nameForm)
			s.person.Shows("What name?", "enter").KeepQuiet().Send("Ada", Enter)
			s.rests("Text: Ada")
			s.asks(withoutWaiting(`{"questions":[{"prompt":"Still needed?"}]}`))
			moot := s.Inbox(1)[0].ID
			s.rests("ticket=" + moot)
			s.person.Shows("Still needed?")
			s.tmux.Do("select-pane", "-t", "%0")
			s.asks(`{"ticket":"` + moot + `.1","withdraw":true}`)
			s.rests("The form is withdrawn")
			s.Inbox(0)
			s.calls(call{host.toolPrefix + "decisions", `{"query":"Ada"}`})
			Equal(t, strings.Count(s.hears("Earlier answers in this project"), notice), 2)
		})
	}
}

func TestNoWakeUpIsPromisedWhereNoneWouldCome(t *testing.T) {
	t.Parallel()
	answerOncePolled := func(w *World, m *model) {
		id := w.Inbox(1)[0].ID
		Until(w.T, func() bool { return m.lastWith("ticket="+id+".1") != "" }, m.last)
		w.Run(0, `{"broker":"nats"}`, "answer", id)
		Until(w.T, func() bool { return m.lastWith("Selected: NATS") != "" }, m.last)
		Contains(w.T, m.lastWith("Selected: NATS"), "Nothing will tell you")
		Lacks(w.T, m.lastWith("Selected: NATS"), promise, notice)
	}
	for _, host := range mcpHosts {
		t.Run(host.name+" without a screen", func(t *testing.T) {
			t.Parallel()
			w := NewWorld(t)
			agent, m := host.start(w, asksAndWaits(withoutWaiting(queueForm)), "--ui", "inbox")
			answerOncePolled(w, m)
			agent.Exits(0)
		})
	}
	for _, host := range []mcpHost{gemini, claudeCode, opencode} {
		t.Run(host.name+" without hooks", func(t *testing.T) {
			t.Parallel()
			s := host.interactive(t, nil, "--allow", "--no-hooks")
			s.asks(withoutWaiting(queueForm))
			answerOncePolled(s.World, s.model)
		})
	}
}

func TestClaudeCodeIsWokenOnlyInTheConversationThatAsked(t *testing.T) {
	t.Parallel()
	s := claudeCode.interactive(t, nil, "--allow")
	s.Open("inbox").Shows("No form is waiting")
	s.asks(withoutWaiting(queueForm))
	s.rests(promise)
	id := s.Inbox(1)[0].ID
	conversation := gjson.Get(s.Stored("requests"), "asker").Str
	watchers := func(count int) {
		Until(t, func() bool { return len(s.processesWith("parley\x00hook\x00claude\x00wake")) == count }, s.tmux.Text)
	}
	watchers(1)

	s.write("/clear")
	watchers(0)
	s.Run(0, `{"broker":"nats"}`, "answer", id)
	s.calls(call{s.host.toolPrefix + "decisions", "{}"})
	s.rests("earlier answer")
	Equal(t, s.model.lastWith(notice), "")

	s.write("/resume " + conversation)
	Contains(t, s.hears("Selected: NATS"), promise, notice)
	s.tmux.Shows("parley: a form has news for the agent")
}

func TestOpencodeIsWokenAsTheAgentThatItWas(t *testing.T) {
	t.Parallel()
	s := opencode.interactive(t, nil, "--allow")
	s.Open("inbox").Shows("No form is waiting")
	s.tmux.Press("Tab").Shows("Plan")
	s.asks(withoutWaiting(queueForm))
	s.rests(promise)
	s.Run(0, `{"broker":"nats"}`, "answer", s.Inbox(1)[0].ID)
	request := s.hears("Selected: NATS")
	Contains(t, request[strings.Index(request, notice):], "Plan mode")
}

func TestAPopupComesBackAfterADetachThoughTheAgentDoesNotCheck(t *testing.T) {
	t.Parallel()
	inEachTmux(t, func(t *testing.T, d desk) {
		client := d.attach()
		Contains(t, d.inside.Agent(NewProtocol, nil, "--ui", "popup").Ask(withoutWaiting(dropForm)), "in a terminal popup")
		client.Shows("Drop the tables?").KeepQuiet().Send("?").Shows("On a question")
		Until(t, func() bool { return strings.Contains(client.Send(Down).Text(), "go to the pane of the agent") }, client.Text)
		d.Do("detach-client")
		client.Exits(0)
		d.attach().Shows("Drop the tables?")
	})
}
