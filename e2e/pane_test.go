//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

const (
	nameForm = `{"title":"Naming","questions":[{"id":"name","prompt":"What name?"}]}`
	dropForm = `{"prompt":"Drop the tables?","options":["Yes, drop them","No"]}`
)

var tallForm = `{"prompt":"Which of many?","options":[` + typists.Numbered(60) + `]}`

// desk is a tmux server whose first pane holds a report, and the world of an agent in that pane.
type desk struct {
	*Tmux
	t      *testing.T
	inside *World
}

// inEachTmux runs a test in Debian's tmux and in the pinned newer one.
func inEachTmux(t *testing.T, test func(*testing.T, desk)) {
	newer, err := filepath.Abs("../.tools/tmux-3.6a/bin")
	Must(t, err)
	for name, dir := range map[string]string{"system": filepath.Dir(program(t, "tmux")), "3.6": newer} {
		t.Run(name, func(t *testing.T) {
			_, err := os.Stat(filepath.Join(dir, "tmux"))
			Must(t, err)
			w := NewWorld(t).With("PATH=" + filepath.Dir(Binary) + ":" + dir + ":/usr/bin:/bin")
			server := w.Tmux(100, 30, "sh", "-c", "seq -f 'report line %g' 40; exec sh")
			test(t, desk{server, t, w.With("TMUX="+server.Socket+",1,0", "TMUX_PANE=%0")})
		})
	}
}

func (d desk) attach(flags ...string) *Screen {
	before := d.Do("list-clients")
	client := d.inside.OnScreen(100, 30, d.inside.With("TMUX=").ToTerminal(append(append([]string{d.Program, "-u", "-S", d.Socket}, flags...), "attach")...))
	Until(d.t, func() bool { return d.Do("list-clients") != before }, client.Text)
	return client
}

func (d desk) get(pane, format string) string {
	return strings.TrimSpace(d.Do("display-message", "-p", "-t", pane, format))
}

func (d desk) layout() string {
	return d.get("@0", "#{window_layout} #{window_zoomed_flag} #{pane_id}")
}

func (d desk) until(pane, format, want string) {
	d.t.Helper()
	Until(d.t, func() bool { return d.get(pane, format) == want }, func() string { return want + ", not " + d.get(pane, format) })
}

func (d desk) getsBack(layout string) {
	d.t.Helper()
	Until(d.t, func() bool { return d.layout() == layout }, func() string { return layout + ", not " + d.layout() })
}

func (d desk) rows(pane string) int {
	rows, err := strconv.Atoi(d.get(pane, "#{pane_height}"))
	Must(d.t, err)
	return rows
}

func (d desk) agent(flags ...string) *Agent {
	return d.inside.Agent(OldProtocol, nil, append([]string{"--wait", "1ms"}, flags...)...)
}

func says(t *testing.T, agent *Agent, ticket, want string) {
	t.Helper()
	var reply string
	Until(t, func() bool {
		reply = agent.Ask(ticket)
		return strings.Contains(reply, want)
	}, func() string { return want + " in: " + reply })
}

func TestAPaneOpensUnderTheAskerAndGivesTheLayoutBack(t *testing.T) {
	t.Parallel()
	inEachTmux(t, func(t *testing.T, d desk) {
		detached := d.inside.Start(queueForm, "ask")
		detached.Exits(3)
		Contains(t, detached.Err.String(), "no client is attached")

		client := d.attach()
		d.Do("split-window", "-d", "-h", "-l", "30", "sh")
		d.Do("set-option", "-w", "synchronize-panes", "on")
		layout := d.layout()
		first := d.inside.Start(dropForm, "ask")
		client.Shows("Drop the tables?", "report line 25", "report line 40")
		Equal(t, d.rows("%2"), 10)

		agent := d.agent()
		queued := agent.Ask(tallForm)
		Contains(t, queued, "waiting behind another form in a terminal pane.")
		client.KeepQuiet().Send(Enter).Shows(`again to submit "Yes,`).Send("2", Enter)
		Contains(t, first.Exits(0), `"value": "No"`)
		client.Shows("Which of many?", "item 12")
		Equal(t, d.rows("%2"), 20)
		client.KeepQuiet().Send(Enter).Shows("Enter again").Send(Enter)
		d.getsBack(layout)
		ticket, _ := Ticket(queued)
		says(t, agent, ticket, "Selected: item 1")
		// The shell beside the form has only its prompt, so it got none of the keys.
		Equal(t, len(strings.Fields(d.Do("capture-pane", "-p", "-t", "%1"))), 1)
	})
}

func TestAPaneTakesNoKeysMeantForElsewhere(t *testing.T) {
	t.Parallel()
	inEachTmux(t, func(t *testing.T, d desk) {
		client := d.attach()
		d.Do("new-window", "sh")
		for _, ui := range []string{"auto", "popup"} {
			Contains(t, d.agent("--ui", ui).Ask(`"Asked with `+ui+`?"`), "in a terminal pane, which is not on screen")
			client.KeepQuiet().Send("echo shell-$((40+2))-", ui, Enter).Shows("shell-42-" + ui)
			Lacks(t, client.Text(), "Asked with")
		}
		// An asker in the second window gets a pane of its own, which leaves the keyboard in a pane beside it.
		d.Do("split-window", "-h", "-t", "%1", "sh")
		beside := d.get("@1", "#{pane_id}")
		d.inside.With("TMUX_PANE=%1").Start(dropForm, "ask")
		client.Shows("Drop the tables?").KeepQuiet().Send("echo beside-$((40+2))", Enter).Shows("beside-42")
		Equal(t, d.get("@1", "#{pane_id}"), beside)
		d.Do("select-window", "-t", "@0")
		client.Shows("Asked with auto?")
		d.inside.Inbox(3)
	})
}

func TestAPaneKeepsWhatCameTogetherWithTheSubmit(t *testing.T) {
	t.Parallel()
	inEachTmux(t, func(t *testing.T, d desk) {
		client := d.attach()
		layout := d.layout()
		asked := d.inside.Start(dropForm, "ask")
		client.Shows("Drop the tables?").KeepQuiet().Send("2").Shows("❯ 2")
		d.Do("send-keys", "-t", "%1", "-l", "\rhasty words")
		Lacks(t, asked.Exits(0), "hasty")
		d.getsBack(layout)
		Contains(t, d.inside.Run(0, "", "show", "--unsent"), "hasty words")
	})
}

func TestAControlModeClientGetsAPane(t *testing.T) {
	t.Parallel()
	inEachTmux(t, func(t *testing.T, d desk) {
		d.attach("-C")
		for _, ui := range []string{"auto", "popup"} {
			asker := d.inside.Start(nameForm, "ask", "--ui", ui)
			d.Shows("What name?").KeepQuiet().Press(ui, "Enter")
			Contains(t, asker.Exits(0), `"text": "`+ui+`"`)
			d.until("@0", "#{window_panes}", "1")
		}
	})
}

func TestAZoomIsGivenBack(t *testing.T) {
	t.Parallel()
	inEachTmux(t, func(t *testing.T, d desk) {
		client := d.attach()
		d.Do("split-window", "-d", "-h", "sh")
		for _, zoomed := range []string{"%0", "%1"} {
			d.Do("select-pane", "-t", zoomed)
			d.Do("resize-pane", "-Z", "-t", zoomed)
			layout := d.layout()
			asker := d.inside.Start(nameForm, "ask")
			d.until("@0", "#{window_panes}", "3")
			if zoomed == "%0" {
				client.Shows("What name?")
			} else {
				d.until("@0", "#{window_zoomed_flag} #{pane_id}", "1 %1")
			}
			Until(t, func() bool { return strings.Contains(asker.Err.String(), "is waiting") }, asker.Err.String)
			d.inside.Run(0, "", "cancel", d.inside.Inbox(1)[0].ID)
			asker.Exits(130)
			// The pane says for a moment why its form closed.
			Until(t, func() bool {
				d.inside.Advance(typists.PauseTime)
				return d.layout() == layout
			}, d.layout)
		}
	})
}

func TestAPaneBehindAZoomedOneIsNotOnScreen(t *testing.T) {
	t.Parallel()
	inEachTmux(t, func(t *testing.T, d desk) {
		client := d.attach()
		d.Do("split-window", "-h", "-Z", "sh")
		agent := d.agent()
		waiting := agent.Ask(dropForm)
		Contains(t, waiting, "in a terminal pane, which is not on screen")
		d.Do("select-pane", "-t", "%2", ";", "resize-pane", "-Z", "-t", "%2")
		client.Shows("Drop the tables?")
		ticket, _ := Ticket(waiting)
		Contains(t, agent.Ask(ticket), "waiting in a terminal pane.")
		// Up and Enter run a shell's last command again.
		client.KeepQuiet().Send(Up, Enter).Shows("Enter again")
	})
}

func TestAPaneCopiesAndStaysToShowUnsentText(t *testing.T) {
	t.Parallel()
	inEachTmux(t, func(t *testing.T, d desk) {
		client := d.attach()
		layout := d.layout()
		_, id := Ticket(d.agent().Ask(dropForm))
		client.Shows("Drop the tables?").KeepQuiet().Send("\x19").Shows("Copied")
		Contains(t, d.Do("show-buffer"), "Drop the tables?")
		client.Send("c", Paste("my own words")).Shows("my own words")
		d.inside.Run(0, "", "cancel", id)
		client.Shows("was withdrawn", "my own words", "parley show "+id).KeepQuiet().Send("q")
		d.getsBack(layout)
	})
}

func TestAPopupOpensOnlyWhereItCan(t *testing.T) {
	t.Parallel()
	inEachTmux(t, func(t *testing.T, d desk) {
		client := d.attach()
		asked := d.inside.Start(nameForm, "ask", "--ui", "popup", "--state-dir", "odd #{x} dir;")
		client.Shows("What name?", "report line 20")
		Equal(t, d.get("@0", "#{window_panes}"), "1")
		client.KeepQuiet().Send("Ada", Enter)
		Contains(t, asked.Exits(0), `"text": "Ada"`)
		Contains(t, asked.Err.String(), "if the popup is closed, `parley inbox` opens the form")
		client.Shows("report line 40")

		// With no room for a pane, the form waits until a popup can open.
		d.Do("split-window", "-d", "-v", "-l", "22", "sh")
		Launch(t, d.inside.Command(d.Program, "display-popup", "-T", "their title", "-E", "echo theirs; read line"))
		client.Shows("theirs")
		agent := d.agent()
		waiting := agent.Ask(dropForm)
		Contains(t, waiting, "not on screen")
		client.Shows("their title")
		d.Do("new-window", "sh")
		client.Send(Enter)
		Until(t, func() bool { return !strings.Contains(client.Text(), "theirs") }, client.Text)
		ticket, _ := Ticket(waiting)
		Contains(t, agent.Ask(ticket), "not on screen")
		d.Do("select-window", "-t", "@0")
		says(t, agent, ticket, "waiting in a terminal popup.")
		client.Shows("Drop the tables?").KeepQuiet().Send(Enter).Shows("Enter again")
		Lacks(t, d.Do("show-options", "-s"), "@parley")
	})
}

func TestAClosedPaneComesBackButOneLeftForLaterDoesNot(t *testing.T) {
	t.Parallel()
	inEachTmux(t, func(t *testing.T, d desk) {
		client := d.attach()
		agent := d.agent()
		ticket, _ := Ticket(agent.Ask(nameForm))
		client.Shows("What name?").KeepQuiet().Send("Ada")
		d.inside.Drafted("Ada")
		d.Do("kill-pane", "-t", "%1")
		Until(t, func() bool {
			agent.Ask(ticket)
			return d.get("@0", "#{window_panes}") == "2"
		}, client.Text)
		client.Shows("draft is restored", "│ Ada").KeepQuiet().Send(Tab, "\x1b").Shows("l later").Send("l")
		d.until("@0", "#{window_panes}", "1")
		Contains(t, agent.Ask(ticket), "waiting in `parley inbox`, which is not open now")
	})
}

func TestAPaneWithoutAStoreCannotBeLeftForLater(t *testing.T) {
	t.Parallel()
	inEachTmux(t, func(t *testing.T, d desk) {
		client := d.attach()
		agent := d.agent("--no-store")
		waiting := agent.Ask(nameForm)
		Contains(t, waiting, "The form is waiting in a terminal pane.")
		client.Shows("What name?").KeepQuiet().Send("Ada", Tab, "\x1b")
		Lacks(t, client.Shows("Cancel this form?").Text(), "later")
		client.Send("n", Enter)
		ticket, _ := Ticket(waiting)
		says(t, agent, ticket, "Text: Ada")
		Equal(t, d.inside.Stored(), "")
	})
}

func TestAStoppedInboxHandsItsFormsToAPane(t *testing.T) {
	t.Parallel()
	inEachTmux(t, func(t *testing.T, d desk) {
		client := d.attach()
		d.Do("new-window", "-d", "sh")
		inbox := func(keys ...string) { d.Do(append([]string{"send-keys", "-t", "%1"}, keys...)...) }
		inboxShows := func(text string) {
			screen := func() string { return d.Do("capture-pane", "-p", "-t", "%1") }
			Until(t, func() bool { return strings.Contains(screen(), text) }, screen)
		}
		inbox("parley inbox", "Enter")
		inboxShows("0 waiting")
		asker := d.inside.Start(nameForm, "ask")
		inboxShows("1 waiting")
		Equal(t, d.get("@0", "#{window_panes}"), "1")
		inbox("C-z")
		client.Shows("What name?").KeepQuiet().Send("Ada", Enter)
		Contains(t, asker.Exits(0), `"text": "Ada"`)
	})
}

func TestZellijPane(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	zellij := program(t, "zellij")
	w = w.With("PATH="+filepath.Dir(Binary)+":"+filepath.Dir(zellij)+":/usr/bin:/bin", "SHELL=/bin/sh")
	w.Write("../.config/zellij/config.kdl", "show_startup_tips false\nshow_release_notes false\n")
	w.Write("form.json", dropForm)
	t.Cleanup(func() { _ = w.Command(zellij, "kill-all-sessions", "--yes").Run() })
	act := func(action ...string) {
		// zellij now and then fails to find a session that is there.
		var out []byte
		Until(t, func() bool {
			var err error
			out, err = w.Command(zellij, append([]string{"--session", "desk", "action"}, action...)...).CombinedOutput()
			return err == nil
		}, func() string { return string(out) })
	}
	// The agent asks once the test has made the file "go", by which time the person is in a second tab.
	const ask = "seq -f 'report line %g' 40; until [ -e go ]; do sleep 0.02; done; parley ask form.json --format text 2>err </dev/null"
	screen := w.Tmux(110, 44, zellij, "--session", "desk").Shows("Pane #1").Press(ask, "Enter").Shows("report line 40")
	act("new-tab")
	screen.Shows("Tab #2").Hides("report line")
	w.Write("go", "")
	told := func() string {
		text, _ := os.ReadFile(filepath.Join(w.Project, "err"))
		return string(text)
	}
	Until(t, func() bool { return strings.Contains(told(), "not on screen") }, told)
	screen.Press("echo shell-$((40+2))", "Enter").Shows("shell-42")
	Lacks(t, screen.Text(), "Drop the tables?")

	act("go-to-tab", "1")
	screen.Shows("Drop the tables?", "report line 20", "report line 40").KeepQuiet()
	screen.Press("Enter").Shows("Enter again").Press("2", "Enter").Shows("Selected: No").Hides("parley ─").Shows("report line 10")
}
