package markdown_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tui/screen"
)

// FuzzTerminal checks that every row is safe and fits, and that text is not lost.
// It looks for "ZZ", which cannot be part of a language's name, the one word that is hidden.
func FuzzTerminal(f *testing.F) {
	for _, seed := range []string{
		"# ZZ\n\n- **ZZ** `ZZ`\n  1. [ZZ](ZZ 'ZZ')\n> ![ZZ](a)\n\n---", "|ZZ|b|\n|-|:-:|\n|日本|ZZ|", "```go ZZ\n\tZZ := 1\n```", "    ZZ\x1b[0m\u202e👩‍👩‍👧",
	} {
		f.Add(seed, uint8(20))
	}
	f.Fuzz(func(t *testing.T, source string, size uint8) {
		width := 12 + int(size)
		for _, lines := range [][]screen.Line{markdown.Lines(source, width, glyphs), markdown.Preview(source, width, glyphs)} {
			letters := 0
			for _, line := range lines {
				text := line.String()
				letters += strings.Count(text, "Z")
				if safe.Line(text) != text || line.Width() > width {
					t.Fatalf("row %q at width %d", text, width)
				}
			}
			if letters == 0 && strings.Contains(source, "ZZ") {
				t.Fatalf("text is lost:\n%s", plain(lines))
			}
		}
	})
}

var allowedMarkup = regexp.MustCompile(`</?(p|hr|blockquote|ol|ul|li|code|strong|em|table|tr|th|td|pre|span|a)` +
	`( class="[\w -]+"| start="\d+"| tabindex="0"| href="(https?|mailto):[^"<>]*" target="_blank" rel="noopener noreferrer")?>`)

func FuzzHTML(f *testing.F) {
	for _, seed := range []string{
		"<script>a</script> <img src=x onerror=y>", "[a](javascript:b) [a](<http://x\" onclick=y>) ![a](http://x/y.png 'z')",
		"```html <b>\n<b>\n```", "|<a>|\n|-:|\n|`<b>`|", "1. > # *a*\u202e",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		page := markdown.HTML(source) + markdown.PreviewHTML(source) + markdown.LabelHTML(source)
		if strings.ContainsAny(allowedMarkup.ReplaceAllString(page, ""), `<>"`) || safe.Text(page) != page {
			t.Fatalf("%q", page)
		}
	})
}
