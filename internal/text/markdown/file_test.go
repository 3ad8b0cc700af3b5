package markdown_test

import (
	"strings"
	"testing"

	. "github.com/parley/parley/internal/testkit"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/tui/screen"
)

func shownFile(name, text string, width int) string {
	var rows []string
	for _, line := range markdown.FileLines(name, text, width, screen.Theme{}.Glyphs()) {
		rows = append(rows, line.String())
	}
	return strings.Join(rows, "\n")
}

func TestCodeHasLineNumbersAndFoldsUnderThem(t *testing.T) {
	Equal(t, shownFile("a.go", "/* a\r\n\r\nb */\x1b\r\nreturn 1234567890\r\n", 14), "1 /* a\n2 \n3 b */^[\n4 return 12345\n  ↳67890")
	Equal(t, shownFile("NOTES", "# not a heading", 40), "1 # not a heading")
	Contains(t, markdown.FileHTML("Dockerfile", "FROM <b>\n"), `class="numbered"`, `<span class="line"><span class="keyword">FROM</span> &lt;b&gt;`)
}

func TestMarkdownIsRenderedAndADiffIsColouredWhateverItsName(t *testing.T) {
	Equal(t, shownFile("PLAN.MD", "# Plan\n\n**go**", 40), "Plan\n\ngo")
	const diff = "--- a\n+++ b\n-old\n+new\n"
	Equal(t, shownFile("changes.txt", diff, 40), strings.TrimSpace(diff))
	Contains(t, markdown.FileHTML("changes.txt", diff), `<span class="removed">-old</span>`, `<span class="added">+new</span>`)
}

func TestOnlyLocalImagesAreListed(t *testing.T) {
	source := "![a](a%20b.png) ![b](file:///c.png) ![c](100%.png) [d](link.png) `![e](code.png)`\n" +
		"![f](https://example.com/f.png) ![g](//example.com/g.png) ![h](data:image/png;base64,AA) ![i](%5C%5Chost%5Ci.png) ![j]()"
	Equal(t, strings.Join(markdown.LocalImages(source), "|"), "a b.png|/c.png|100%.png")
}
