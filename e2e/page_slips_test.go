//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

const cachesAtFirst = "Redis Valkey Memcached Dragonfly"

func (b *tab) notice(want string) *tab {
	b.t.Helper()
	return b.until(`document.querySelector(".notice").innerText`, want)
}

func (b *tab) valueIs(want string) *tab {
	b.t.Helper()
	return b.until(`"[" + document.querySelector("[type=text]").value + "]"`, "["+want+"]")
}

func (b *tab) pastes(text string) *tab {
	b.eval(fmt.Sprintf(`((clipboardData) => {
		clipboardData.setData("text", %q);
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
	})(new DataTransfer())`, text))
	return b
}

func (b *tab) picksDay(day string) *tab {
	b.eval(fmt.Sprintf(`((picker) => (picker.value = %q, picker.dispatchEvent(new Event("change"))))(document.querySelector("[type=date]"))`, day))
	return b
}

func TestADoubledEnterConfirmsNothingUnseenOnThePage(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	for _, latency := range latencies {
		for _, first := range []string{`{"prompt":"Cache?","options":["Yes","No"]}`, `{"prompt":"How many?","type":"number"}`} {
			onPage(w, b, link, "["+first+","+caches+"]")
			b.delay(latency).play("1⏎⏎⏎").notice("this order had only just appeared").shows("not your answer until")
			b.rest(time.Second).play("⏎").shows("1. Redis").focusOn("Submit")
		}
		asker := onPage(w, b, link, `{"prompt":"How much?","type":"number"}`)
		b.delay(latency).play("1,5⏎⏎").notice("the review had only just appeared").rest(time.Second).play("⏎")
		Equal(t, resultOf(t, b, asker).Answers[0].Number, "1.5")
	}
}

func TestTypingOnThePageReplacesAPresetValue(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	const preset = `{"prompt":"How many?","type":"number","default":3}`
	for _, latency := range latencies {
		asker := onPage(w, b, link, "["+strings.Repeat(preset+",", 3)+preset+"]")
		b.delay(latency).play("5⏎<esc>67⏎<end>0⏎1<esc>2⏎⏎")
		Equal(t, typists.Brief(resultOf(t, b, asker)), "submitted; answered user 5; answered user 67; answered user 30; answered user 2")
	}
	id := w.Post(preset)
	b.openForm(link, id).do(chromedp.Click("[type=text]")).play("8").valueIs("8").play("⏎").shows("submitted")
	b.do(chromedp.Navigate(strings.Replace(link, "/?", "/finished/"+id+"?", 1))).click("Amend").valueIs("8").play("9").valueIs("9")
}

func TestThePageSelectsAValueOnArrivalAndAfterARefusal(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	for _, latency := range latencies {
		asker := onPage(w, b, link, `[{"prompt":"How many?","type":"number","min":2},{"prompt":"When?","type":"date"}]`)
		b.delay(latency).play("1⏎").notice("too small").until("document.activeElement.ariaInvalid", "true").rest(time.Second).play("4").valueIs("4").understood("Read as 4")
		b.play("5").valueIs("45").play("⏎").shows("When?")
		b.play("after the audit⏎").notice("Type one like").rest(time.Second).play("?").valueIs("after the audit?")
		b.play("<esc>").keys(kb.Tab).play("!").valueIs("after the audit?!").picksDay("2027-03-05").understood("Read as Friday")
		b.shows("Use this version") // This comes with the server's reply, and moves the buttons down.
		b.click("Back").valueIs("45").play("6").valueIs("6").do(chromedp.Click("[type=text]")).play("7").valueIs("67")
		b.do(chromedp.Click(chromedp.CSS("h1")), chromedp.Click("[type=text]")).play("8").valueIs("8")
		b.play("<esc>⏎").pastes("1\n").play("8").valueIs("18").play("⏎").shows("When?")
		b.play("2027-03-06⏎").focusOn("Submit").play("⏎")
		Equal(t, typists.Brief(resultOf(t, b, asker)), "submitted; answered user 18; answered user 2027-03-06")
	}
}

func TestADoubledEnterAfterHalfAnOrderStaysOnTheRank(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	for _, latency := range latencies {
		onPage(w, b, link, "["+caches+`,{"prompt":"Why?"}]`)
		b.delay(latency).play("4 3 1⏎⏎⏎").notice("Press Enter again").shows("not your answer until")
		b.rest(time.Second).play("⏎").shows("Why?")
	}
}

func TestOneWholeOrderCanFollowAnotherOnThePage(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	onPage(w, b, link, caches)
	b.paced().play("2 1 3 4").rest(time.Second).play("4 3 1 2").order("Dragonfly Memcached Valkey Redis")
	b.play("2").notice("\"2\" moved nothing").order("Dragonfly Memcached Valkey Redis")
	b.pastes("4 3 1 2\n").notice("is taken as the whole order").order("Redis Valkey Dragonfly Memcached")
	b.play("<backspace>").order("Dragonfly Memcached Valkey Redis")
	b.pastes("4 3 1").notice("Typing does nothing here").order("Dragonfly Memcached Valkey Redis")
}

func TestTheCalendarOpensOnTheDayThatWasRead(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	for _, latency := range latencies {
		onPage(w, b, link, `{"prompt":"When?","type":"date"}`)
		b.eval(`void (HTMLInputElement.prototype.showPicker = function () { document.body.dataset.opensOn = this.value; })`)
		b.delay(latency).play("4 March 2027").click("Calendar").until(`"" + document.body.dataset.opensOn`, "2027-03-04")
	}
}

func TestSeveralNumbersAreAWholeOrderOnThePage(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	for _, latency := range latencies {
		onPage(w, b, link, caches)
		b.delay(latency).paced()
		for _, keys := range []string{"3142", "3 1 4 2", "3, 1, 4, 2", "3>1<pause>>4>2", "3 1 1<backspace>4 2", "3, 1, 4, 2."} {
			b.play(keys).order("Memcached Redis Dragonfly Valkey").notice("is taken as the whole order")
			b.rest(time.Minute).play("<backspace>").order(cachesAtFirst).shows("not your answer until").announces("Taken back")
		}
		for _, keys := range []string{"31", "3 3 1 2", "3 1 9 2"} {
			b.play(keys).notice("type all 4 numbers").order(cachesAtFirst).shows("not your answer until").play("<home>")
		}
		b.play("3 1 4 2 would do").shows("Typing does nothing here", "not your answer until").order(cachesAtFirst)
	}
	onPage(w, b, link, `{"prompt":"Order?","type":"rank","options":[`+typists.Numbered(30)+`]}`)
	for _, place := range []string{"45", "31", "300"} {
		b.play("<end>" + place).notice("There is no place " + place).focusOn("item 30, place 30 of 30").shows("not your answer until")
	}
}

func TestAnOrderCanBeTakenBackOnThePage(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	onPage(w, b, link, "["+caches+`,{"prompt":"Why?"}]`)
	for _, key := range []string{"3", "r"} {
		b.play(key + "<backspace>").announces("Taken back. Redis, place 1 of 4. This order is not your answer")
	}
	b.play("4").click("Take the recommended order").order("Valkey Redis Dragonfly Memcached").click("Take the recommended order")
	b.click("Next").click("Back").click("Undo").order("Valkey Memcached Dragonfly Redis").shows("This order is your answer.")
}

func TestASlashInARankLeavesTheDigitsAlive(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	onPage(w, b, link, caches)
	b.play("/").notice("no filter").play("2").order("Valkey Redis Memcached Dragonfly")
	b.play("<home>/redis").notice("You typed \"/redis\"").order("Valkey Redis Memcached Dragonfly")
	b.play("<esc>?").shows("Pick the option up")
	Lacks(t, b.eval("document.body.innerText"), "Filter the options")
}

func TestClicksOnOneSpotMoveOneOption(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w).do(tallWindow)
	asker := onPage(w, b, link, caches)
	x, y := b.centreOf("Move Dragonfly up")
	for range 4 {
		b.mouse(press, x, y, 1).mouse(release, x, y, 1).rest(time.Minute)
	}
	b.order("Dragonfly Redis Valkey Memcached")
	b.mouse(drag, x-200, y, 0).mouse(press, x, y, 1).mouse(release, x, y, 1).order("Dragonfly Redis Memcached Valkey")
	b.rest(time.Second).play("⏎")
	Equal(t, rankedIn(resultOf(t, b, asker)), "Dragonfly Redis Memcached Valkey")
}

func TestTheCalendarKeepsWhatWasWritten(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w)
	for _, latency := range latencies {
		sentence := fmt.Sprint("after the audit, maybe in ", latency)
		asker := onPage(w, b, link, `{"prompt":"When?","type":"date"}`)
		b.delay(latency).play(sentence).picksDay("2027-03-05").picksDay("2027-03-06").understood("Read as Saturday").shows(sentence)
		Equal(t, b.eval(`document.querySelectorAll(".spare").length`), "1")
		Equal(t, resultOf(t, b.play("⏎"), asker).Answers[0].Date, "2027-03-06")
		b.shows("submitted", sentence)
	}
}

func TestTheFieldOfANumberSaysWhatItCannotRead(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(`[{"prompt":"How many?","type":"number","aside":"Roughly."},{"prompt":"Why?"}]`)
	server, link := w.Web()
	b := chromium(t, w).openForm(link, id).shows("press Esc and then +")
	b.pastes("100\r\n200\n").valueIs("100 ↵ 200").understood("That is not a number")
	Equal(t, strings.Count(strings.ToLower(b.eval("document.body.innerText")), "type a number"), 1)
	b.eval("document.activeElement.select()")
	b.pastes("100\n").valueIs("100").understood("Read as 100")
	server.Kill()
	b.play("0⏎").notice("Your text is kept, and Next goes on.").click("Next").shows("Why?")
}

func TestWhatMattersInAListStaysInView(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	b := chromium(t, w).do(chromedp.EmulateViewport(1100, 750))
	const box = `document.querySelector(%q).getBoundingClientRect()`
	onPage(w, b, link, `{"prompt":"Order?","type":"rank","options":["a","b","c","d","e"],"recommended":["e","d","c","b","a"]}`)
	b.save("five-places")
	b.until(fmt.Sprintf(box+".bottom <= innerHeight", ".primary"), "true")
	b.do(chromedp.EmulateViewport(360, 640)).until(fmt.Sprintf(box+".width > 200", ".title"), "true")

	onPage(w, b, link, `{"prompt":"Which?","type":"checkbox","max":1,"options":[`+typists.Numbered(30)+`]}`)
	b.click("item 29").click("item 30").shows("You have ticked 2.").until(fmt.Sprintf("scrollY > 0 && "+box+".top >= 0", ".tally"), "true")
}
