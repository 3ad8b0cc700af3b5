//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	. "github.com/parley/parley/internal/testkit"
	"github.com/parley/parley/internal/testkit/typists"
)

func TestThePageTakesRemappedKeys(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Configure("[keys]\nnote = ['n', 'N']\ndown = 'e'\nsendBack = 'm'\n")
	id := w.Post(`{"prompt":"Colour?","options":["red","green"]}`)
	_, link := w.Web()
	b := chromium(t, w).openForm(link, id).shows("Colour?")
	b.keys("maybe later", kb.Enter).shows("n for a note or m for a message", `"maybe later"`)
	b.keys(kb.Escape, "e").focusOn("green").keys("NWhy not", kb.Enter, kb.Enter).shows("submitted")
	Contains(t, w.Run(0, "", "wait", id), `"note": "Why not"`, `"green"`)
}

func TestThePageTellsAWordFromRemappedKeys(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	browser := chromium(t, w).do(tallWindow)
	for _, remapping := range typists.Remappings {
		w.Configure("[keys]\n" + remapping.Keys)
		for _, c := range remapping.Cases {
			t.Run(c.Name, func(t *testing.T) {
				b := browser.in(t)
				asker := onPage(w, b, link, c.Form)
				b.paced().play(c.Keys).shows(c.Says).play(c.Then)
				Equal(t, typists.Brief(resultOf(t, b, asker)), c.Want)
			})
		}
	}
}

func TestARemappedLetterLeavesATabsFirstEnterInDoubt(t *testing.T) {
	t.Parallel()
	w := NewWorld(t).With("BROWSER=true")
	w.Configure("[keys]\ndown = 'n'\n")
	_, link := w.Web()
	asker := w.Start(dropForm, "ask")
	Until(t, func() bool { return strings.Contains(asker.Err.String(), "in the browser") }, asker.Err.String)
	chromium(t, w).openForm(link, w.Inbox(1)[0].ID).play("n⏎").shows(`Press Enter again to submit "No"`).play("⏎")
	Contains(t, asker.Exits(0), `"value": "No"`)
}
