//go:build e2e

package e2e

import (
	"fmt"
	"html"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	. "github.com/parley/parley/internal/testkit"
)

const tripForm = `[{"id": "way", "prompt": "Which way?", "options": ["north", "south"]}, {"id": "why", "type": "text", "prompt": "Why that way?"}]`

// behindProxy starts a proxy with HTTPS that keeps the Host header, and names it in the world's settings.
func behindProxy(t *testing.T, w *World, moreSettings string) (origin string) {
	port := FreePort(t)
	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: fmt.Sprint("127.0.0.1:", port)})
	quiet := log.New(io.Discard, "", 0)
	forward.ErrorLog = quiet
	proxy := httptest.NewUnstartedServer(forward)
	proxy.Config.ErrorLog = quiet
	proxy.StartTLS()
	t.Cleanup(proxy.Close)
	// Chromium takes this name for loopback, and for another site than 127.0.0.1.
	origin = strings.Replace(proxy.URL, "127.0.0.1", "desk.localhost", 1)
	w.Configure(fmt.Sprintf("[web]\nport = %d\nurl = %q\n%s", port, origin, moreSettings))
	return origin
}

// otherSite serves one page from another site, and returns its address.
func otherSite(t *testing.T, body string) string {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><meta name="viewport" content="width=device-width">`+body)
	}))
	t.Cleanup(site.Close)
	return site.URL
}

// tapsNotification follows a link from another site, as a tap in ntfy does.
func (b *tab) tapsNotification(link string) *tab {
	b.t.Helper()
	return b.do(chromedp.Navigate(otherSite(b.t, `<a href="`+html.EscapeString(link)+`">Notification</a>`))).thumb("Notification")
}

func (b *tab) holdsStill() *tab {
	b.eval(stopClock)
	return b
}

func killServer(t *testing.T, w *World) {
	server, err := os.FindProcess(Decode[struct{ Process int }](t, w.Stored("web.json")).Process)
	Must(t, err)
	Must(t, server.Kill())
}

func TestAPhonePairsIsNotifiedAndAnswers(t *testing.T) {
	t.Parallel()
	ntfy := startNtfy(t, "")
	w := NewWorld(t)
	origin := behindProxy(t, w, fmt.Sprintf("[notify]\nafter = \"0s\"\nntfy = %q\n", ntfy.Topic))
	pairing, link := w.Pair(80, 24)
	phone := touchScreen(t, w).do(chromedp.Navigate(link)).shows("The code is filled in")
	Equal(t, phone.eval("location.href"), origin+"/pair")
	phone.save("pairing")
	Equal(t, phone.violations(), "")
	Equal(t, phone.eval(`[...document.querySelectorAll("input, button")].every((e) => e.offsetHeight >= 44 && parseFloat(getComputedStyle(e).fontSize) >= 16)`), "true")
	phone.eval(`document.querySelector("#name").select()`)
	phone.commits("My phone").thumb("Pair").shows("No form is waiting")
	pairing.Shows(`Paired "My phone"`).Exits(0)
	Equal(t, phone.eval("document.cookie"), "")
	Contains(t, phone.eval(`fetch("/page/manifest.webmanifest", {credentials: "omit"}).then((r) => r.headers.get("Content-Type"))`), "manifest+json")

	id := w.Post(tripForm)
	sent := ntfy.Gets("message")
	Equal(t, sent.Click, origin+"/forms/"+id)
	before := w.Stored("web.json")
	killServer(t, w)
	Until(t, func() bool { return w.Stored("web.json") != before }, func() string { return "a new server" })

	phone.tapsNotification(sent.Click).shows("Which way?").holdsStill()
	phone.thumb("south").thumb("Next").shows("Why that way?").thumb("Your answer").commits("it is warm").thumb("Next").thumb("Submit")
	phone.shows("Your answers are submitted")
	Contains(t, w.Run(0, "", "wait", id), `"value": "south"`, "it is warm")
	Equal(t, ntfy.Gets("message_clear").SequenceID, sent.SequenceID)
	phone.tapsNotification(sent.Click).shows("submitted", "Go to the inbox")

	stranger := touchScreen(t, w).do(chromedp.Navigate(link)).shows("The code is filled in").thumb("Pair").shows("has been used")
	stranger.do(chromedp.Navigate(sent.Click)).shows("Pair this device")
	w.NotifierLeaves()
}

func TestARemovedPhoneKeepsItsTextAndAnotherSiteGetsNothing(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	origin := behindProxy(t, w, "")
	id := w.Post(`{"type": "text", "prompt": "Why that way?"}`)
	form := origin + "/forms/" + id

	// The scanned link leads on to the form from which the phone was turned away.
	_, link := w.Pair(80, 24)
	phone := touchScreen(t, w).tapsNotification(form).shows("Pair this device").until(`document.querySelector("#name").value`, "Linux")
	phone.do(chromedp.Navigate(link)).shows("The code is filled in").thumb("Pair").shows("Why that way?")

	cancel := `<form method="post" action="` + origin + `/api/forms/` + id + `/actions"><button>Cancel it</button></form>`
	phone.do(chromedp.Navigate(otherSite(t, cancel)))
	Contains(t, phone.eval(`fetch("`+origin+`/api/inbox", {credentials: "include"}).then((r) => r.text())`), "Failed to fetch")
	phone.thumb("Cancel it").shows("Only parley's own page")

	phone.do(chromedp.Navigate(form)).shows("Why that way?").holdsStill().thumb("Your answer").commits("it is warm")
	w.Drafted("it is warm")
	w.Run(0, "", "devices", "--remove", "Linux PC")
	phone.shows("not paired", "parley pair").commits(" and dry").fieldHolds("it is warm and dry").save("removed")
	Lacks(t, w.Stored("drafts"), "and dry")
	phone.thumb("Submit").notice("Not submitted. This device is not paired.")

	// An app on the home screen cannot scan, so its person types the code.
	pairing, link := w.Pair(80, 24)
	_, code, _ := strings.Cut(link, "#")
	phone.thumb("Inbox").shows("Pair this device").thumb("Code or link").commits("no code").thumb("Pair").shows("not the code").save("wrong-code")
	phone.eval(`document.querySelector("#code").select()`)
	phone.commits(strings.ToLower(code) + " ").thumb("Pair").shows("1 waiting")
	pairing.Exits(0)
	w.Drafted("it is warm and dry")
}

func TestTheQRCodeScansInARealTerminal(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ variable, text, background, size string }{
		"dark":          {"NO_COLOR=", "white", "black", "80x24"},
		"light":         {"NO_COLOR=", "black", "white", "80x24"},
		"dark NO_COLOR": {"NO_COLOR=1", "white", "black", "80x24"},
		"ASCII":         {"LC_ALL=C", "black", "white", "90x45"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesktop(t)
			origin := behindProxy(t, d.World, "")
			// The font that is built into a bare X server has no half blocks.
			looks := []string{"-fa", "Monospace", "-fs", "7", "-fg", c.text, "-bg", c.background, "-geometry", c.size}
			Launch(t, d.Command(program(t, "xterm"), append(looks, "-e", "env", c.variable, Binary, "pair")...))
			var scanned []byte
			Until(t, func() bool {
				Launch(t, d.Command(program(t, "import"), "-silent", "-window", "root", "screen.png")).Exits(0)
				scanned, _ = d.Command(program(t, "zbarimg"), "--quiet", "--raw", "--nodbus", "screen.png").Output()
				return len(scanned) > 0
			}, func() string { return "a QR code that scans" })
			Contains(t, string(scanned), origin+"/pair#")
		})
	}
}
