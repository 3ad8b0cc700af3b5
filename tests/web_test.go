package tests

import (
	"cmp"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

// visitor talks to a server that the test started.
type visitor struct {
	t                     *testing.T
	origin, token, cookie string
}

func visit(t *testing.T, link string) *visitor {
	parsed, err := url.Parse(link)
	Must(t, err)
	v := &visitor{t: t, origin: "http://" + parsed.Host, token: parsed.Query().Get("token")}
	response, _ := v.request(http.StatusSeeOther, "GET", parsed.RequestURI(), "")
	Contains(t, response.Header.Get("Set-Cookie"), "HttpOnly", "SameSite=Strict")
	if response.Header.Get("Location") != parsed.Path || parsed.Hostname() != "127.0.0.1" || len(v.token) < 26 {
		t.Fatalf("%s leads to %s", link, response.Header.Get("Location"))
	}
	v.cookie, _, _ = strings.Cut(response.Header.Get("Set-Cookie"), ";")
	return v
}

// request sends a request as the page would and checks its status. The headers,
// given as pairs of name and value, replace the page's own.
func (v *visitor) request(status int, method, path, body string, headers ...string) (*http.Response, string) {
	v.t.Helper()
	request, err := http.NewRequest(method, v.origin+path, strings.NewReader(body))
	Must(v.t, err)
	headers = append([]string{"Origin", v.origin, "Cookie", v.cookie}, headers...)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = cmp.Or(request.Header.Get("Host"), request.Host)
	response, err := http.DefaultTransport.RoundTrip(request)
	Must(v.t, err)
	text, _ := io.ReadAll(response.Body)
	Must(v.t, response.Body.Close())
	if response.StatusCode != status {
		v.t.Fatalf("%s %s %v: %s %s", method, path, headers[4:], response.Status, text)
	}
	return response, string(text)
}

func TestWebGuards(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(textForm)
	_, link := w.Web()
	v := visit(t, link)
	actions := "/api/forms/" + id + "/actions"
	const cancel = `{"op":"cancel"}`
	response, _ := v.request(200, "GET", "/", "")
	Contains(t, response.Header.Get("Content-Security-Policy"), "default-src 'none'", "script-src 'self' 'sha256-", "frame-ancestors 'none'")
	Lacks(t, response.Header.Get("Content-Security-Policy"), "unsafe")

	for _, path := range []string{"/", "/?token=wrong", "/api/inbox", "/api/forms/" + id, "/page/main.js"} {
		v.request(401, "GET", path, "", "Cookie", "")
		v.request(401, "GET", path, "", "Cookie", v.cookie+"x")
	}
	v.request(401, "POST", actions+"?token="+v.token, cancel, "Cookie", "")
	v.request(403, "GET", "/api/inbox", "", "Host", "rebound.test", "Origin", "")
	v.request(403, "GET", "/api/inbox", "", "Origin", "http://other.test")
	for _, origin := range []string{"", "null", "http://127.0.0.1:1"} {
		v.request(403, "POST", actions, cancel, "Origin", origin)
	}
	v.request(413, "POST", actions, strings.Repeat(" ", 7<<20)+cancel, "Expect", "100-continue")
	v.request(431, "GET", "/", "", "Padding", strings.Repeat("x", 100<<10))
	v.request(400, "POST", actions, `{"op":"skip","question":9}`)
	v.request(400, "GET", "/api/forms/"+id+"/details?question=0&option=0", "")
	v.request(404, "GET", "/api/forms/..%2fweb", "")
	redirect, _ := v.request(303, "GET", "//other.test/?token="+v.token, "")
	if redirect.Header.Get("Location") != "/" {
		t.Error("the link redirects elsewhere")
	}
	w.Inbox(1)

	_, state := v.request(200, "POST", actions, `{"op":"write","kind":"text","text":"Ada"}`)
	v.request(200, "POST", actions, `{"op":"write","kind":"text","text":"Bob"}`)
	_, refusal := v.request(200, "POST", actions, `{"op":"submit","revision":"`+Decode[struct{ Revision string }](t, state).Revision+`"}`)
	Contains(t, refusal, "changed somewhere else")
}

func TestOneServerThatLeavesWhenIdle(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	first, link := w.Web()
	Contains(t, w.Run(0, "", "web", "--no-open"), link)
	first.Kill()
	idle, next := w.Web("--idle", "1ms")
	idle.Exits(0)
	if next == link {
		t.Error("the token outlived its server")
	}
}

// A server started on demand ends when the test's HOME is removed.
func TestBrowserIsOpenedOnDemand(t *testing.T) {
	t.Parallel()
	NeedsUnix(t, "a shell script as its browser")
	w := NewWorld(t)
	w = w.With("BROWSER=" + w.Write("my browser", "#!/bin/sh\necho noise; echo \"$1\" >> \"$HOME/opened\""))
	opened := func() []string {
		links, _ := os.ReadFile(w.Home + "/opened")
		return strings.Fields(string(links))
	}
	agent := w.Agent(NewProtocol, nil, "--wait", "1ms")
	text := agent.Ask(textForm)
	ticket, id := Ticket(text)
	text += agent.Ask(ticket)
	agent.Kill()
	Until(t, func() bool { return len(opened()) == 1 }, func() string { return "one tab: " + strings.Join(opened(), " ") })
	v := visit(t, opened()[0])
	Contains(t, text+opened()[0], "in the browser", "/forms/"+id)
	Lacks(t, text+agent.Progress.String()+agent.Err.String(), v.token)
	v.request(200, "GET", "/api/forms/"+id, "")

	remote := w.With("SSH_CONNECTION=192.0.2.1 50000 192.0.2.2 2222")
	asker := remote.Start(radioForm, "ask", "--ui", "browser", "--wait", "0")
	asker.Exits(4)
	port := v.origin[strings.LastIndex(v.origin, ":")+1:]
	Contains(t, asker.Err.String(), v.token, "ssh -L "+port+":127.0.0.1:"+port, "192.0.2.2 -p 2222")
	refused := remote.Agent(NewProtocol, nil, "--ui", "browser").Ask(radioForm)
	Contains(t, refused, "not seen", "`parley web`")
	Lacks(t, refused, v.token)
	if len(opened()) != 1 {
		t.Error("a browser was opened over SSH")
	}
}

func TestLateTextsOfTwoTabsForOneFieldAreBothKept(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(textForm)
	w.Run(0, `{"name":"Bob"}`, "answer", id)
	_, link := w.Web()
	visit(t, link).request(200, "POST", "/api/forms/"+id+"/batch", `{"actions":[
		{"op":"write","kind":"text","over":"","text":"from a closed tab"},
		{"op":"write","kind":"text","over":"","text":"a typo"},
		{"op":"write","kind":"text","over":"a typo","text":"from this tab"}]}`)
	shown := w.Run(0, "", "show", id)
	Contains(t, shown, "from a closed tab", "from this tab")
	Lacks(t, shown, "a typo")
}
