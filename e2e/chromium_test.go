//go:build e2e

package e2e

import (
	"context"
	"errors"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	. "github.com/parley/parley/internal/testkit"
)

func chromium(t *testing.T, w *World, more ...chromedp.ExecAllocatorOption) *tab {
	// The headless shell is Chromium without its windows and menus, and starts in half the time.
	shell := chromedp.ExecPath(program(t, "chromium-headless-shell"))
	options := append(chromedp.DefaultExecAllocatorOptions[:], shell, chromedp.DisableGPU, chromedp.Env("HOME="+w.Home, "TMPDIR="+w.Home),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), append(options, more...)...)
	t.Cleanup(cancel)
	browser := &tab{t: t, ctx: ctx}
	return browser.newTab()
}

// newTab opens another tab in Chromium.
func (b *tab) newTab() *tab {
	ctx, cancel := chromedp.NewContext(b.ctx)
	b.t.Cleanup(cancel)
	opened := &tab{t: b.t, ctx: ctx, driver: devTools{ctx}}
	opened.do(chromedp.EmulateViewport(1280, 800))
	_, err := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	Must(b.t, err)
	return opened
}

// do runs steps in Chromium.
func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) *tab {
	b.t.Helper()
	return b.must(devTools{b.ctx}.run(steps...))
}

// devTools drives a tab of Chromium.
type devTools struct{ ctx context.Context }

func (d devTools) run(steps ...chromedp.Action[chromedp.Void]) error {
	// A deadline on the context would close a tab that these steps have opened.
	done := make(chan error, 1)
	go func() { done <- chromedp.Do(d.ctx, steps...) }()
	select {
	case err := <-done:
		return err
	case <-time.After(Patience):
		return errors.New("gave up waiting for the browser")
	}
}

func (d devTools) navigate(address string) error { return d.run(chromedp.Navigate(address)) }

func (d devTools) clickAt(x, y float64) error { return d.run(chromedp.MouseClickXY(x, y)) }

func (d devTools) resize(width, height int64) error {
	return d.run(chromedp.EmulateViewport(width, height))
}

func (d devTools) evaluate(script string) (string, error) {
	awaited := func(p *runtime.EvaluateParams) { p.AwaitPromise = new(true) }
	return chromedp.Run(d.ctx, chromedp.Evaluate[string](script, awaited))
}

// typeKeys sends each key's text with its keydown, as a keyboard does. chromedp
// sends it apart, which types even a key that the page has taken.
func (d devTools) typeKeys(keys string) error {
	for _, key := range keys {
		events := kb.Encode(key)
		if _, known := kb.Keys[key]; !known {
			events[0].Key = string(key)
		}
		if len(events) == 3 {
			events[0].Text = events[1].Text
			events = slices.Delete(events, 1, 2)
		}
		for _, event := range events {
			if _, err := chromedp.Call(d.ctx, input.DispatchKeyEvent, *event); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d devTools) preferTheme(name string) error {
	_, err := chromedp.Call(d.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: name}},
	})
	return err
}

func (d devTools) wholePicture() ([]byte, error) {
	return chromedp.Run(d.ctx, chromedp.FullScreenshot(100))
}
