package markdown_test

import (
	"strings"
	"testing"

	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/tui/screen"
)

var glyphs = screen.Theme{}.Glyphs()

func plain(lines []screen.Line) string {
	var rows []string
	for _, line := range lines {
		rows = append(rows, strings.TrimRight(line.String(), " "))
	}
	return strings.Join(rows, "\n")
}

func TestLines(t *testing.T) {
	for source, want := range map[string]string{
		"one\ntwo **bold** `code`":            "one\ntwo bold code",
		"Vec<T> &amp; <b>x</b>\n\n<!-- y -->": "Vec<T> &amp; <b>x</b>\n\n<!-- y -->",
		"C:\\*.txt\\\n\\\\server":             "C:\\*.txt\\\n\\\\server",
		"[docs](http://a.b)\n\n[ref]: c":      "docs (http://a.b)\n\n[ref]: c",
		"- a\n  - b\n\n3. c":                  "• a\n  • b\n\n3. c",
		"> a":                                 "│ a",
		"|a|b|\n|-|-:|\n|long|1|":             "a    │  b\n─────┼───\nlong │  1",
		"|a|b|\n|-|-|\n|1|2|3|":               "|a|b|\n|-|-|\n|1|2|3|",
		"a\x1b[2J\u202eb":                     "a^[[2J<U+202E>b",
		"日本語の長い文章はどこでも折り返。せます":                                        "日本語の長い文章はどこ\nでも折り返。せます",
		"```go\n\tx := 1 // and a long comment\n```":                  "      x := 1 // and a\n  ↳long comment",
		"|first|second|third|\n|-|-|-|\n|aaaaaaaaa|bbbbbbbbb|cccccc|": "first: aaaaaaaaa\nsecond: bbbbbbbbb\nthird: cccccc",
	} {
		if got := plain(markdown.Lines(source, 22, glyphs)); got != want {
			t.Errorf("%q:\n%s\nwant\n%s", source, got, want)
		}
	}
}

func TestPreviewKeepsSpacingAndHighlightsFences(t *testing.T) {
	lines := markdown.Preview("  a   *b*\n```go\nreturn\n```", 40, glyphs)
	if plain(lines) != "  a   *b*\nreturn" || lines[1][0].Style != screen.Magenta {
		t.Errorf("%v", lines)
	}
}

func TestAHugeSparseTableStaysText(t *testing.T) {
	source := strings.Repeat("|a", 300) + "\n" + strings.Repeat("|-", 300) + "\n" + strings.Repeat("b\n", 300)
	if page := markdown.HTML(source); strings.Contains(page, "<table") || strings.Count(page, "b") != 300 {
		t.Errorf("%d bytes", len(page))
	}
}

func TestMarksInPathsAndCodeStay(t *testing.T) {
	for _, source := range []string{
		"rm -rf build/*/*.o", "src/**/gen/**/x", "**/gen/**", "__init__.py", "__main__", "deletes src/__tests__/*", "*.pyc/*.pyo", "2*3*4", "a*b + c*d",
		"handlers[0](event)", "m[k](k)", "![a](b.png)", "# of retries is 3", "- 5 ms\n\n+ 3 MB", "_a_.go",
	} {
		if got := plain(markdown.Lines(source, 80, glyphs)); got != source {
			t.Errorf("%q is shown as %q", source, got)
		}
	}
	const emphasised = "**A**, (*b*) _c_. ***d*** **`e`**: これは**太字**です **f**-like\n# G"
	if got := plain(markdown.Lines(emphasised, 80, glyphs)); got != "A, (b) c. d e: これは太字です f-like\n\nG" {
		t.Errorf("got %q", got)
	}
}

func TestAStyleNeverSplitsAGrapheme(t *testing.T) {
	for _, source := range []string{"12345678901\u0604**a**", "1234567890👩**🏽**"} {
		if lines := markdown.Lines(source, 12, glyphs); len(lines) != 1 || lines[0].Width() > 12 {
			t.Errorf("%q: %q", source, lines)
		}
	}
}

func TestEmphasisBesideCJKPunctuation(t *testing.T) {
	for source, want := range map[string]string{
		"**「重要」**な点":     "<strong>「重要」</strong>な点",
		"これは**（注）**です":   "これは<strong>（注）</strong>です",
		"**重要:**です":      "<strong>重要:</strong>です",
		"API**変更**v2":    "API<strong>変更</strong>v2",
		"対象は**/gen/**です": "対象は**/gen/**です",
	} {
		if got := markdown.HTML(source); got != "<p>"+want+"</p>" {
			t.Errorf("%q gives %q", source, got)
		}
	}
}

func TestPlainDropsOnlyTheMarksOfCodeAndEmphasis(t *testing.T) {
	for source, want := range map[string]string{
		"Drop **all** of `users`?":  "Drop all of users?",
		"1. `a*b*c` in src/**/*.go": "1. a*b*c in src/**/*.go",
		"# __init__ or `half":       "# __init__ or `half",
		"*One*\n\nTwo":              "One\n\nTwo",
	} {
		if got := markdown.Plain(source); got != want {
			t.Errorf("%q gives %q", source, got)
		}
	}
}
