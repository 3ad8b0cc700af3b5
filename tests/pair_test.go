//go:build unix

package tests

import (
	"fmt"
	"net"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

// behindProxy names a port and an origin in the settings, and returns a visitor that sends what a proxy would.
func behindProxy(t *testing.T, w *World) (phone *visitor, port int) {
	port = FreePort(t)
	w.Configure(fmt.Sprintf("[web]\nport = %d\nurl = \"https://desk.example\"\n", port))
	return &visitor{t: t, origin: fmt.Sprint("http://127.0.0.1:", port)}, port
}

var asProxied = []string{"Host", "desk.example", "Origin", "https://desk.example"}

// pair tries a link's code, and keeps the cookie if there is one.
func (v *visitor) pair(status int, link, name string) string {
	v.t.Helper()
	_, code, _ := strings.Cut(link, "#")
	response, text := v.request(status, "POST", "/pair", fmt.Sprintf(`{"code":%q,"name":%q}`, code, name), asProxied...)
	v.cookie, _, _ = strings.Cut(response.Header.Get("Set-Cookie"), ";")
	return text
}

func (v *visitor) inbox(status int) { v.request(status, "GET", "/api/inbox", "", asProxied...) }

func TestPairListAndRemove(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	phone, _ := behindProxy(t, w)
	Contains(t, w.Run(0, "", "doctor"), "not running now", "none is paired")
	Equal(t, w.Run(0, "", "devices", "--json"), "[]\n")

	pairing, link := w.Pair(80, 24)
	Contains(t, pairing.Text(), "▀")
	phone.pair(204, link, "Work phone")
	pairing.Shows(`Paired "Work phone"`).Exits(0)
	phone.inbox(200)
	_, code, _ := strings.Cut(link, "#")
	_, key, _ := strings.Cut(phone.cookie, "=")
	listed := w.Run(0, "", "devices", "--json")
	Lacks(t, w.Stored()+listed, code, strings.ReplaceAll(code, "-", ""), key)
	Lacks(t, listed, "Hash")
	Equal(t, Decode[[]store.Device](t, listed)[0].Name, "Work phone")

	w.Run(0, "", "forget", "--all", "--yes")
	Contains(t, w.Run(0, "", "devices")+w.Run(0, "", "doctor"), "Work phone\n  paired just now", "ok  devices   Work phone")
	w.Run(2, "", "devices", "--remove", "Work")
	w.Run(2, "", "devices", "--remove", "")
	Contains(t, w.Run(0, "", "devices", "--remove", "work phone"), `Removed "Work phone"`)
	phone.inbox(401)
}

func TestACodeEndsWithItsCommand(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	phone, _ := behindProxy(t, w)
	killed, link := w.Pair(80, 24)
	killed.Kill()
	Contains(t, phone.pair(403, link, ""), "was ended")

	replaced, _ := w.Pair(80, 24)
	interrupted, link := w.Pair(80, 24)
	replaced.Shows("another `parley pair`").Exits(1)
	Must(t, interrupted.Cmd.Process.Signal(syscall.SIGINT))
	interrupted.Exits(130)
	phone.pair(403, link, "")

	small, link := w.Pair(100, 12)
	Contains(t, small.Text(), "needs 37 columns and 22 rows")
	small.Resize(100, 30)
	small.Shows("▀")
	w.Advance(store.CodeLife)
	small.Shows("has run out").Exits(1)
	phone.pair(403, link, "")
}

func TestOnlyThePersonSeesACode(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.OnScreen(120, 24, w.ToTerminal(Binary, "pair")).Shows("[web]", "config.toml").Exits(2)
	behindProxy(t, w)
	Equal(t, w.Run(2, "", "pair"), "")
	Equal(t, w.Open("pair").Shows("only on a terminal").Exits(2), "")
	agent := w.With("GEMINI_CLI=1")
	agent.OnScreen(120, 24, agent.ToTerminal(Binary, "pair")).Shows("agent's shell").Exits(2)
	Equal(t, w.Stored("devices.json"), "")
}

func TestTheConfiguredPort(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, port := behindProxy(t, w)
	pairFails := func(w *World, cause string) {
		t.Helper()
		w.OnScreen(300, 24, w.ToTerminal(Binary, "pair")).Shows(cause).Exits(1)
		Contains(t, w.Run(0, "", "doctor"), cause)
	}
	other, err := net.Listen("tcp4", fmt.Sprint("127.0.0.1:", port))
	Must(t, err)
	Equal(t, w.Run(1, "", "web", "--no-open"), "")
	pairFails(w, "stop the program that has it")
	Must(t, other.Close())

	flagged, link := w.Web("--port", "0")
	Lacks(t, link, fmt.Sprint(":", port, "/"))
	pairFails(w, fmt.Sprintf("stop it (process %d)", flagged.Cmd.Process.Pid))
	flagged.Kill()

	elsewhere, _ := w.With("PARLEY_CONFIG=" + os.DevNull).Web()
	pairFails(w, "does not follow")
	Must(t, os.WriteFile(w.State("web.json"), []byte(`{"version":1,"port":1,"token":"released"}`), 0o600))
	pairFails(w, "an older parley")
	elsewhere.Kill()

	_, link = w.Web()
	Contains(t, link, fmt.Sprint(":", port, "/"))
}

func TestAnAskerIsToldThatThePortIsTaken(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	other, err := net.Listen("tcp4", "127.0.0.1:0")
	Must(t, err)
	defer func() { _ = other.Close() }()
	w.Configure(fmt.Sprintf("[web]\nport = %d\n", other.Addr().(*net.TCPAddr).Port))
	asker := w.Start(textForm, "ask", "--ui", "browser")
	asker.Exits(3)
	Contains(t, asker.Err.String(), "stop the program that has it")
}

func TestARunningServerFollowsTheSettings(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, local := w.Web()
	phone, _ := behindProxy(t, w)
	_, link := w.Pair(80, 24)
	phone.pair(204, link, "")
	phone.inbox(200)
	visit(t, local).request(200, "GET", "/api/inbox", "")
}

func TestATemporaryStoreLeavesThePortAndTheOrigin(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, port := behindProxy(t, w)
	asker := w.Start(textForm, "ask", "--no-store", "--ui", "browser")
	Until(t, func() bool { return strings.Contains(asker.Err.String(), "token=") }, asker.Err.String)
	said := asker.Err.String()
	link := strings.Fields(said[strings.Index(said, "http://"):])[0]
	Lacks(t, link, fmt.Sprint(":", port, "/"))
	visit(t, link).request(403, "GET", "/pair", "", asProxied...)
}
