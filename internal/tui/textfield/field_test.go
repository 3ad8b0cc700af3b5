package textfield_test

import (
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/parley/parley/internal/testkit/generate"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/textfield"
)

func accept(string) error { return nil }

func press(e *textfield.Field, names string) {
	for name := range strings.FieldsSeq(names) {
		event := keys.Event{Name: name}
		if len([]rune(name)) == 1 {
			event.Text = name
		}
		_ = e.Update(event)
	}
}

func TestEditing(t *testing.T) {
	for _, c := range []struct{ start, keys, want string }{
		{"a👩‍👩‍👧", "backspace", "a"},
		{"🇯🇵🇫🇷", "left |", "🇯🇵|🇫🇷"},
		{"ce\u0301", "backspace", "c"},
		{"日本語", "home delete right |", "本|語"},
		{"one two-three", "ctrl+w", "one "},
		{"one two-three", "alt+backspace", "one two-"},
		{"one two", "ctrl+a alt+d ctrl+e ctrl+y", " twoone"},
		{"one\ntwo", "ctrl+u", "one\n"},
		{"one\ntwo", "up ctrl+k", "onetwo"},
		{"日本語\nab\nabcd", "up up |", "日本|語\nab\nabcd"},
		{"a", "b c ctrl+j d ctrl+_ ctrl+_", "abc"},
		{"a", "b c ctrl+_ ctrl+r", "abc"},
		{"", "backspace delete ctrl+k ctrl+u ctrl+_ up down", ""},
	} {
		e := textfield.New(c.start, accept)
		press(e, c.keys)
		if e.Text() != c.want {
			t.Errorf("%q after %s: got %q, want %q", c.start, c.keys, e.Text(), c.want)
		}
	}
}

func TestRewrappingMatchesAFreshLayoutAndUndoGoesBack(t *testing.T) {
	edits := strings.Fields("x 語 ctrl+j backspace delete left right up down home alt+b ctrl+w ctrl+k ctrl+y paste paste")
	rapid.Check(t, func(t *rapid.T) {
		start := safe.Newlines(generate.Text.Draw(t, "start"))
		width := rapid.IntRange(12, 40).Draw(t, "width")
		e := textfield.New(start, accept)
		e.SetWidth(width)
		names := rapid.SliceOfN(rapid.SampledFrom(edits), 20, 40).Draw(t, "keys")
		for _, name := range names {
			press(e, name)
			if name == "paste" {
				_ = e.Update(keys.Event{Name: keys.Paste, Text: safe.Newlines(generate.Text.Draw(t, "pasted"))})
			}
			fresh := textfield.New(e.Text(), accept)
			fresh.SetWidth(width)
			got, caret := e.View(10_000)
			want, _ := fresh.View(10_000)
			if !reflect.DeepEqual(got, want) || caret.X >= width {
				t.Fatalf("caret %v\ngot  %v\nwant %v", caret, got, want)
			}
		}
		press(e, strings.Repeat("ctrl+_ ", len(names)))
		if e.Text() != start {
			t.Fatalf("undo gave %q, want %q", e.Text(), start)
		}
	})
}
