package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parley/parley/internal/store"
	. "github.com/parley/parley/internal/testkit"
)

// awaitInHome waits until a file in HOME holds a text, and returns all of it.
func awaitInHome(w *World, name, part string) string {
	w.T.Helper()
	var content []byte
	Until(w.T, func() bool {
		content, _ = os.ReadFile(filepath.Join(w.Home, name))
		return strings.Contains(string(content), part)
	}, func() string { return fmt.Sprintf("%s in %s:\n%s", part, name, content) })
	return string(content)
}

func TestTheNotifierOutlivesItsCallerOnWindows(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	script := w.Write("notify.bat", "@echo off\r\nset /p line=\r\n>>notified echo %line%\r\n")
	w.Configure("[notify]\nafter = \"0s\"\ncommand = ['" + script + "']\n")
	id := w.Post(textForm)
	awaitInHome(w, "notified", `{"event":"waiting","id":"`+id)
	w.Run(0, "", "cancel", id)
	awaitInHome(w, "notified", `{"event":"ended","id":"`+id)
	w.NotifierLeaves()
}

func TestTheWebServerOutlivesItsCallerButNotItsStoreOnWindows(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w = w.With("BROWSER=" + w.Write("my browser.bat", "@echo off\r\n>\"%USERPROFILE%\\opened\" echo %*\r\n"))
	id := w.Start(textForm, "ask", "--ui", "browser", "--wait", "0").Result(4).ID
	st := &store.Store{Dir: w.State()}
	address, running := st.WebAddress()
	Equal(t, running, true)
	server, err := os.FindProcess(address.Process)
	Must(t, err)
	t.Cleanup(func() { _ = server.Kill() })
	link := strings.TrimSpace(awaitInHome(w, "opened", "\n"))
	Equal(t, link, address.Link(id))
	visit(t, link).request(200, "GET", "/api/forms/"+id, "")

	_ = os.RemoveAll(w.State()) // This fails for the lock that the server holds.
	Until(t, func() bool { return !st.Present(store.WebServer) }, func() string { return "the end of the server" })
}
