//go:build unix

package tests

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/tidwall/gjson"

	. "github.com/parley/parley/internal/testkit"
)

// answerPlainly asks the radio form in plain mode, and returns stderr.
func answerPlainly(w *World, flags ...string) string {
	asking := w.Start("1\n", append([]string{"ask", w.Write("form.json", radioForm), "--ui", "plain"}, flags...)...)
	Contains(w.T, asking.Result(0).Text(), "Selected: yes")
	return asking.Err.String()
}

func TestConfigPrintsWhatIsInForce(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	defaults := w.Run(0, "", "config")
	Contains(t, defaults, "There is no file at "+w.Home, "store = true", `after = "60s"`)
	path := w.Configure(defaults)
	Contains(t, w.With("PARLEY_NO_STORE=1").Run(0, "", "config"), "# "+path+"\n", "store = false")

	w.Configure("colour = 1\n[notify]\nntfy = 'https://ntfy.example/private'\ntoken = 'tk_secret'\n")
	Lacks(t, w.Run(0, "", "config"), "private", "tk_secret")
	onTerminal := w.OnScreen(100, 40, w.Command("/bin/sh", "-c", "parley config >&2")).Shows("https://ntfy.example/private", "line 1")
	Lacks(t, onTerminal.Raw.String(), "tk_secret")

	w.Configure("ui = 'popup'\n[web]\nport = 'x'\n")
	broken := w.Start("", "config")
	Contains(t, broken.Exits(2), `ui = "popup"`)
	Equal(t, strings.Count(broken.Err.String(), path+", line 3: port must be"), 1)
	Contains(t, w.Run(0, "", "doctor"), "line 3: port must be")
}

func TestFlagsBeatVariablesWhichBeatTheFile(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Configure("store = true")
	answerPlainly(w.With("PARLEY_NO_STORE=1"))
	w.Configure("\ufeffstore = false\r\n")
	Lacks(t, answerPlainly(w), "config.toml")
	Equal(t, claudeAsks(w).Exits(0), "")
	Lacks(t, w.Agent(NewProtocol, nil).Ask(radioForm), "is kept")
	amending := w.Start("", "amend", "abc")
	amending.Exits(2)
	Contains(t, amending.Err.String(), "config.toml turns storing off", "--no-store=false")
	Equal(t, w.Stored(), "")
	answerPlainly(w.With("PARLEY_NO_STORE=1"), "--no-store=false")
	Contains(t, w.Stored(), "Ship it?")

	w.Write("../.claude.json", `{"mcpServers":{"parley":{"command":"parley","args":["mcp","--no-store=false"]}}}`)
	claudeAsks(w)
	w.Inbox(1)
}

func TestTheFilesUIHoldsWhereItCan(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	form := w.Write("form.json", radioForm)
	w.Configure("ui = 'plain'")
	Contains(t, w.Run(0, "1\n", "ask", form), `"plain"`)
	w.Open("ask", form, "--ui", "auto").Shows("❯ 1").Send(CtrlC).Result(130)
	Contains(t, w.Agent(NewProtocol, nil).Ask(radioForm), "is kept")
	Lacks(t, w.Open("inbox").Shows("Shipping").Raw.String(), "\x1b[?1049h")

	w.Configure("ui = 'inbox'")
	w.Run(4, "", "ask", w.Write("text.json", textForm), "--wait", "1ms")
	w.Configure("ui = 'inbox'\nstore = false")
	asking := w.Open("ask", form).Shows("Ship it?").Send(Enter)
	asking.Result(0)
	Contains(t, w.Run(0, "", "doctor"), "line 1: the inbox needs the store")
}

func TestABrokenFileLosesNoForm(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Configure("[web\nstore = false\n")
	Equal(t, strings.Count(answerPlainly(w), "storing stays off"), 1)
	Equal(t, w.Stored(), "")

	w.Configure("[keys]\nnote = [\"n]\n")
	asking := w.Open("ask", w.Write("form.json", radioForm)).Shows("Your settings file has a mistake").Send(Enter)
	asking.Result(0)
	asking.Shows("parley: /")
	Contains(t, w.Stored(), "Ship it?")

	elsewhere := w.Start(textForm, "ask", "--ui", "inbox", "--wait", "1ms")
	id := elsewhere.Result(4).ID
	first, rest, _ := strings.Cut(elsewhere.Err.String(), "\n")
	Equal(t, first, id)
	Equal(t, strings.Count(rest, "line 2"), 1)

	waking := w.Start("{}", "hook", "claude", "wake")
	Equal(t, waking.Exits(0)+waking.Err.String(), "")
}

func TestASettingsFileThatIsAPipeHangsNothing(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	pipe := filepath.Join(w.Home, "pipe")
	Must(t, syscall.Mkfifo(pipe, 0o600))
	Contains(t, answerPlainly(w.With("PARLEY_CONFIG="+pipe)), "not a regular file", "storing stays off")
	Equal(t, w.Stored(), "")
	w.Configure("broken")
	Lacks(t, answerPlainly(w.With("PARLEY_CONFIG="+os.DevNull)), "settings", "config")
}

func TestRemappedKeysReachTheInboxAndThePage(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(radioForm)
	_, link := w.Web()
	w.Configure("[keys]\nnote = ['n', 'N']\n")
	_, pages := visit(t, link).request(http.StatusOK, "GET", "/api/forms/"+id+"/pages", "")
	Equal(t, gjson.Get(pages, `keys.#(scope=="question").bindings.#(command=="note").keys`).Raw, `["n","N"]`)
	Lacks(t, gjson.Get(pages, "keys").Raw, "optionNote")

	inbox := w.Open("inbox").Shows("1 waiting").Send(Enter).Shows("Ship it?").KeepQuiet().Send("N", Paste("soon"), Enter)
	inbox.Shows("Your note (n)").Send(Enter)
	Contains(t, w.Run(0, "", "wait", id), `"note": "soon"`)
}
