//go:build e2e

package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	. "github.com/parley/parley/internal/testkit"
)

var wordRounds = flag.Int("rounds", 12, "how many forms TestEveryWordIsFound writes in")

// scene is one form with two text questions, in which two surfaces write at once.
type scene struct {
	*World
	t      *testing.T
	random *rand.Rand
	id     string
	words  []string

	browser *tab
	server  *Process // This is nil while the server is dead.
	link    string
}

// writer is a surface that has the form open. It never erases, and waits only until it has taken the word.
type writer interface {
	write(question int, word string)
	// end tries to submit the form or to send it back. Either may be refused, if the other surface has just changed the draft.
	end(sendsBack bool)
}

type wizardWriter struct {
	*Screen
	page int
}

func (s *scene) wizard() writer {
	screen := s.OnScreen(120, 50, s.Command(Binary, "inbox")).Shows("First?").Send(Enter).Shows("1. First?")
	return &wizardWriter{Screen: screen.KeepQuiet()}
}

func (w *wizardWriter) turnTo(page int) {
	w.Send(strings.Repeat(Tab, (page-w.page+3)%3))
	w.page = page
}

func (w *wizardWriter) write(question int, word string) {
	w.turnTo(question)
	const toEndOfText = "\x1b[1;5F"
	w.Send(toEndOfText, Paste(" "+word)).Shows(word)
}

func (w *wizardWriter) end(sendsBack bool) {
	w.turnTo(2)
	if sendsBack {
		w.Send("b", Paste("why?"))
	}
	w.Send(Enter)
}

// plainWriter stays on the two questions. A reply replaces the text, so it repeats the words of its earlier replies.
type plainWriter struct {
	*Screen
	page  int
	typed [2]string
}

func (s *scene) plain() writer {
	return &plainWriter{Screen: s.Open("inbox", "--ui", "plain").Shows("1. First?").Send("1\n").Shows("Question 1 of 2")}
}

// reply waits for the next prompt.
func (w *plainWriter) reply(line string) {
	prompts := strings.Count(w.Raw.String(), "\n> ")
	w.Send(line + "\n")
	Until(w.T, func() bool { return strings.Count(w.Raw.String(), "\n> ") > prompts }, w.Text)
}

func (w *plainWriter) write(question int, word string) {
	Until(w.T, func() bool { return strings.HasSuffix(w.Raw.String(), "> ") }, w.Text)
	if w.page == 2 {
		w.reply(fmt.Sprint(question + 2))
		w.reply("write")
		w.page = question
		defer func() { w.page = 2 }()
	}
	w.typed[w.page] += " " + word
	w.reply(w.typed[w.page])
	w.page++
}

func (w *plainWriter) end(sendsBack bool) {
	w.Send(strings.Repeat("\n", 2-w.page))
	if sendsBack {
		w.Send("return\nwhy?\n")
	} else {
		w.Send("submit\n")
	}
}

type pageWriter struct{ *tab }

func (s *scene) page() writer { return pageWriter{s.browser.newTab().openForm(s.link, s.id)} }

func (w pageWriter) write(question int, word string) {
	// It is one step, so that no reply from the server moves the caret in the middle of the word.
	w.eval(fmt.Sprintf(`(document.querySelectorAll("nav button")[%d].click(), ((field) => field.setSelectionRange(1e6, 1e6))(document.activeElement),
		document.execCommand("insertText", false, " %s"))`, question, word))
}

func (w pageWriter) end(sendsBack bool) {
	w.click("Review")
	if sendsBack {
		w.play("b<pause>why?")
	}
	w.play("⏎")
}

// toggleServer kills the server, or starts it and opens its new link.
func (s *scene) toggleServer() {
	if s.server != nil {
		s.server.Kill()
		s.server = nil
		return
	}
	s.server, s.link = s.Web()
	s.browser.do(chromedp.Navigate(s.link))
}

// end ends the form in one of every way there is. If a surface was refused, a script has the last word.
func (s *scene) end(way int, by writer, form string) {
	switch way {
	case 0, 1:
		by.end(way == 1)
	case 2:
		s.Run(0, "", "cancel", s.id)
	case 3:
		s.Open("inbox").Shows("First?").Send("xy").Shows("Cancelled")
	case 4:
		s.Run(0, "", "cancel", s.id)
		s.Run(0, `{"a":"x"}`, "answer", s.Post(form))
	}
	script := s.Start(`{"a":"x"}`, "answer", s.id)
	Until(s.t, script.Exited, script.Err.String)
}

func TestEveryWordIsFound(t *testing.T) {
	t.Parallel()
	const form = `[{"id":"a","prompt":"First?","required":false},{"id":"b","prompt":"Second?","required":false}]`
	const ways = 6
	for seed := range *wordRounds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			s := &scene{World: NewWorld(t), t: t, random: rand.New(rand.NewPCG(uint64(seed), 0))}
			s.id = s.Post(form)
			s.browser = chromium(t, s.World)
			s.toggleServer()
			kinds := []func() writer{s.page, s.page, s.wizard, s.plain}
			writers := []writer{kinds[s.random.IntN(len(kinds))](), kinds[s.random.IntN(len(kinds))]()}
			for step := range 14 {
				s.words = append(s.words, fmt.Sprintf("<w%d>", step))
				writers[s.random.IntN(2)].write(s.random.IntN(2), s.words[step])
				if s.random.IntN(5) == 0 {
					s.toggleServer()
				}
			}
			s.end(seed%ways, writers[0], form)
			if closing, isPage := writers[1].(pageWriter); isPage && s.random.IntN(2) == 0 {
				closing.close()
			}
			if s.server == nil {
				s.toggleServer()
			}
			shown := ""
			for _, word := range s.words {
				Until(t, func() bool {
					shown = s.Run(0, "", "show", s.id)
					return strings.Contains(shown, word)
				}, func() string { return word + " in:\n" + shown })
			}
			Lacks(t, shown, "Waiting:")
		})
	}
}
