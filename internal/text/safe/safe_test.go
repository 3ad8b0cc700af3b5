package safe_test

import (
	"encoding/json"
	"testing"

	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tui/screen"

	. "github.com/parley/parley/internal/testkit"
)

func TestWhatCannotBeSeenIsSpelledOut(t *testing.T) {
	for raw, want := range map[string]string{
		"ok\U000e0072\U000e006d":           "ok<U+E0072><U+E006D>",
		"ad\u200bmin \u2060\ufeff":         "ad<U+200B>min <U+2060><U+FEFF>",
		"a\u200db a\u200cb 語\u200d語":       "a<U+200D>b a<U+200C>b 語<U+200D>語",
		"😀\ufe0f\ufe01\U000e0150":          "😀\ufe0f<U+FE01><U+E0150>",
		"😀\U000e0067\U000e007f":            "😀<U+E0067><U+E007F>",
		"🏴\U000e0052\U000e004d\U000e007f":  "🏴<U+E0052><U+E004D><U+E007F>",
		"ma\u00adin ma\u034fin main\ufe00": "ma<U+00AD>in ma<U+034F>in main<U+FE00>",
		"\u202ecba\x1b[0m":                 "<U+202E>cba^[[0m",
	} {
		Equal(t, safe.Text(raw), want)
		Equal(t, screen.Shown(raw), want)
		encoded, err := safe.JSON(raw, "")
		Must(t, err)
		Equal(t, safe.Text(string(encoded)), string(encoded))
		var decoded string
		Must(t, json.Unmarshal(encoded, &decoded))
		Equal(t, decoded, raw)
	}
	Equal(t, safe.Text("main\u200e main\u2800"), "main<U+200E> main<U+2800>")
}

func TestEmojiAndJoiningScriptsStayWhole(t *testing.T) {
	for _, text := range []string{
		"👩\u200d👩\u200d👧 👩🏽\u200d💻 🏳\ufe0f\u200d🌈 ❤\ufe0f\u200d🔥 🙂\u200d↔\ufe0f 1\ufe0f\u20e3",
		"🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
		"می\u200cخواهم iPhone\u200cها", "क्\u200dष ශ්\u200dරී അവന്\u200d", "สวัสดี\u200bครับ", "葛\U000e0100", "שלום\u200f",
	} {
		Equal(t, safe.Text(text), text)
		Equal(t, screen.Shown(text), text)
	}
}
