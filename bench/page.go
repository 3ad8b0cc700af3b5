package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

const (
	roundTrip = 300 * time.Millisecond

	pageForm = `[{"prompt":"Which checks?","type":"checkbox","options":["lint","test","build"]},
		{"id":"db","prompt":"Which database?","options":["Postgres","SQLite"]},
		{"prompt":"How many connections?","type":"number","showIf":{"question":"db","is":["Postgres"]}},
		{"prompt":"By when?","type":"date"},
		{"prompt":"Go ahead?","options":["yes","no"]}]`

	// stopwatch sets `took` to a promise of the milliseconds from the last key or click to the end of the first
	// frame in which a condition holds. A message that is posted while a frame is prepared arrives once it is painted.
	stopwatch = `void (window.took = new Promise((resolve) => {
		let start;
		for (const type of ["keydown", "pointerup"]) addEventListener(type, (event) => (start = event.timeStamp), true);
		const {port1, port2} = new MessageChannel();
		port1.onmessage = () => resolve(performance.now() - start);
		const look = () => (%s ? port2.postMessage("") : requestAnimationFrame(look));
		requestAnimationFrame(look);
	}))`
)

// pageOnSlowLink answers a new form in each round, in Chromium, at the pace of a quick typist.
func pageOnSlowLink(w *World) {
	_, link := w.Web()
	link = behindSlowProxy(w, link)
	page := openChromium(w)
	round := 0
	ticked := func(count int) string { return fmt.Sprint(`document.querySelectorAll(":checked").length === `, count) }
	asks := func(text string) string {
		return fmt.Sprintf(`document.querySelector(".content").textContent.includes(%q)`, text)
	}
	turn := func(name, typed, next string) trial {
		return trial{name, func() time.Duration {
			page.typeSlowly(typed)
			return page.time(chromedp.KeyEvent(kb.Enter), asks(next))
		}}
	}
	ticks := []trial{
		{"by a click", func() time.Duration {
			round++
			id := w.In(fmt.Sprint("project-", round)).Post(pageForm)
			page.do(chromedp.Navigate(strings.Replace(link, "/?", "/forms/"+id+"?", 1)), chromedp.WaitVisible(chromedp.CSS(".option")))
			return page.time(chromedp.Click(chromedp.CSS(".option input")), ticked(1))
		}},
		{"by a key", func() time.Duration {
			page.typeSlowly(kb.ArrowDown)
			return page.time(chromedp.KeyEvent(" "), ticked(2))
		}},
	}
	turns := []trial{
		turn("to the next question", "", "Which database?"),
		turn("to a follow-up", "", "How many connections?"),
		turn("after a typed number", "1024", "By when?"),
		turn("after a typed date", "2027-03-04", "Go ahead?"),
		turn("to the review", "", "Change"),
	}
	m := inTurns(21, slices.Concat(ticks, turns)...)
	reportSlowest("the page on a 300 ms link: a tick", m, ticks, 50*time.Millisecond)
	reportSlowest("the page on a 300 ms link: a turn", m, turns, roundTrip)
}

// reportSlowest prints a row whose target is met only if each of its trials meets it.
func reportSlowest(measure string, m medians, trials []trial, limit time.Duration) {
	var figures []string
	slowest := 0.0
	for _, t := range trials {
		figures = append(figures, fmt.Sprintf("%s %.0f ms", t.name, m.of[t.name]))
		slowest = max(slowest, m.of[t.name])
	}
	report(measure, strings.Join(figures, ", "), fmt.Sprintf("under %d ms", limit.Milliseconds()), slowest < float64(limit.Milliseconds()), "")
}

// behindSlowProxy returns a link by which each request, and each reply, is held for half a round trip.
// The proxy passes requests on as if they were local, so that no device has to be paired.
func behindSlowProxy(w *World, link string) string {
	server, err := url.Parse(link)
	Must(w.T, err)
	origin := "http://" + server.Host
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			<-time.After(roundTrip / 2)
			r.SetURL(&url.URL{Scheme: "http", Host: server.Host})
			r.Out.Header.Set("Origin", origin)
		},
		ModifyResponse: func(*http.Response) error {
			<-time.After(roundTrip / 2)
			return nil
		},
		// Leaving a page breaks off its requests, which is not worth a line in the log.
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	})
	w.T.Cleanup(proxy.Close)
	return strings.Replace(link, origin, proxy.URL, 1)
}

// browserPage is a tab of a headless Chromium.
type browserPage struct {
	w   *World
	ctx context.Context
}

func openChromium(w *World) browserPage {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"), chromedp.Env("HOME="+w.Home, "TMPDIR="+w.Home),
		chromedp.WindowSize(1280, 800), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	// The deadline ends a run in which the page never shows what is waited for.
	limited, stop := context.WithTimeout(context.Background(), 10*time.Minute)
	w.T.Cleanup(stop)
	browser, quit := chromedp.NewExecAllocator(limited, options...)
	w.T.Cleanup(quit)
	tab, closeTab := chromedp.NewContext(browser)
	w.T.Cleanup(closeTab)
	return browserPage{w, tab}
}

func (p browserPage) do(steps ...chromedp.Action[chromedp.Void]) {
	Must(p.w.T, chromedp.Do(p.ctx, steps...))
}

func (p browserPage) typeSlowly(keys string) {
	for _, key := range keys {
		<-time.After(typists.KeyTime)
		p.do(chromedp.KeyEvent(string(key)))
	}
}

// time returns how long a key or a click takes to make a condition true on the screen.
func (p browserPage) time(input chromedp.Action[chromedp.Void], condition string) time.Duration {
	nextKey := time.After(typists.KeyTime)
	p.do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf(stopwatch, condition)))
	<-nextKey
	p.do(input)
	awaited := func(params *runtime.EvaluateParams) { params.AwaitPromise = new(true) }
	milliseconds, err := chromedp.Run(p.ctx, chromedp.Evaluate[float64]("took", awaited))
	Must(p.w.T, err)
	return time.Duration(milliseconds * float64(time.Millisecond))
}
