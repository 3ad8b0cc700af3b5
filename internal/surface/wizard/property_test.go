package wizard_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/wizard"
	"github.com/parley/parley/internal/testkit/generate"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tui/screen"
)

var allKeys = strings.Fields(`enter enter enter space tab shift+tab up down left right home end pgup pgdown wheelup wheeldown click
	1 2 3 ２ 9 0 j k * + alt++ ctrl+x elsewhere / n c s r R b p ? esc a 語 backspace delete ctrl+j ctrl+w ctrl+u ctrl+k ctrl+y ctrl+_ ctrl+r alt+b alt+f paste resize`)

func TestAnyKeysAtAnySize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := sheet.New("id", generate.Form.Draw(t, "form"), nil)
		theme := screen.Theme{ASCII: rapid.Bool().Draw(t, "ascii")}
		w := wizard.New(s, wizard.Options{Theme: theme, Inline: rapid.Bool().Draw(t, "inline"), Origin: generate.Text.Draw(t, "origin")})
		width, height := 40, 10
		for _, name := range rapid.SliceOfN(rapid.SampledFrom(allKeys), 60, 120).Draw(t, "keys") {
			e := event(name)
			switch name {
			case "resize":
				width, height = rapid.IntRange(0, 130).Draw(t, "width"), rapid.IntRange(-1, 45).Draw(t, "height")
			case "elsewhere":
				changeElsewhere(t, s)
				w.Wake()
			case "paste":
				e.Text = safe.Newlines(generate.Text.Draw(t, "pasted"))
			case "click", "wheelup", "wheeldown":
				e.X, e.Y = rapid.IntRange(0, width).Draw(t, "x"), rapid.IntRange(-1, height).Draw(t, "y")
			}
			w.Update(e)
			checkFrame(t, w.View(width, height), width, height)
			if !w.Done() {
				continue
			}
			for q, a := range w.Result().Answers {
				given := len(a.Selected)+len(a.Ranked) > 0 || strings.TrimSpace(a.Other+a.Text+string(a.Number)+a.Date) != ""
				if w.Result().Status == answer.Submitted && s.Shows(q) && s.Form.Questions[q].Required && (!given || a.Status != answer.Answered) {
					t.Fatalf("submitted without required answer %d: %+v", q, a)
				}
			}
			w = wizard.New(s, wizard.Options{Theme: theme})
		}
	})
}

// changeElsewhere does what another surface might, which can show or hide the question in view.
func changeElsewhere(t *rapid.T, s *sheet.Sheet) {
	q := rapid.SampledFrom(s.Visible()).Draw(t, "question")
	_, _ = s.Do(sheet.Action{ // A refusal changes nothing, which is one of the cases.
		Op:   rapid.SampledFrom([]sheet.Op{sheet.Tick, sheet.Move, sheet.Write, sheet.Skip}).Draw(t, "op"),
		At:   sheet.Position{Page: q},
		Row:  rapid.IntRange(0, 2).Draw(t, "row"),
		On:   rapid.Bool().Draw(t, "on"),
		Slot: sheet.Slot{Kind: sheet.TextAnswer, Question: q},
		Text: rapid.SampledFrom([]string{"", "2", "tomorrow"}).Draw(t, "text"),
	})
}

func checkFrame(t *rapid.T, frame screen.Frame, width, height int) {
	if len(frame.Lines) > max(height, 0) {
		t.Fatalf("%d rows on a screen of %d", len(frame.Lines), height)
	}
	for _, line := range frame.Lines {
		if text := line.String(); line.Width() > width || safe.Line(text) != text {
			t.Fatalf("row %q on a screen %d wide", text, width)
		}
	}
	if c := frame.Caret; c != nil && (c.X < 0 || c.Y < 0 || c.X >= width || c.Y >= height) {
		t.Fatalf("caret at %v on %dx%d", *c, width, height)
	}
}
