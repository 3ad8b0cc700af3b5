//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

const askerKey = "\x14"

// in is the world of a program in a pane, with the server's true process id.
func (d desk) in(pane string) *World {
	return d.inside.With("TMUX="+d.Socket+","+d.get(pane, "#{pid}")+",0", "TMUX_PANE="+pane)
}

// seen waits until the one client shows a pane.
func (d desk) seen(pane string) {
	d.t.Helper()
	now := func() string { return strings.TrimSpace(d.Do("list-clients", "-F", "#{pane_id}")) }
	Until(d.t, func() bool { return now() == pane }, func() string { return pane + ", not " + now() })
}

func TestOneKeyGoesToTheAsker(t *testing.T) {
	t.Parallel()
	inEachTmux(t, func(t *testing.T, d desk) {
		client := d.attach()
		d.Do("new-session", "-d", "-s", "away", "-n", "café", "sh")
		d.Do("split-window", "-t", "%1", "sh")
		d.Do("resize-pane", "-Z", "-t", "%2")
		d.in("%0").Post(nameForm)
		d.in("%1").Post(queueForm)
		d.Do("new-window", "-t", "0:", "parley", "inbox")
		d.Do("split-window", "-d", "-t", "%3", "sh")
		d.Do("resize-pane", "-Z", "-t", "%3")
		back := func() {
			d.Do("switch-client", "-t", "%3")
			d.seen("%3")
		}
		client.Shows("shell · tmux 0:0 ·", "shell · tmux away:0.0 café ·", "ctrl+t asker's pane").Send("go there").Shows("Typing does nothing")
		d.seen("%3")
		client.Send(askerKey)
		d.seen("%0")
		back()
		client.Send(Down, Enter).Shows("Review", "tmux away:0.0").Send(askerKey)
		d.seen("%1")
		back()
		d.Do("kill-pane", "-t", "%1")
		client.Send(askerKey).Shows("pane has been closed")
		d.seen("%3")
	})
}

func TestAPopupMakesWayForTheAsker(t *testing.T) {
	t.Parallel()
	inEachTmux(t, func(t *testing.T, d desk) {
		client := d.attach()
		closes := func() { Until(t, func() bool { return !strings.Contains(client.Text(), "┌") }, client.Text) }
		asker := d.in("%0").Start(nameForm, "ask", "--ui", "popup")
		client.Shows("What name?").KeepQuiet().Send("Ada").Shows("│ Ada").Send(askerKey)
		closes()
		d.inside.Drafted("Ada")
		client.Send("echo first-$((40+2))", Enter).Shows("first-42")
		Equal(t, asker.Exited(), false)

		d.Do("new-window", "sh")
		d.Do("bind-key", "-n", "F5", "display-popup", "-E", "parley inbox")
		client.Send("\x1b[15~").Shows("1 waiting").Send(askerKey)
		d.seen("%0")
		closes()
		client.Send("echo second-$((40+2))", Enter).Shows("first-42", "second-42")
	})
}

func TestAnotherServersPaneIsNotTakenForTheAskers(t *testing.T) {
	t.Parallel()
	inEachTmux(t, func(t *testing.T, d desk) {
		d.in("%0").Post(nameForm)
		other := d.inside.With("TMUX=").Tmux(100, 30, "parley", "inbox")
		other.Shows("Naming").Press("C-t").Shows("another tmux server")
		d.inside.With("TMUX=").Open("inbox").Shows("Naming").Send(askerKey).Shows("not in tmux", "tmux 0:0")

		process := "/proc/" + d.get("%0", "#{pid}") + "/exe"
		d.Do("kill-server")
		Until(t, func() bool {
			_, err := os.Readlink(process)
			return err != nil
		}, func() string { return "the server to stop" })
		other.Press("C-t").Shows("server has stopped")
		d.Do("-f", os.DevNull, "new-session", "-d", "sh")
		d.Do("new-window", "parley", "inbox")
		d.attach().Shows("Naming").Send(askerKey).Shows("server has stopped")
		d.seen("%1")
	})
}

// looksRight checks a page at both widths and in both themes.
func (b *tab) looksRight(page string) *tab {
	for _, width := range []int64{360, 1280} {
		for _, theme := range []string{"dark", "light"} {
			b.must(b.resize(width, 800)).theme(theme)
			name := fmt.Sprint(page, "-", theme, "-", width)
			if found := b.violations(); found != "" {
				b.t.Errorf("%s: %s", name, found)
			}
			if *screenshots != "" {
				picture, err := b.wholePicture()
				Must(b.t, err)
				Must(b.t, os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o644))
			}
		}
	}
	return b
}

func TestThePageTellsAskersApartAndGoesToThem(t *testing.T) {
	t.Parallel()
	inEachTmux(t, func(t *testing.T, d desk) {
		d.Do("new-window", "sh")
		d.in("%0").Post(nameForm)
		d.in("%1").Post(queueForm)
		_, link := d.inside.With("TMUX=").Web()
		b := chromium(t, d.inside).do(chromedp.Navigate(link)).shows("shell · tmux 0:0", "shell · tmux 0:1")
		b.click("pane: Naming").shows("No terminal is attached")
		d.attach()
		b.click("pane: Naming").shows("now shows the asker's pane").looksRight("waiting")
		d.seen("%0")
		b.do(chromedp.Navigate(strings.Replace(link, "/?", "/forms/"+d.inside.Inbox(2)[0].ID+"?", 1))).shows("What name?", "billing-api #", "tmux 0:0")
	})
}

func TestFinishedFormsOnThePage(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	st := &store.Store{Dir: w.State()}
	for i := range 51 {
		Answer(t, st, Keep(t, st, fmt.Sprintf(`"Filler %d?"`, i)).ID, "nothing")
	}
	id := w.Post(nameForm)
	server, link := w.Web()
	b := chromium(t, w).do(chromedp.Navigate(link)).shows("Naming").click("Finished").shows("51 finished")
	b.click("Show older forms").until("document.activeElement.innerText", "Filler 0?")
	Answer(t, st, id, "<b>Ada</b>")
	b.shows("52 finished").keys("ada naming").shows("1 of 52 finished", "not collected").looksRight("finished")
	w.Run(0, "", "wait", id)
	b.shows("just now · collected").keys(kb.Enter).until("document.activeElement.innerText", "Naming").keys(kb.Enter)
	b.shows("Your answers", "<b>Ada</b>").looksRight("reading")
	b.click("Finished forms").shows("1 of 52 finished").click("Naming").shows("Your answers")

	b.click("Amend").shows("Review").do(chromedp.Reload()).shows("Review", "Inbox (1)").fieldHolds("Ada")
	b.click("Inbox").shows("No form is waiting")
	Must(t, server.Cmd.Process.Signal(os.Interrupt))
	server.Exits(0)
	w.Inbox(0)

	_, link = w.Web()
	reading := chromedp.Navigate(strings.Replace(link, "/?", "/finished/"+id+"?", 1))
	b.do(reading).click("Amend").shows("Review").fieldHolds("Ada").keys(" Lovelace", kb.Enter).shows("Cancel the form").click("Submit")
	b.shows("are submitted").do(reading).shows("amended")
	b.click("Forget the form").focusOn("Keep it").looksRight("forget").keys("yes forget it please ", kb.Enter, kb.Escape)
	b.until(`document.querySelector("dialog") === null`, "true")
	Contains(t, w.Run(0, "", "show", id), "Ada")
	b.click("Forget answer 1").click("Forget it").shows("Forgot the answer", "different answer, which stays")
	b.until(`document.body.textContent.includes("Ada")`, "false")
	b.click("Forget the form").click("Forget it").shows("The form is forgotten")
	w.Run(2, "", "show", id)
}
