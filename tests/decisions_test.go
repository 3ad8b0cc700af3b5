package tests

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/parley/parley/internal/decisions"
	. "github.com/parley/parley/internal/testkit"
)

const (
	storageForm = `{"title":"Storage","questions":[{"id":"db","prompt":"Which database?","options":["Postgres","SQLite"]},
		{"id":"keep","prompt":"Keep backups?","type":"yesno","default":"yes"},{"id":"owner","question":"Who owns it?"}]}`
	rewordedForm = `{"id":"db","prompt":"Where is it stored?","options":["sqlite",{"value":"pg","label":"postgres"}]}`
)

// decide answers storageForm: Postgres with a note, the default, and a text.
func decide(w *World, owner string) string {
	s := w.Open("ask", w.Write("storage.json", storageForm)).Shows("Which database?")
	return s.Send("nwe know it", Enter, Enter, Tab, Paste(owner), Enter, Enter).Result(0).ID
}

func listed(w *World, args ...string) []decisions.Row {
	return Decode[[]decisions.Row](w.T, w.Run(0, "", append([]string{"decisions", "--json"}, args...)...))
}

func TestAnEarlierAnswerIsOfferedAndNeverFilledIn(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Write(".git/HEAD", "ref: refs/heads/main\n")
	w.Write(".git/worktrees/side/HEAD", "ref: refs/heads/side\n")
	w.Write(".git/worktrees/side/commondir", "../..\n")
	decide(w.With("PARLEY_AGENT=Codex"), "Ada")

	worktree := w.In("side")
	worktree.Write(".git", "gitdir: "+w.Project+"/.git/worktrees/side\n")
	form := w.Write("reworded.json", rewordedForm)
	s := worktree.In("side/deep").Open("ask", form).Shows("Your earlier answer ("+time.Now().Format(time.DateOnly)+", Codex)", "we know it", "Asked as: Which database?")
	s.Shows("❯ 1 ○ sqlite", "2 ○ postgres").Send("p").Shows("❯ 2 ● postgres").Send(Enter)
	Contains(t, s.Result(0).Text(), "value: pg)\n     Response note: we know it")

	text := w.Open("ask", w.Write("owner.json", `"who owns it?"`)).Shows("alt+p take earlier").Send("x\x1bp").Shows("would replace")
	Contains(t, text.Send("\x7f\x1bp", Enter).Exits(0), `"text": "Ada"`)
	Contains(t, w.Run(0, "earlier\n", "ask", form, "--ui", "plain"), `"value": "pg"`)
	Lacks(t, w.In("other").Open("ask", form).Shows("? keys").Text(), "earlier")
}

func TestTheRecordHoldsWhatPeopleAnswered(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := decide(w, "<b>Ada</b>\n# x")
	decide(w.In("other"), "Grace")
	w.Run(0, yes, "answer", w.Post(radioForm))
	w.Open("demo").Shows("Which broker").Send("R", Enter).Exits(0)
	w.Open("ask", w.Write("form.json", radioForm)).Shows("Ship it?").Send(" ", Tab, "bwait", Enter).Exits(5)

	rows := listed(w)
	all := listed(w, "--all", "OWNS")
	if len(rows) != 3 || rows[0].ID != id || len(all) != 2 || all[0].Answer.Text != "Grace" {
		t.Fatalf("%+v\n%+v", rows, all)
	}
	Contains(t, w.Run(0, "", "decisions", "backups"), "Storage (form "+id+", asked by shell)", "Source: default")
	Lacks(t, w.Run(0, "", "decisions", "know", "postgres"), "backups")
	log := w.Run(0, "", "decisions", "--format", "markdown")
	Contains(t, log, "- **Which database?**\n  - Postgres\n", "(default, left as filled in)", "  - \\<b\\>Ada\\</b\\>\\\n    \\# x")
	Lacks(t, log, w.Home)

	w.Run(0, "", "decisions", "--off")
	decide(w, "Linus")
	Lacks(t, w.Run(0, "", "decisions")+w.Open("ask", "storage.json").Shows("? keys").Text(), "Linus", "earlier")
}

func TestAmendAndForget(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	old := decide(w, "Ada")
	w.Open("amend", old).Shows("❯ 1 ● Postgres").Send(CtrlC).Exits(130)
	amended := w.In("other").Open("amend", old).Shows("❯ 1 ● Postgres").Send(Tab, Tab, "\x15Grace", Enter, Enter).Result(0).ID
	if rows := listed(w, "owns"); len(rows) != 2 || rows[0].Supersedes != old || rows[1].SupersededBy != amended {
		t.Fatalf("%+v", rows)
	}
	agent := w.Agent(NewProtocol, nil, shortSlices...)
	told := agent.Ask(radioForm)
	Contains(t, told, "changed their answers", "Was: [owner] Who owns it?\n   Text: Ada\nNow: [owner] Who owns it?\n   Text: Grace")
	Lacks(t, told+agent.Ask(radioForm)+<-agent.Call(t.Context(), "decisions", `{}`), "Was: [db]", "never collected", "asked by shell, SUPERSEDED")
	Lacks(t, agent.Ask(radioForm), "Grace")

	w.Open("amend", old).Shows("Postgres").Send("2", Enter, Tab, Tab, Enter).Exits(0)
	Contains(t, w.Run(4, textForm, "ask", "--ui", "inbox", "--wait", "0"), `"notices"`, "SQLite")

	w.Run(0, "", "forget", amended, "--yes")
	w.Open("amend", old).Shows("● SQLite").Send(CtrlC).Exits(130)
	Contains(t, w.Run(0, "", "wait", old, "--format", "text"), "out of date")

	w.Run(2, "", "forget", old)
	w.Open("forget", old).Shows(`Delete "Storage"`).Send("\r").Exits(130)
	Contains(t, w.Stored(), "Ada")
	w.Open("forget", old).Shows("[y/N]").Send("y\r").Exits(0)
	Lacks(t, w.Stored(), `"Ada"`, " ada")
	w.Run(2, "", "amend", old)
	Contains(t, w.Run(0, "", "decisions"), "Grace")
	w.Run(0, "", "forget", "--all", "--yes")
	if w.Stored() != "" {
		t.Errorf("still stored: %s", w.Stored())
	}
}

func TestTheDecisionsToolIsBoundedAndKeepsToItsProject(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	decide(w.In("other"), "Grace")
	var questions []string
	for i := range 30 {
		questions = append(questions, fmt.Sprintf(`{"prompt":"Essay %d?","default":"%s"}`, i, strings.Repeat("long ", 1000)))
	}
	w.Open("ask", w.Write("form.json", "["+strings.Join(questions, ",")+"]"), "--ui", "plain").Send(strings.Repeat(Enter, 30), "submit", Enter).Exits(0)
	agent := w.Agent(OldProtocol, nil)
	reply := <-agent.Call(t.Context(), "decisions", `{}`)
	Contains(t, reply, "Essay 0?", "cut short", "Source: default", "more match")
	if len(reply) > 8000 {
		t.Errorf("%d bytes", len(reply))
	}
	Contains(t, <-agent.Call(t.Context(), "decisions", `{"query":"Grace","all":true}`), "No earlier answer")
}

func TestOneAnswerIsForgotten(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := decide(w, "Lovelace")
	Contains(t, w.Open("forget", id, "--question", "boss").Shows("has no question", "1. [db] Which database?", "3. [owner]").Text(), "hint")
	w.Run(2, "", "forget", id, "--question", "", "--yes")
	w.Run(2, "", "forget", "--all", "--question", "db", "--yes")
	w.Run(2, "", "forget", w.Post(radioForm), "--question", "1", "--yes")
	w.Open("forget", id, "--question", "db").Shows(`Delete the answer to "Which database?"`).Send("\r").Exits(130)
	Contains(t, w.Stored(), "we know it")
	w.Open("forget", id, "--question", "db").Shows("[y/N]").Send("y\r").Exits(0)
	Lacks(t, w.Stored(), "we know it")
	Lacks(t, w.Run(0, "", "decisions"), "Which database?")
	Contains(t, w.Run(0, "", "show", id), "Not answered", "Lovelace")
	Contains(t, w.Run(0, "", "wait", id, "--format", "text"), "Unanswered", "deleted their answer to question 1", "Lovelace")

	w.Open("amend", id).Shows("1 ○ Postgres").Send("2", Enter, Tab, Tab, Enter).Exits(0)
	Contains(t, w.Run(0, "", "wait", id, "--format", "text"), "Was: [db] Which database?\n   Forgotten: ", "Selected: SQLite")
	w.Run(0, "", "forget", id, "--question", "3", "--yes")
	Lacks(t, strings.ToLower(w.Stored()), "lovelace")
}

func TestAnAgentGetsOnlyTheLatestAnswer(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	answer := func(options string) string {
		form := w.Write("form.json", `{"prompt":"Which broker?","options":`+options+`}`)
		return w.Open("ask", form).Shows("Which broker?").Send(Enter).Result(0).ID
	}
	older := answer(`["Redis","Postgres"]`)
	newer := answer(`["NATS","Kafka"]`)
	agent := w.Agent(NewProtocol, nil)
	for _, arguments := range []string{`{}`, `{"query":"redis"}`} {
		reply := <-agent.Call(t.Context(), "decisions", arguments)
		Contains(t, reply, "Selected: NATS")
		Lacks(t, reply, "Redis", older)
	}

	marked := "SUPERSEDED: the question was answered again in form " + newer + "."
	Contains(t, w.Run(0, "", "decisions"), "Selected: Redis (value: Redis)\n   "+marked)
	Contains(t, w.Run(0, "", "decisions", "--format", "markdown"), "  - Redis\n  - *"+marked+"*")
	if rows := listed(w); rows[0].SupersededBy != "" || rows[1].SupersededBy != newer || !rows[1].AnsweredAgain {
		t.Fatalf("%+v", rows)
	}
	w.Run(0, "", "forget", newer, "--yes")
	Lacks(t, <-agent.Call(t.Context(), "decisions", `{}`), "Redis")
}
