//go:build e2e

package e2e

import (
	"crypto/sha256"
	"encoding/base64"
	"flag"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/parley/parley/internal/cli/demo"
	. "github.com/parley/parley/internal/testkit"
)

var requestDelay = flag.Duration("request-delay", 0, "how long the proxy holds each request in TestThePagesFilesAreFetchedOnce")

const loadingTrouble = `"[" + (document.querySelector(".unloaded")?.innerText ?? "") + "]"`

// refuses answers as a proxy in trouble does, for the paths that end in one of the names.
func (f *flakyLink) refuses(names ...string) {
	f.answers(func(w http.ResponseWriter, r *http.Request) {
		for _, name := range names {
			if strings.HasSuffix(r.URL.Path, name) {
				http.Error(w, "Bad Gateway", http.StatusBadGateway)
				return
			}
		}
		f.forward.ServeHTTP(w, r)
	})
}

// blocks makes the browser's requests for the addresses that match a pattern fail.
func (b *tab) blocks(pattern string) *tab {
	_, err := chromedp.Call(b.ctx, network.SetBlockedURLs, network.SetBlockedURLsParams{URLPatterns: []*network.BlockPattern{{URLPattern: pattern, Block: true}}})
	Must(b.t, err)
	return b
}

// With -v it prints the figures in docs/performance.md.
func TestThePagesFilesAreFetchedOnce(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(string(demo.Form))
	_, link := w.Web()
	flaky := behindFlakyLink(t, link)
	var requests, files atomic.Int64
	flaky.answers(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		if strings.HasSuffix(r.URL.Path, ".js") || strings.HasSuffix(r.URL.Path, ".css") {
			files.Add(1)
		}
		time.Sleep(*requestDelay)
		flaky.forward.ServeHTTP(w, r)
	})
	// Chromium stores nothing that came with a certificate error, so it has to trust this one.
	key := sha256.Sum256(flaky.key)
	b := chromium(t, w, chromedp.Flag("ignore-certificate-errors-spki-list", base64.StdEncoding.EncodeToString(key[:])))
	visit := func(address, text string) (fetched int64) {
		start := time.Now()
		b.do(chromedp.Navigate(address)).shows(text)
		size := b.eval(`Math.round(performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0) / 1024)`)
		t.Logf("%q: %.1f s, %d requests, %s KiB", text, time.Since(start).Seconds(), requests.Swap(0), size)
		return files.Swap(0)
	}
	Equal(t, visit(flaky.link, "Queue choice") > 0, true)
	Equal(t, visit(strings.Split(flaky.link, "?")[0]+"forms/"+id, "Which broker"), 0)
}

func TestAPageThatFailedToLoadSaysSoAndRecovers(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(`{"prompt":"Why?"}`)
	_, link := w.Web()
	flaky := behindFlakyLink(t, link)
	flaky.refuses("/rank.js")
	b := touchScreen(t, w).do(chromedp.Navigate(flaky.link)).until(loadingTrouble, "could not be loaded").fitsAThumb("unloaded")

	// No file is needed for the message or its button.
	flaky.refuses(".js", ".css")
	b.eval("window.isOld = true")
	b.click("Reload").until("window.isOld", "undefined").until(loadingTrouble, "could not be loaded")

	// A reload now would put the proxy's page in the place of ours.
	var tries atomic.Int64
	flaky.answers(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			tries.Add(1)
		}
		http.Error(w, "Bad Gateway", http.StatusBadGateway)
	})
	Until(t, func() bool { return tries.Load() >= 2 }, func() string { return "two tries" })
	flaky.returns()
	b.shows("1 waiting").until(loadingTrouble, "[]")

	// A style sheet comes without a reload, since the person may be writing.
	flaky.refuses("/touch.css")
	b = touchScreen(t, w).openForm(flaky.link, id).until(loadingTrouble, "could not be loaded").thumb("Your answer").commits("because")
	flaky.returns()
	b.until(loadingTrouble, "[]").until(`getComputedStyle(document.querySelector(".dock")).position`, "fixed").until(keyboardIsUp, "true")

	flaky.refuses("/pages")
	b.do(chromedp.Reload()).shows("Loading…", "Reload")
	flaky.returns()
	b.fieldHolds("because")
}

func TestThePairingPageRecoversWithItsCode(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	behindProxy(t, w, "")
	_, link := w.Pair(80, 24)
	b := touchScreen(t, w).blocks("*://*:*/page/pair.js").do(chromedp.Navigate(link)).until(loadingTrouble, "could not be loaded")
	b.blocks("*://*:*/nothing").shows("The code is filled in")
}
