//go:build e2e

package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

var planCount = flag.Int("plans", 4, "how many random answering plans to play")

var latencies = []time.Duration{0, 300 * time.Millisecond}

// onPage asks a form in a project of its own, so that no draft or earlier answer is there, and opens it.
func onPage(w *World, b *tab, link, form string) (asker *Process) {
	asker = w.In(fmt.Sprint("project-", rand.Int())).Start(form, "ask", "--ui", "inbox")
	Until(w.T, func() bool { return strings.Contains(asker.Err.String(), "\n") }, asker.Err.String)
	id, _, _ := strings.Cut(asker.Err.String(), "\n")
	b.openForm(link, id)
	return asker
}

func resultOf(t *testing.T, b *tab, asker *Process) answer.Result {
	t.Helper()
	Until(t, asker.Exited, func() string { return "the end of the form:\n" + b.eval("document.body.innerText") })
	return Decode[answer.Result](t, asker.Out.String())
}

func TestThePageTellsTypingFromCommands(t *testing.T) {
	t.Parallel()
	for _, latency := range latencies {
		t.Run(latency.String(), func(t *testing.T) {
			t.Parallel()
			w := NewWorld(t)
			_, link := w.Web()
			browser := chromium(t, w).do(tallWindow)
			for _, c := range typists.Cases {
				t.Run(c.Name, func(t *testing.T) {
					b := browser.in(t)
					asker := onPage(w, b, link, c.Form)
					b.delay(latency).paced().play(c.Keys).shows(c.Says).play(c.Then)
					Equal(t, typists.Brief(resultOf(t, b, asker)), c.Want)
				})
			}
		})
	}
}

func TestAPlanGivesOneResultOnEverySurface(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w).do(tallWindow)
	for seed := range *planCount {
		plan := typists.NewPlan(uint64(seed))
		check := func(surface string, result answer.Result) {
			if got := typists.Brief(result); got != plan.Want {
				t.Errorf("plan %d in %s gave\n%s, want\n%s\nfrom %s", seed, surface, got, plan.Want, plan.Keys)
			}
		}
		form := w.Write("form.json", plan.Form)
		inTerminal := func(ui string) *Screen {
			return w.In(fmt.Sprint(ui, seed)).Open("ask", form, "--ui", ui)
		}
		check("the wizard", inTerminal("terminal").Shows("Review").Send(terminalKeys.Replace(plan.Keys)).Result(0))
		check("plain mode", inTerminal("plain").Send(plan.Lines).Result(0))
		for _, latency := range latencies {
			asker := onPage(w, b, link, plan.Form)
			b.delay(latency).play(plan.Keys)
			check(fmt.Sprint("the page at ", latency), resultOf(t, b, asker))
		}
	}
}

var terminalKeys = strings.NewReplacer("⏎", Enter, "<esc>", Esc, "<up>", Up, "<down>", Down, "<home>", "\x1b[H", "<end>", End, "<backspace>", "\x7f")

func TestKeysShowBeforeTheServerHasAnswered(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	server, link := w.Web()
	b := chromium(t, w)
	asker := onPage(w, b, link, `[{"prompt":"Name?"},{"prompt":"Pets?","type":"checkbox","options":["ant","bee"]},{"prompt":"Day?"}]`)
	resume := hang(t, server)
	b.play("alice⏎2").shows("Pets?").chosen("bee").play("⏎friday").fieldHolds("friday").play("⏎").shows("alice", "bee", "not saved yet")
	resume()
	b.play("⏎")
	Equal(t, typists.Brief(resultOf(t, b, asker)), "submitted; answered user alice; answered user +bee; answered user friday")
}

func TestALateRefusalOfASentencesFirstKeyLeavesItsHint(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	server, link := w.Web()
	b := chromium(t, w)
	onPage(w, b, link, databases)
	resume := hang(t, server)
	b.play("please wait").shows("Typing does nothing here")
	resume()
	Until(t, func() bool { return strings.Contains(w.Stored("unsent"), "please wait") }, func() string { return "the sentence" })
	Contains(t, b.eval("document.body.innerText"), "Typing does nothing here")
}

func TestThePageKeepsSentencesThatReachNoField(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	keeps := func(sentence string) {
		t.Helper()
		Until(t, func() bool { return strings.Contains(w.Stored("unsent"), sentence) }, func() string { return sentence + " in " + w.Stored("unsent") })
	}
	for _, sentence := range []string{"MySQL", "use the other one", "/var/lib/db is full", "/var" + strings.Repeat(" is full", 30)} {
		onPage(w, b, link, databases)
		b.play(sentence)
		keeps(sentence)
	}

	onPage(w, b, link, databases)
	b.delay(latencies[1]).play("/mongo⏎ typed ahead<esc>")
	keeps("/mongo typed ahead")

	onPage(w, b, link, databases)
	b.rest(-time.Hour).play("and then run the tests").shows("Keys were ignored")
	keeps("and then run the tests")
}
