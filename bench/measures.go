package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/surface"

	. "github.com/parley/parley/internal/testkit"
)

func startToFrame(w *World) {
	var trials []trial
	for _, p := range append(pickers(w, 8, ""), command(w, "floor", `"$0"`, filepath.Join(programs, "floor"))) {
		trials = append(trials, p.firstFrame(firstList))
	}
	compare("start to first frame, 8 options", inTurns(101, trials...), "parley", "floor", 3)
}

// startWithManyOptions stops fzf's clock at its first frame too, though fzf may still be reading its list then.
func startWithManyOptions(w *World) {
	var trials []trial
	for _, p := range pickers(w, 100_000, "")[:2] {
		trials = append(trials, p.firstFrame(firstList))
	}
	compare("first frame, 100,000 options", inTurns(21, trials...), "parley", "fzf", 8)
}

func keyToFrame(w *World) {
	for _, count := range []int{8, 200} {
		var trials []trial
		for _, p := range pickers(w, count, "") {
			trials = append(trials, p.stepping())
		}
		compare(fmt.Sprintf("key to frame, %d options", count), inTurns(151, trials...), "parley", "fzf", 1.1)
	}
}

// filtering leaves out huh, which styles every row on every key. Each round
// has a new query, since fzf would answer a repeated one from its cache.
func filtering(w *World) {
	var trials []trial
	for _, p := range pickers(w, 100_000, "search")[:3] {
		s := p.ready(focused(1))
		number := 54_320
		switch p.name {
		case "parley":
			s.Send("/").Shows("100000 of 100000")
		case "fzf":
			s.Shows("100000/100000")
		}
		trials = append(trials, trial{p.name, func() time.Duration {
			number += 1111
			pause()
			took := s.Time(strconv.Itoa(number), focused(number))
			s.Time(strings.Repeat("\x7f", 5), firstList)
			return took
		}})
	}
	compare("filter 100,000 options", inTurns(21, trials...), "parley", "fzf", 4)
}

func keyAfterPaste(w *World) {
	typing := func(name, pasted string) trial {
		s := parley(w, name, formOf(map[string]any{"prompt": name})).ready(showing("esc leave"))
		s.Send(Paste(pasted + "\nend")).Shows("│ end")
		return trial{name, func() time.Duration {
			pause()
			took := s.Time("x", showing("endx"))
			s.Time("\x7f", func(screen string) bool { return !strings.Contains(screen, "endx") })
			return took
		}}
	}
	m := inTurns(61, typing("after the paste", strings.Repeat("some words ", 9310)), typing("an empty field", ""))
	compare("a key after a 100 KB paste", m, "after the paste", "an empty field", 3)
}

func submitToReply(w *World) {
	inbox := w.Open("inbox").Shows("No form")
	agent := w.Agent(OldProtocol, nil)
	number := 0
	m := inTurns(21, trial{"parley", func() time.Duration {
		number++
		prompt := fmt.Sprintf("Number %d?", number)
		reply := agent.Call(context.Background(), "questionnaire", `{"prompt":"`+prompt+`","options":["yes"]}`)
		inbox.Shows("❯ " + prompt).Send(Enter).Shows("○ yes")
		// The measured binary has no test clock, so the guard against stray keys takes real time.
		time.Sleep(surface.QuietTime)
		start := time.Now()
		inbox.Send(Enter)
		Contains(w.T, <-reply, "Selected: yes")
		return time.Since(start)
	}})
	report("submit to the MCP reply", m.text, "under 20 ms", m.of["parley"] < 20, "")
}

// total adds up a field of /proc over the files that match a pattern.
func total(pattern, field string) (sum int) {
	files, _ := filepath.Glob(pattern)
	for _, file := range files {
		status, _ := os.ReadFile(file)
		for _, found := range regexp.MustCompile(field+`:\s+(\d+)`).FindAllSubmatch(status, -1) {
			number, _ := strconv.Atoi(string(found[1]))
			sum += number
		}
	}
	if sum == 0 {
		panic("no " + field + " in " + pattern)
	}
	return sum
}

func idleCost(w *World) {
	s := w.OnScreen(width, height, w.Command(Binary, "demo")).Shows("Which broker").Send(Down, " ").Shows("js.Publish")
	process := fmt.Sprint("/proc/", s.Cmd.Process.Pid)
	<-time.After(2 * time.Second)
	before := total(process+"/task/*/status", "ctxt_switches")
	<-time.After(10 * time.Second)
	wakeUps := total(process+"/task/*/status", "ctxt_switches") - before
	mebibytes := float64(total(process+"/status", "VmRSS")) / 1024
	report("memory with the demo open", fmt.Sprintf("%.1f MiB resident", mebibytes), "under 20 MiB", mebibytes < 20, "")
	report("idle CPU with the demo open", fmt.Sprintf("%d wake-ups in 10 s", wakeUps), "none", wakeUps == 0, "")
}

// remember stores 100,000 answers through the store's own code, 50 to a form.
func remember(w *World) {
	st := &store.Store{Dir: w.State()}
	for number := range 2000 {
		questions := []map[string]any{choice(labels(8))}
		for q := range 49 {
			questions = append(questions, map[string]any{"prompt": fmt.Sprintf("How should part %d of service %d be stored?", q, number), "options": labels(3)})
		}
		parsed, _, err := form.Parse([]byte(formOf(questions...)))
		Must(w.T, err)
		claim, err := st.Ask(store.NewRequest(store.Body{Form: parsed}, store.OriginOf(w.Project, "bench", "")), store.AskOptions{})
		Must(w.T, err)
		filled := claim.Sheet()
		for _, q := range filled.Visible() {
			_, err = filled.Do(sheet.Action{Op: sheet.Tick, At: sheet.Position{Page: q}})
			Must(w.T, err)
		}
		step, err := filled.Do(sheet.Action{Op: sheet.Submit, Via: answer.ViaTerminal})
		Must(w.T, err)
		_, err = decisions.Finish(st, claim.Request, *step.Result)
		Must(w.T, err)
		claim.Collected()
		claim.Release()
	}
}

func manyDecisions(w *World) {
	remember(w)
	eight := formOf(choice(labels(8)))
	withThem := parley(w, "with them", eight).firstFrame(showing("earlier answer"))
	withNone := parley(NewWorld(w.T), "with none", eight).firstFrame(firstList)
	m := inTurns(61, withThem, withNone)
	compare("first frame, 100,000 stored answers", m, "with them", "with none", 1.1)
	search := func(name, query string) trial {
		return trial{name, func() time.Duration {
			start := time.Now()
			found, err := w.Command(Binary, "decisions", query).Output()
			took := time.Since(start)
			Must(w.T, err)
			Contains(w.T, string(found), "Selected")
			return took
		}}
	}
	m = inTurns(21, search("a rare word", "service 1234"), search("a word in nearly all", "stored"))
	report("search 100,000 stored answers", m.text, "under 200 ms", max(m.of["a rare word"], m.of["a word in nearly all"]) < 200, "")
}

func scaling(w *World) {
	for _, kind := range []struct {
		what  string
		small int
		form  func(size int) string
	}{
		{"questions", 50, func(size int) string {
			questions := make([]map[string]any, size)
			for i := range questions {
				questions[i] = choice(labels(8))
			}
			return formOf(questions...)
		}},
		{"options", 10_000, func(size int) string { return formOf(choice(labels(size))) }},
		{"KB of Markdown", 20, func(size int) string {
			return formOf(map[string]any{"prompt": "Which?", "options": labels(8), "body": strings.Repeat("Some **bold** words, `code` and more text to wrap.\n\n", size*20)})
		}},
	} {
		few := fmt.Sprint(kind.small)
		many := fmt.Sprint(kind.small * 10)
		small := parley(w, few, kind.form(kind.small))
		large := parley(w, many, kind.form(kind.small*10))
		for _, timed := range []struct {
			what string
			m    medians
		}{
			{"first frame", inTurns(11, small.firstFrame(firstList), large.firstFrame(firstList))},
			{"key", inTurns(41, small.stepping(), large.stepping())},
		} {
			ratio := timed.m.of[many] / timed.m.of[few]
			figures := fmt.Sprintf("%.2f ms, then %.2f ms", timed.m.of[few], timed.m.of[many])
			report(fmt.Sprintf("%s, %s then %s %s", timed.what, few, many, kind.what), figures, "about 10 x at most", ratio <= 10, fmt.Sprintf(": %.1f x", ratio))
		}
	}
}
