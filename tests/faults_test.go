//go:build unix

package tests

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/answer"
	. "github.com/parley/parley/internal/testkit"
)

var (
	kills = flag.Int("kills", 30, "how many processes TestKills kills")
	seed  = flag.Uint64("seed", 1, "picks the moments of the kills")
)

// submitTime is about how long a submit takes while five workers share the store.
const submitTime = 16 * time.Millisecond

// round is one form that is asked and answered. Its text is both the title and
// the answer, and no other round has the same.
type round struct {
	*World
	t          *testing.T
	form, text string
	random     *rand.Rand
}

// killSoon kills a process at a random moment. The sleep picks that moment; it
// does not wait for a state.
func (r round) killSoon(p *Process, within time.Duration) {
	<-time.After(time.Duration(r.random.Int64N(int64(within))))
	p.Kill()
}

func (r round) id() (id string) {
	Until(r.t, func() bool {
		id = gjson.Get(r.Run(0, "", "inbox", "--json"), `#(title=="`+r.text+`").id`).Str
		return id != ""
	}, func() string { return r.text + " in the inbox" })
	return id
}

func (r round) expect(result answer.Result, text string) {
	r.t.Helper()
	if result.Title != r.text || len(result.Answers) == 0 || result.Answers[0].Text != text {
		r.t.Fatalf("want %q for %q, got %+v", text, r.text, result)
	}
}

// TestKills has five workers ask and answer through one store at once, each
// killing its wizard, MCP server or web server around the moment of a submit.
// Every answer, its record and any text that it left unsent must be there afterwards.
func TestKills(t *testing.T) {
	t.Parallel()
	workers := []func(round){killWizard, killAmendment, killMCP, killMCP, killWeb}
	w := NewWorld(t)
	var running sync.WaitGroup
	for number, work := range workers {
		running.Go(func() {
			t.Run(fmt.Sprint(number), func(t *testing.T) {
				random := rand.New(rand.NewPCG(*seed, uint64(number)))
				for i := 0; i < *kills/len(workers) && !t.Failed(); i++ {
					t.Run(fmt.Sprint(i), func(t *testing.T) {
						r := round{World: w.With(), t: t, text: fmt.Sprintf("worker %d round %d", number, i), random: random}
						r.T = t
						r.form = `{"title":"` + r.text + `","questions":[{"id":"a","prompt":"What name?"}]}`
						work(r)
					})
				}
			})
		})
	}
	running.Wait()
	w.Inbox(0)
	results, _ := os.ReadDir(w.State("results"))
	recorded := map[string]int{}
	for _, row := range listed(w) {
		recorded[row.ID]++
	}
	for _, file := range results {
		if id, whole := strings.CutSuffix(file.Name(), ".json"); whole {
			result := Decode[answer.Result](t, w.Run(0, "", "wait", id))
			Contains(t, result.Answers[0].Text, result.Title)
			want := len(result.Answers)
			if result.ByScript() {
				want = 0
			}
			if recorded[id] != want {
				t.Errorf("%+v has %d decisions", result, recorded[id])
			}
		}
	}
	if damaged := w.Stored("damaged") + w.Stored("drafts"); damaged != "" || len(results) < *kills/len(workers)*len(workers) {
		t.Errorf("%d results; damaged or left as a draft: %s", len(results), damaged)
	}
}

// pending reports whether a form is still without a result, and otherwise checks its answer.
func (r round) pending(id, text string) bool {
	stored := r.Start("", "wait", id, "--wait", "0")
	Until(r.t, stored.Exited, stored.Err.String)
	result := Decode[answer.Result](r.t, stored.Out.String())
	if result.Status != answer.Pending {
		r.expect(result, text)
	}
	return result.Status == answer.Pending
}

// expectUnsent checks the texts that `parley show` has besides the result.
func (r round) expectUnsent(id string, texts ...string) {
	r.t.Helper()
	Equal(r.t, fmt.Sprint(gjson.Get(r.Run(0, "", "show", id, "--json"), "unsent.#.text").Array()), fmt.Sprint(texts))
}

// killWizard submits beside a written Other that is left unticked.
func killWizard(r round) {
	form := r.Write(r.text+".json", `{"title":"`+r.text+`","questions":[{"prompt":"What name?"},{"prompt":"Any?","type":"checkbox","options":["a"]}]}`)
	s := r.Open("ask", form).Shows("What name?").Send(r.text, Enter, " ", End, "left out", Esc, " ", Enter).Shows("[ Submit ]")
	id := r.id()
	Until(r.t, func() bool {
		return gjson.Get(r.Run(0, "", "show", id, "--json"), "unsent.0.text").Str == "left out"
	}, s.Text)
	r.killSoon(s.Send(Enter).Process, submitTime)
	if r.pending(id, r.text) {
		Equal(r.t, s.Out.String(), "")
		r.expect(r.Open("ask", form).Shows("│ "+r.text).Send(Tab, Tab, Enter).Result(0), r.text)
	}
	r.expectUnsent(id, "left out")
}

// killAmendment checks that an amendment which has a result also supersedes the first answer.
func killAmendment(r round) {
	first := r.Open("ask", r.Write(r.text+".json", r.form)).Shows("What name?").Send(r.text, Enter).Result(0).ID
	amended := r.text + " amended"
	s := r.Open("amend", first).Shows("│ "+r.text).Send(" amended", Enter).Shows("[ Submit ]")
	r.Drafted(amended)
	id := r.id()
	r.killSoon(s.Send(Enter).Process, submitTime)
	if r.pending(id, amended) {
		r.Open("amend", first).Shows("│ "+amended).Send(Enter, Enter).Exits(0)
	}
	rows := listed(r.World, first)
	if len(rows) != 1 || rows[0].SupersededBy != id {
		r.t.Fatalf("%s does not supersede %+v", id, rows)
	}
	r.expectUnsent(id)
}

func killMCP(r round) {
	agent := r.Agent(OldProtocol, nil, "--ui", "inbox")
	reply := agent.Call(r.t.Context(), "questionnaire", r.form)
	id := r.id()
	answerer := r.Start(`{"a":"`+r.text+`"}`, "answer", id)
	r.killSoon(agent.Process, 30*time.Millisecond)
	answerer.Exits(0)
	text := <-reply
	if strings.HasPrefix(text, "BROKEN") {
		text = r.Agent(NewProtocol, nil, "--ui", "inbox").Ask(`{"ticket":"` + id + `.1"}`)
	}
	Contains(r.t, text, `the form "`+r.text+`"`, "Text: "+r.text+"\n")
}

// killWeb races the page against a script. The asker must get the answer of
// whichever of the two was told that it had submitted.
func killWeb(r round) {
	asker := r.Start(r.form, "ask", "--ui", "inbox")
	server, link := r.Web()
	v := visit(r.t, link)
	id := r.id()
	actions := "/api/forms/" + id + "/actions"
	_, state := v.request(200, "POST", actions, `{"op":"write","kind":"text","text":"`+r.text+` by page"}`)
	submit, _ := http.NewRequest("POST", v.origin+actions, strings.NewReader(`{"op":"submit","revision":"`+gjson.Get(state, "revision").Str+`"}`))
	submit.Header = http.Header{"Origin": {v.origin}, "Cookie": {v.cookie}}
	script := r.Start(`{"a":"`+r.text+` by script"}`, "answer", id)
	told := make(chan []byte, 1)
	go func() {
		var body []byte
		response, err := http.DefaultTransport.RoundTrip(submit)
		if err == nil {
			body, _ = io.ReadAll(response.Body)
			_ = response.Body.Close()
		}
		told <- body
	}()
	r.killSoon(server, submitTime)
	Until(r.t, script.Exited, script.Err.String)
	pageWon := strings.Contains(string(<-told), "Your answers are submitted")
	scriptWon := script.Cmd.ProcessState.Success()
	if pageWon && scriptWon {
		r.t.Fatal("two submits won")
	}
	if scriptWon {
		r.expect(asker.Result(0), r.text+" by script")
		r.expectUnsent(id, r.text+" by page")
	} else {
		r.expect(asker.Result(0), r.text+" by page")
		r.expectUnsent(id)
	}
}

func TestAClosedStdoutLosesNothing(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	reader, writer, err := os.Pipe()
	Must(t, err)
	Must(t, reader.Close())
	command := w.Command(Binary, "ask", w.Write("form.json", textForm))
	command.Stdout = writer
	s := w.OnScreen(120, 24, command).Shows("What name?")
	id := w.Inbox(1)[0].ID
	s.Send("Ada", Enter).Shows("`parley wait " + id + "`").Exits(1)
	Contains(t, w.Run(0, "", "wait", id), `"text": "Ada"`)
}

func TestAVanishedTerminalLosesNothing(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	form := w.Write("form.json", textForm)
	s := w.Open("ask", form).Shows("What name?").Send("Ada").Shows("│ Ada")
	Must(t, s.Master.Close())
	if s.Result(130).Reason != answer.Aborted {
		t.Error(s.Out.String())
	}
	w.Open("ask", form).Shows("│ Ada")
}

// A signal to the whole job, or a hang-up, can end the editor before parley has heard of it.
func TestAnEditorThatIsCutOffLosesNothing(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		ending string
		hangUp bool
	}{
		"by a signal":  {"kill -TERM $$", false},
		"by a hang-up": {"while [ -t 0 ]; do read line; done; exit 1", true},
	} {
		t.Run(name, func(t *testing.T) {
			w := NewWorld(t)
			w.Write("form.json", textForm)
			editor := w.Write("editor", "#!/bin/sh\necho Ada > \"$1\"; echo editing; read line; "+c.ending)
			// The shell leads the session and passes no SIGHUP on, so parley is never told.
			command := w.With("EDITOR="+editor).Command("/bin/sh", "-c", "trap '' HUP; parley ask form.json; exit")
			s := w.OnScreen(80, 24, command).Shows("What name?").Send("\x07").Shows("editing").Send(Enter)
			if c.hangUp {
				Must(t, s.Master.Close())
			}
			w.Drafted("Ada")
		})
	}
}

func TestAFullDiskKeepsTheFormOpen(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(textForm)
	full := func(command string) *Screen {
		return w.OnScreen(100, 24, w.Command("/bin/sh", "-c", "trap '' XFSZ; ulimit -f 0; "+command))
	}
	inbox := full("parley inbox").Shows("Naming").Send(Enter).Shows("What name?")
	w.KeepQuiet()
	inbox.Send("Ada").Shows("not being saved").Send(Enter).Shows("Not sent", "│ Ada")
	full(`echo '{"name":"Bob"}' | parley answer ` + id).Exits(1)
	w.Run(4, "", "wait", id, "--wait", "0")
}

func TestEveryCutOffFileIsSurvived(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ dir, want string }{
		{"requests", "was set aside"},
		{"results", "was set aside"},
		{"drafts", `"text": "Ada"`},
		{"decisions", `"text": "Ada"`},
	} {
		w := NewWorld(t)
		id := decide(w, "Ada")
		w.Open("ask", "storage.json").Shows("earlier").Send(" ", CtrlC).Exits(130)
		cut := Launch(t, w.Command("find", w.State(c.dir), "-type", "f", "-exec", "truncate", "-s", "40", "{}", "+"))
		cut.Exits(0)
		collect := w.Start("", "wait", id)
		Until(t, collect.Exited, collect.Err.String)
		Contains(t, collect.Out.String()+collect.Err.String(), c.want)
		decide(w, "Grace")
		Contains(t, w.Run(0, "", "decisions"), "Grace")
	}
}
