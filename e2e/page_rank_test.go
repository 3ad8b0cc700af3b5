//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

const caches = `{"prompt":"In what order?","type":"rank","options":["Redis","Valkey","Memcached","Dragonfly"],
	"recommended":["Valkey","Redis","Dragonfly","Memcached"]}`

func (b *tab) order(want string) *tab {
	b.t.Helper()
	return b.until(`"[" + [...document.querySelectorAll(".places .title .name")].map((e) => e.innerText).join(" ") + "]"`, "["+want+"]")
}

func (b *tab) announces(want string) *tab {
	b.t.Helper()
	return b.until(`document.querySelector(".rank [aria-live]").textContent`, want)
}

func rankedIn(result answer.Result) string {
	var labels []string
	for _, choice := range result.Answers[0].Ranked {
		labels = append(labels, choice.Label)
	}
	return strings.Join(labels, " ")
}

const drag = input.DispatchMouseEventTypeMouseMoved

// swipe moves a finger up or down from a point.
func (b *tab) swipe(x, y, by float64) *tab {
	b.t.Helper()
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})
		Must(b.t, err)
	}
	touch(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: x, Y: y})
	for step := 1.0; step <= 10; step++ {
		touch(input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{X: x, Y: y + by*step/10})
	}
	touch(input.DispatchTouchEventTypeTouchEnd)
	return b
}

func TestThePageOrdersARankByKeys(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	for _, latency := range latencies {
		asker := onPage(w, b, link, caches)
		b.delay(latency).shows("put in order", "not your answer until", "Recommended place: 2").focusOn("Redis, place 1 of 4")
		b.play(" ").announces("picked up").play("<down>").announces("Redis, place 2 of 4").focusOn("Redis, place 2 of 4")
		b.play("<end>⏎").announces("put down").order("Valkey Memcached Dragonfly Redis").shows("This order is your answer.")
		b.play("r").order("Valkey Redis Dragonfly Memcached").shows("the recommended one").focusOn("Valkey, place 1")
		b.play("<backspace>").order("Valkey Memcached Dragonfly Redis").play("r")
		b.play("<end>1").focusOn("Memcached, place 1 of 4").play("<backspace>").order("Valkey Redis Dragonfly Memcached")
		b.play("1<home>2").rest(typists.PauseTime * 3).play("nmature⏎").focusOn("Memcached").play("⏎")
		result := resultOf(t, b, asker)
		Equal(t, rankedIn(result), "Valkey Memcached Redis Dragonfly")
		Equal(t, result.Answers[0].Ranked[1].ResponseNote, "mature")
	}
}

func TestThePageSendsNoOrderThatWasNotMeant(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	for _, latency := range latencies {
		asker := onPage(w, b, link, caches)
		b.delay(latency).paced()
		for _, sentence := range []string{"3 of them are fine⏎", "really any will do⏎", " just pick one⏎", "no idea⏎", "/tmp is full⏎"} {
			b.play(sentence).shows("Typing does nothing here", "not your answer until").order("Redis Valkey Memcached Dragonfly").play("<esc>")
		}
		b.click("Submit").until(`document.querySelector(".notice").innerText`, "not your answer until")
		b.click("Redis, place").play("3 1 2⏎").shows("type all 4 numbers", "Press Enter again").order("Redis Valkey Memcached Dragonfly")
		b.play("<home>4⏎⏎").shows("1. Valkey", "4. Redis", "Enter was ignored").focusOn("Submit").rest(time.Second).play("⏎")
		Equal(t, rankedIn(resultOf(t, b, asker)), "Valkey Memcached Dragonfly Redis")
	}
}

func TestDigitsSpellAPlaceInALongRank(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	asker := onPage(w, b, link, `{"prompt":"Order?","type":"rank","options":[`+typists.Numbered(120)+`]}`)
	b.play("112").focusOn("item 1, place 112 of 120").shows("Previous places").play(" <home> ").focusOn("item 1, place 1 of 120")
	b.play("<end>12").focusOn("item 120, place 12 of 120").rest(time.Minute).play("⏎").focusOn("Submit").rest(time.Second).play("⏎")
	Contains(t, rankedIn(resultOf(t, b, asker)), "item 11 item 120 item 12 ")
}

func TestThePageOrdersARankByMouse(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w).do(tallWindow)
	asker := onPage(w, b, link, caches)
	b.delay(latencies[1])
	_, toY := b.centreOf("Memcached, place")
	x, y := b.centreOf("Redis, place")
	b.mouse(press, x, y, 1).mouse(drag, x, toY, 0).until(`document.querySelector(".dragged").innerText`, "Redis")
	b.keys(kb.Escape).mouse(release, x, toY, 1).order("Redis Valkey Memcached Dragonfly").shows("not your answer until")
	Equal(t, b.eval(`document.querySelector("dialog")`), "null")

	b.mouse(press, x+80, y, 1).mouse(drag, x+80, toY, 0).mouse(release, x+80, toY, 1)
	b.order("Valkey Memcached Redis Dragonfly").announces("Redis, place 3 of 4").focusOn("Redis")

	x, y = b.centreOf("Move Dragonfly up")
	for clicks := range 2 {
		b.mouse(press, x, y, clicks+1).mouse(release, x, y, clicks+1)
	}
	b.order("Valkey Dragonfly Memcached Redis").focusOn("Dragonfly, place 2")
	b.keys(kb.Tab).focusOn("Move Dragonfly up").keys(kb.Enter).announces("Dragonfly, place 1 of 4").focusOn("Move Dragonfly up").click("Submit")
	Equal(t, rankedIn(resultOf(t, b, asker)), "Dragonfly Valkey Memcached Redis")

	asker = onPage(w, b, link, caches)
	b.click("Keep this order").shows("This order is your answer.").click("Submit")
	Equal(t, rankedIn(resultOf(t, b, asker)), "Redis Valkey Memcached Dragonfly")
}

func TestAFingerDragsByTheGripAndScrollsElsewhere(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w).do(chromedp.EmulateViewport(360, 640))
	_, err := chromedp.Call(b.ctx, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true})
	Must(t, err)
	onPage(w, b, link, caches)
	x, y := b.centreOf("Valkey, place")
	b.swipe(x, y, -120).order("Valkey Redis Memcached Dragonfly")
	x, y = b.centreOf("Redis, place")
	before := b.eval("scrollY")
	b.swipe(x+70, y, 120).until(fmt.Sprint("scrollY < ", before), "true").order("Valkey Redis Memcached Dragonfly")
}

func TestAnOrderWaitsInTheBrowserWhileTheServerIsAway(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(caches)
	server, link := w.Web()
	b := chromium(t, w).openForm(link, id).focusOn("Redis")
	server.Kill()
	b.play("3").shows("server is not answering").order("Valkey Memcached Redis Dragonfly")
	_, link = w.Web()
	b.openForm(link, id).order("Valkey Memcached Redis Dragonfly")
	w.Drafted(`"picked":[1,2,0,3]`)
}
