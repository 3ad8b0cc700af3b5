//go:build e2e

package e2e

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

// driver is what the helpers below need of a browser.
type driver interface {
	navigate(address string) error
	// evaluate runs a script whose value is a string, or a promise of one.
	evaluate(script string) (string, error)
	// typeKeys takes characters, and the constants of package kb for other keys.
	typeKeys(keys string) error
	clickAt(x, y float64) error
	resize(width, height int64) error
	preferTheme(name string) error
	// wholePicture is a PNG of the page, with what is out of view.
	wholePicture() ([]byte, error)
}

// tab is a tab of a headless Chromium or Firefox.
type tab struct {
	t *testing.T
	driver
	ctx context.Context // Only Chromium has this.
}

// in returns the same tab for a subtest.
func (b *tab) in(t *testing.T) *tab { return &tab{t, b.driver, b.ctx} }

// must fails the test on an error, and says what the page shows.
func (b *tab) must(err error) *tab {
	b.t.Helper()
	if err != nil {
		b.t.Fatalf("%v; the page shows:\n%s", err, b.eval("document.body.innerText"))
	}
	return b
}

func (b *tab) visit(address string) *tab {
	b.t.Helper()
	return b.must(b.navigate(address))
}

// openForm follows a server's link to a form, and lets the page's guard against stray keys pass.
func (b *tab) openForm(link, id string) *tab {
	return b.visit(strings.Replace(link, "/?", "/forms/"+id+"?", 1)).shows("Review").stopClock()
}

// stopClock sets the page's clock a minute ahead. From then on it moves only when the test says so.
func (b *tab) stopClock() *tab {
	b.eval(`((now) => (window.clock = now + 60_000, performance.now = () => window.clock))(performance.now())`)
	return b
}

// rest moves the page's clock.
func (b *tab) rest(span time.Duration) *tab {
	b.eval(fmt.Sprint("window.clock += ", span.Milliseconds()))
	return b
}

// paced moves the page's clock with each key, as a person's typing does.
func (b *tab) paced() *tab {
	b.eval(fmt.Sprintf(`addEventListener("keydown", (key) => key.isTrusted && (window.clock += %d), true)`, typists.KeyTime.Milliseconds()))
	return b
}

// delay makes every request take at least this long.
func (b *tab) delay(latency time.Duration) *tab {
	b.eval(fmt.Sprintf(`((send) => {
		const travel = () => new Promise((arrive) => setTimeout(arrive, %d));
		window.fetch = async (...request) => {
			await travel();
			const response = await send(...request);
			await travel();
			return response;
		};
	})(window.fetch)`, latency.Milliseconds()/2))
	return b
}

var namedKeys = map[string]string{
	"enter": kb.Enter, "space": " ", "esc": kb.Escape, "up": kb.ArrowUp, "down": kb.ArrowDown,
	"left": kb.ArrowLeft, "right": kb.ArrowRight, "home": kb.Home, "end": kb.End, "backspace": kb.Backspace,
}

// play types a script of package typists, and waits for nothing.
func (b *tab) play(script string) *tab {
	for _, key := range typists.Keys(script) {
		if key == typists.Pause {
			b.rest(typists.PauseTime)
		} else {
			b.keys(cmp.Or(namedKeys[key], key))
		}
	}
	return b
}

func (b *tab) eval(expression string) string {
	text, err := b.evaluate("Promise.resolve(" + expression + ").then(String)")
	if err != nil {
		return err.Error()
	}
	return text
}

func (b *tab) until(expression, want string) *tab {
	b.t.Helper()
	Until(b.t, func() bool { return strings.Contains(b.eval(expression), want) }, func() string {
		return fmt.Sprintf("%q in %s:\n%s\n%s", want, expression, b.eval(expression), b.eval("document.body.innerText"))
	})
	return b
}

func (b *tab) shows(parts ...string) *tab {
	b.t.Helper()
	for _, part := range parts {
		b.until("document.body.innerText", part)
	}
	return b
}

// focusOn waits until the focused control has a label.
func (b *tab) focusOn(label string) *tab {
	b.t.Helper()
	return b.until(`((e) => e.ariaLabel ?? (e.closest("label, button, h2")?.innerText))(document.activeElement)`, label)
}

func (b *tab) fieldHolds(text string) *tab {
	b.t.Helper()
	return b.until(`[...document.querySelectorAll("textarea, [type=text]")].map((e) => e.value)`, text)
}

func (b *tab) keys(keys ...string) *tab {
	b.t.Helper()
	return b.must(b.typeKeys(strings.Join(keys, "")))
}

// centreOf scrolls to the first control that has a label, or else to the paragraph with that text.
func (b *tab) centreOf(label string) (x, y float64) {
	b.t.Helper()
	place := fmt.Sprintf(`((e) => (e.scrollIntoView({block: "center"}), "at " + ((r) => (r.x + r.width / 2) + " " + (r.y + r.height / 2))(e.getBoundingClientRect())))(
		["dialog button", "button, label, a", "p"].flatMap((kind) => [...document.querySelectorAll(kind)]).find((e) => e.checkVisibility() && (e.ariaLabel ?? e.innerText).includes(%q)))`, label)
	b.until(place+`.replace("at", "found")`, "found ")
	_, err := fmt.Sscanf(b.eval(place), "at %f %f", &x, &y)
	Must(b.t, err)
	return x, y
}

func (b *tab) click(label string) *tab {
	b.t.Helper()
	return b.must(b.clickAt(b.centreOf(label)))
}

func (b *tab) theme(name string) { b.must(b.preferTheme(name)) }

// violations lists the accessibility faults that axe-core finds, and says so if the
// page scrolls sideways. It is empty for a good page.
func (b *tab) violations() string {
	source, err := os.ReadFile(installed(b.t, "axe-core/axe.min.js"))
	Must(b.t, err)
	_, err = b.evaluate(string(source) + "\n;'loaded'")
	Must(b.t, err)
	return b.eval(`axe.run().then((r) => r.violations.map((v) => v.id + ": " + v.nodes.map((n) => n.html + n.failureSummary)).join("\n") +
		(r.passes.length ? "" : "axe checked nothing") + (document.documentElement.scrollWidth > innerWidth ? "too wide" : ""))`)
}
