package markdown

import "testing"

func TestHighlight(t *testing.T) {
	for _, c := range []struct{ info, code, want string }{
		{"go", "if x.type { f(\"a\\\"\", 12) } // end\nreturn `a\nb`", "keyword(if) x.type { name(f)(string(\"a\\\"\"), number(12)) } comment(// end)\nkeyword(return) string(`a\nb`)"},
		{"Python", "def f():\n  '''a\n'b''' # c", "keyword(def) name(f)():\n  string('''a\n'b''') comment(# c)"},
		{"rust", "fn f<'a>() /* open", "keyword(fn) f<'a>() comment(/* open)"},
		{"sh", "echo $# it's \"open\nfi", "keyword(echo) $# it's string(\"open)\nkeyword(fi)"},
		{"sql", "SELECT a -- b", "keyword(SELECT) a comment(-- b)"},
		{"json", `{"a": [true, "b"]}`, `{name("a"): [keyword(true), string("b")]}`},
		{"yaml", "max-size: http://a", "name(max-size): http://a"},
		{"html", `<a href="b">c</a>`, `<keyword(a) name(href)=string("b")>c</keyword(a)>`},
		{"diff", "@@ 1\n-a\n b-\n+c", "comment(@@ 1)\nremoved(-a)\n b-\nadded(+c)"},
		{"diff", "diff\n--- a\n+++ b\n@@ 1\n--- c\n+++ d", "diff\nname(--- a\n+++ b)\ncomment(@@ 1)\nremoved(--- c)\nadded(+++ d)"},
		{"text", "if 1", "if 1"},
		{"mermaid", "if 1", "comment(mermaid\n)if 1"},
	} {
		got := ""
		for _, token := range highlight(c.code, c.info) {
			if token.role != rolePlain {
				token.text = string(token.role) + "(" + token.text + ")"
			}
			got += token.text
		}
		if got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.info, got, c.want)
		}
	}
}
