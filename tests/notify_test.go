//go:build unix

package tests

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parley/parley"
	"github.com/parley/parley/internal/store"
	. "github.com/parley/parley/internal/testkit"
)

const notifiedForm = `{"title": "Secret plan", "questions": [{"id": "name", "type": "text", "prompt": "Which name?"}]}`

// loggingNotifier keeps its lines, and the id of the process that ran it, in HOME.
const loggingNotifier = `[notify]
after = "0s"
command = ["sh", "-c", "echo $PPID > notifier.pid; cat >> notified"]
`

func notified(w *World) string {
	content, _ := os.ReadFile(filepath.Join(w.Home, "notified"))
	return string(content)
}

func awaitNotified(w *World, event, id string) {
	w.T.Helper()
	want := fmt.Sprintf(`{"event":%q,"id":%q`, event, id)
	Until(w.T, func() bool { return strings.Contains(notified(w), want) }, func() string { return want + " in:\n" + notified(w) })
}

// notifyingWorld has settings, and unsets them at the end of the test so that the notifier leaves.
func notifyingWorld(t *testing.T, settings string) *World {
	w := NewWorld(t)
	w.Configure(settings)
	t.Cleanup(func() { unsetForGood(w) })
	return w
}

// unsetForGood empties the settings, and lets days pass until the notifier has given up on them.
func unsetForGood(w *World) {
	w.Configure("")
	Until(w.T, func() bool {
		w.Advance(24 * time.Hour)
		return !w.NotifierRuns()
	}, func() string { return "the end of the notifier" })
}

func TestAFormIsNotifiedOnceThoughItsCallerGoesAndTheNotifierIsKilled(t *testing.T) {
	t.Parallel()
	w := notifyingWorld(t, loggingNotifier)
	id := w.Post(notifiedForm)
	awaitNotified(w, "waiting", id)
	st := &store.Store{Dir: w.State()}
	Until(t, func() bool { return st.WasNotified(id, store.Command) }, func() string { return "the marker" })
	written, _ := os.ReadFile(filepath.Join(w.Home, "notifier.pid"))
	pid, err := strconv.Atoi(strings.TrimSpace(string(written)))
	Must(t, err)
	Must(t, syscall.Kill(pid, syscall.SIGKILL))
	w.NotifierLeaves()

	w.Inbox(1)
	Until(t, w.NotifierRuns, func() string { return "a new notifier" })
	w.Run(0, "", "cancel", id)
	awaitNotified(w, "ended", id)
	w.NotifierLeaves()
	Equal(t, strings.Count(notified(w), "\n"), 2)
	Lacks(t, notified(w), "Secret")
}

func TestNoFormIsMissedWhileTheNotifierLeaves(t *testing.T) {
	t.Parallel()
	w := notifyingWorld(t, loggingNotifier)
	for range 8 {
		id := w.Post(notifiedForm)
		awaitNotified(w, "waiting", id)
		Answer(t, &store.Store{Dir: w.State()}, id, "ledger")
	}
	w.NotifierLeaves()
	Equal(t, strings.Count(notified(w), `"waiting"`), 8)
}

func TestTheNotifierHoldsNoPipeOfItsCaller(t *testing.T) {
	t.Parallel()
	w := notifyingWorld(t, loggingNotifier)
	reading, writing, err := os.Pipe()
	Must(t, err)
	command := w.Command(Binary, "ask", "--ui", "inbox", "--wait", "0", w.Write("form.json", notifiedForm))
	command.Stdout, command.Stderr, command.ExtraFiles = writing, writing, []*os.File{writing}
	asker := Launch(t, command)
	Must(t, writing.Close())
	asker.Exits(4)
	Must(t, reading.SetReadDeadline(time.Now().Add(Patience)))
	_, err = io.ReadAll(reading)
	Must(t, err)
	Equal(t, w.NotifierRuns(), true)
}

func TestAFormOnTheCallersOwnScreenIsNotifiedAfterItsTime(t *testing.T) {
	t.Parallel()
	w := notifyingWorld(t, strings.Replace(loggingNotifier, "0s", "10m", 1))
	command := w.Command(Binary, "ask", "--ui", "plain", w.Write("form.json", notifiedForm))
	_, err := command.StdinPipe()
	Must(t, err)
	Launch(t, command)
	Until(t, w.NotifierRuns, func() string { return "the notifier" })
	Equal(t, notified(w), "")
	w.Advance(10 * time.Minute)
	awaitNotified(w, "waiting", w.Inbox(1)[0].ID)
}

func TestAFormThatNothingShowsIsLeftToItsNotification(t *testing.T) {
	t.Parallel()
	w := notifyingWorld(t, loggingNotifier)
	asker := w.Start(notifiedForm, "ask")
	id := w.Inbox(1)[0].ID
	awaitNotified(w, "waiting", id)
	Until(t, func() bool { return strings.Contains(asker.Err.String(), "a notification") }, asker.Err.String)
	w.Run(0, `{"name": "ledger"}`, "answer", id)
	Contains(t, asker.Exits(0), "ledger")
	Contains(t, asker.Err.String(), "no inbox is running")

	w.Run(3, notifiedForm, "ask", "--no-store")
	w.Run(3, "", "demo")
	Contains(t, w.Run(1, "", "doctor", "--notify", "--no-store"), "off, so nothing is notified")
}

func TestTheModelIsToldHowTheNotificationStands(t *testing.T) {
	t.Parallel()
	w := notifyingWorld(t, "[notify]\nafter = \"0s\"\ncommand = [\"false\"]\n")
	agent := w.Agent(NewProtocol, nil, "--wait", "10ms")
	ticket, id := Ticket(agent.Ask(notifiedForm))
	told := ""
	isTold := func(words string) {
		t.Helper()
		Until(t, func() bool {
			told = agent.Ask(ticket)
			return strings.Contains(told, words)
		}, func() string { return words + " in " + told })
		Lacks(t, told, "ERROR")
	}
	isTold("no notification has been sent, because sending fails")
	Contains(t, w.Run(0, "", "doctor"), "exit status 1 from false")
	Contains(t, w.Run(1, "", "doctor", "--notify"), "exit status 1 from false")

	w.Configure(loggingNotifier)
	awaitNotified(w, "waiting", id)
	isTold("a notification has been sent")
	Lacks(t, w.Run(0, "", "doctor", "--notify"), "fail")
	awaitNotified(w, "waiting", "test")
}

func TestTheHostsDialogComesFirstUnlessTheNotificationLeadsToThePage(t *testing.T) {
	t.Parallel()
	for _, protocol := range []string{OldProtocol, NewProtocol} {
		t.Run(protocol, func(t *testing.T) {
			w := notifyingWorld(t, loggingNotifier)
			var dialogs atomic.Int32
			declines := func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
				dialogs.Add(1)
				return &mcp.ElicitResult{Action: "decline"}, nil
			}
			agent := w.Agent(protocol, &mcp.ClientOptions{ElicitationHandler: declines}, "--wait", "10ms")
			told := agent.Ask(notifiedForm)
			Contains(t, told, "Nothing is answered yet", "a notification")
			Equal(t, dialogs.Load(), 1)

			freed := takePort(t)
			Must(t, freed.Close())
			w.Configure(loggingNotifier + phoneSettings(freed))
			ticket, _ := Ticket(told)
			Contains(t, agent.Ask(ticket), "a notification")
			Equal(t, dialogs.Load(), 1)
		})
	}
}

func TestAHostThatFailsToShowItsDialogIsNotAskedAgain(t *testing.T) {
	t.Parallel()
	w := notifyingWorld(t, loggingNotifier)
	var dialogs atomic.Int32
	fails := func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		dialogs.Add(1)
		return nil, errors.New("no screen")
	}
	agent := w.Agent(OldProtocol, &mcp.ClientOptions{ElicitationHandler: fails}, "--wait", "10ms")
	ticket, _ := Ticket(agent.Ask(notifiedForm))
	told := agent.Ask(ticket)
	Contains(t, told, "a notification")
	Lacks(t, told, "ERROR")
	Equal(t, dialogs.Load(), 1)
}

func takePort(t *testing.T) net.Listener {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	Must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

// phoneSettings name a listener's port for the server.
func phoneSettings(listener net.Listener) string {
	return fmt.Sprintf("[web]\nurl = \"https://desk.example\"\nport = %d\n", listener.Addr().(*net.TCPAddr).Port)
}

func TestTheServerIsUpWhileAFormWaitsAndATakenPortIsTrouble(t *testing.T) {
	t.Parallel()
	taken := takePort(t)
	port := taken.Addr().(*net.TCPAddr).Port
	w := notifyingWorld(t, phoneSettings(taken))
	st := &store.Store{Dir: w.State()}
	w.Post(notifiedForm)
	Until(t, func() bool { return st.NotifyTrouble() != "" }, func() string { return "trouble" })
	Contains(t, w.Run(0, "", "doctor"), fmt.Sprintf("port %d is taken", port))

	Must(t, taken.Close())
	Until(t, func() bool {
		w.Advance(time.Second)
		address, _ := st.WebAddress()
		return address.Port == port && st.NotifyTrouble() == ""
	}, st.NotifyTrouble)
}

func TestUnsettingTheNotifierEndsItAndItsTrouble(t *testing.T) {
	t.Parallel()
	w := notifyingWorld(t, "[notify]\nafter = \"0s\"\ncommand = [\"false\"]\n")
	st := &store.Store{Dir: w.State()}
	w.Post(notifiedForm)
	Until(t, func() bool { return st.NotifyTrouble() != "" }, func() string { return "trouble" })
	unsetForGood(w)
	Equal(t, st.NotifyTrouble(), "")
	w.Post(notifiedForm)
	Equal(t, w.NotifierRuns(), false)
}

func TestTheNotifierOutlastsAGapInTheSettings(t *testing.T) {
	t.Parallel()
	w := notifyingWorld(t, "[notify]\ncommand = [\"true\"]\n")
	st := &store.Store{Dir: w.State()}
	// The notifier drops the trouble of a way that is unset, which shows that it has seen the gap.
	passGap := func() {
		Must(t, st.NoteTrouble(store.Command, "trouble"))
		w.Configure("")
		Until(t, func() bool { return st.NotifyTrouble() == "" }, st.NotifyTrouble)
	}
	id := w.Post(notifiedForm)
	passGap()
	w.Configure(loggingNotifier)
	Until(t, func() bool { return st.WasNotified(id, store.Command) }, func() string { return "the notification" })
	passGap()
	Answer(t, st, id, "ledger")
	w.Configure(loggingNotifier)
	awaitNotified(w, "ended", id)
}

func TestAFormThatIsAskedDuringATypoIsNotifiedOnceItIsMended(t *testing.T) {
	t.Parallel()
	for finding, typo := range map[string]string{
		"did you mean [notify]?":   strings.Replace(loggingNotifier, "[notify]", "[notfy]", 1),
		"this line cannot be read": "[notify]\ncommand = \"tell\n",
	} {
		t.Run(finding, func(t *testing.T) {
			w := notifyingWorld(t, typo)
			id := w.Post(notifiedForm)
			Contains(t, w.Run(1, "", "doctor", "--notify"), finding, "none is set")
			w.Configure(loggingNotifier)
			awaitNotified(w, "waiting", id)
		})
	}
}

func TestANotifierThatIsStoppedLetsTheCommandFinish(t *testing.T) {
	t.Parallel()
	w := notifyingWorld(t, "")
	id := w.Post(notifiedForm)
	// The command stops the notifier itself, and is still at work when the signal arrives.
	w.Configure(strings.Replace(loggingNotifier, "echo $PPID > notifier.pid", "kill $PPID; sleep 0.1", 1))
	w.Start("", "notifier").Exits(0)
	Contains(t, notified(w), id)
	Equal(t, (&store.Store{Dir: w.State()}).WasNotified(id, store.Command), true)
}

func TestANotifierThatIsKilledBeforeNtfyRepliesStillWithdraws(t *testing.T) {
	t.Parallel()
	w := notifyingWorld(t, "")
	var heard atomic.Value
	ntfy := httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, request *http.Request) {
		_, _ = io.ReadAll(request.Body)
		heard.Store(request.URL.Path)
		if request.Method == http.MethodPost {
			<-request.Context().Done()
		}
		_, _ = fmt.Fprint(reply, `{"id": "Xq3", "event": "message_clear"}`)
	}))
	t.Cleanup(ntfy.Close)
	id := w.Post(notifiedForm)
	w.Advance(time.Hour)
	w.Configure(fmt.Sprintf("[notify]\nntfy = \"%s/topic\"\n", ntfy.URL))
	command := w.Command(Binary, "notifier")
	Launch(t, command)
	Until(t, func() bool { return heard.Load() == "/" }, func() string { return "the post" })
	Must(t, command.Process.Kill())
	w.NotifierLeaves()
	w.Run(0, "", "cancel", id)
	Until(t, func() bool { return heard.Load() == "/topic/parley-"+id+"/clear" }, func() string { return "the withdrawal" })
}

func TestAHooksFormIsNotified(t *testing.T) {
	t.Parallel()
	w := notifyingWorld(t, loggingNotifier)
	claudeAsks(w)
	Until(t, func() bool { return strings.Contains(notified(w), `"waiting"`) }, func() string { return "the notification" })
}

func TestAFormFromTheGoAPIIsNotified(t *testing.T) {
	w := NewWorld(t)
	t.Setenv("HOME", w.Home)
	t.Setenv("PATH", w.Getenv("PATH"))
	t.Setenv("PARLEY_CONFIG", w.Configure(loggingNotifier))
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	asked, err := parley.Ask(ctx, Parse(t, notifiedForm), parley.Options{UI: parley.Inbox, StateDir: w.State(), Stderr: io.Discard})
	Must(t, err)
	awaitNotified(w, "waiting", asked.ID)
	w.Run(0, "", "cancel", asked.ID)
	w.NotifierLeaves()
}

func TestTheNotifierEndsWithItsStore(t *testing.T) {
	t.Parallel()
	w := notifyingWorld(t, "")
	id := w.Post(notifiedForm)
	w.Configure(loggingNotifier)
	notifier := w.Start("", "notifier")
	awaitNotified(w, "waiting", id)
	Must(t, os.Rename(w.State(), filepath.Join(w.Home, "moved")))
	notifier.Exits(0)
	Equal(t, (&store.Store{Dir: w.State()}).Gone(), true)
}
