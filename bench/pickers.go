package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	. "github.com/parley/parley/internal/testkit"
)

const width, height = 100, 30

// picker is a contestant, with the files it needs already written.
type picker struct {
	name  string
	start func() *Screen
}

func labels(count int) []string {
	all := make([]string, count)
	for i := range all {
		all[i] = fmt.Sprint("item ", i+1)
	}
	return all
}

func formOf(questions ...map[string]any) string {
	source, _ := json.Marshal(questions)
	return string(source)
}

func choice(options []string) map[string]any {
	return map[string]any{"prompt": "Which?", "options": options}
}

// command makes a contestant of a shell command. Every contestant starts through
// one shell, which points its stdout at the terminal, so all pay the same for that.
func command(w *World, name, script string, args ...string) picker {
	return picker{name, func() *Screen {
		return w.OnScreen(width, height, w.Command("/bin/sh", append([]string{"-c", "exec " + script + " >&2"}, args...)...))
	}}
}

func parley(w *World, name, form string) picker {
	return command(w, name, `"$0" ask "$1"`, Binary, w.Write(name+".json", form))
}

func pickers(w *World, count int, inquirerMode string) []picker {
	list := w.Write(fmt.Sprint("labels-", count), strings.Join(labels(count), "\n"))
	node, err := exec.LookPath("node")
	Must(w.T, err)
	inquirer, _ := filepath.Abs("inquirer.mjs")
	return []picker{
		parley(w, "parley", formOf(choice(labels(count)))),
		command(w, "fzf", `"$0" --reverse --pointer '>' < "$1"`, filepath.Join(programs, "fzf"), list),
		command(w, "inquirer", `"$0" "$1" "$2" "$3"`, node, inquirer, list, inquirerMode),
		command(w, "huh", `"$0" "$1"`, filepath.Join(programs, "huh"), list),
	}
}

// focused matches a screen on which the pointer is at an item.
func focused(number int) func(string) bool {
	return regexp.MustCompile(fmt.Sprintf(`[>❯] +(\d+ ○ )?item %d\b`, number)).MatchString
}

func showing(text string) func(string) bool {
	return func(screen string) bool { return strings.Contains(screen, text) }
}

func firstList(screen string) bool { return focused(1)(screen) && strings.Contains(screen, "item 8") }

// firstFrame times a start. parley is then cancelled, so that its next start stores a new form.
func (p picker) firstFrame(right func(string) bool) trial {
	return trial{p.name, func() time.Duration {
		s := p.start()
		took := s.When(right).Sub(s.Started)
		s.Send(CtrlC)
		Until(s.T, s.Exited, s.Text)
		return took
	}}
}

func (p picker) ready(right func(string) bool) *Screen {
	s := p.start()
	s.When(right)
	return s
}

// pause lets a program finish what it does after drawing, as it can between a person's keys.
func pause() { <-time.After(40 * time.Millisecond) }

// stepping times Down and Up in turns.
func (p picker) stepping() trial {
	s := p.ready(focused(1))
	onFirst := true
	return trial{p.name, func() time.Duration {
		pause()
		onFirst = !onFirst
		if onFirst {
			return s.Time(Up, focused(1))
		}
		return s.Time(Down, focused(2))
	}}
}
