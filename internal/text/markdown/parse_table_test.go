package markdown_test

import (
	"strings"
	"testing"

	. "github.com/parley/parley/internal/testkit"
	"github.com/parley/parley/internal/text/markdown"
)

func TestWhatIsATable(t *testing.T) {
	brief := strings.NewReplacer(`<table tabindex="0">`, "", "</table>", "", "<tr>", "[", "</tr>", "]", "<th>", "", "<td>", "", "</th>", ";", "</td>", ";")
	for source, want := range map[string]string{
		"| a | b |\n|---|---|\n| 1 | 2 |": "[a;b;][1;2;]",
		"a|b\n:-:|:--\n1":                 "[a;b;][1;;]",
		"intro\n|a|\n|--:|":               `<p>intro</p>[<th class="right">a;]`,
		"|a|b||\n|-|-|\n|x\\|y||":         `[a;b;][x\|y;;]`,
		"|a|\n|-|\n|1|2|":                 "<p>|a|\n|-|\n|1|2|</p>",
		"|a|b|\n|-|:|":                    "<p>|a|b|\n|-|:|</p>",
	} {
		Equal(t, brief.Replace(markdown.HTML(source)), want)
	}
}
