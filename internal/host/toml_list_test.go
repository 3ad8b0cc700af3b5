package host

import (
	"strings"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

func TestMissingNamesAreAddedInTheListsOwnLayout(t *testing.T) {
	const table = "[servers.parley]\ncommand = \"parley\"\n"
	format := tomlFormat{table: "servers", lists: []tomlList{{key: "env", names: []string{"A", "B", "C"}}}}
	// Each config has between « and » what an update has to insert.
	for name, config := range map[string]string{
		"complete":           table + "env = ['C', 'MINE', 'B', 'A']\n",
		"one line":           table + `env = ["A"«, "B", "C"»]`,
		"spaces":             table + `"env"=[ 'MINE', "B"«, "A", "C"» ] # Not ["C"].` + "\n",
		"trailing comma":     table + `env = ["A",« "B", "C"»]`,
		"empty":              table + `env = [«"A", "B", "C"»]`,
		"wrapped":            table + "env = [\"A\", # One.\n       \"B\"«, \"C\"»]\n",
		"a name a line":      table + "env = [\n\t\"A\",\n\t\"MINE\", # Mine.\n«\t\"B\",\n\t\"C\",\n»]\n",
		"no trailing comma":  table + "env = [\n    \"A\"«,» # It's \"B\", ]\n    # \"C\",\n«    \"B\",\n    \"C\",\n»  ]\n",
		"only a comment":     table + "env = [ # None.\n«  \"A\",\n  \"B\",\n  \"C\",\n»]\n",
		"odd strings":        table + `env = ["A", "#\"]", '#\'«, "B", "C"»]`,
		"a table as an item": table + `env = ["A", { name = "B", source = "local" }«, "C"»]`,
		"other lists":        "[servers.other]\nenv = []\n" + table + "env = ['A', 'B'«, \"C\"»]\n[servers.parley.tools]\nenv = []\n",
		"text like a list":   table + "note = '''\nenv = []\n'''\nenv = ['A', 'B'«, \"C\"»]\n",
		"byte order mark":    byteOrderMark + table + "env = ['A', 'B'«, \"C\"»]\n",
		"braces":             `servers.parley = { command = "parley", env = ["A"«, "B", "C"»] }`,
		"no list":            "[servers.parley]\n  «env = [\"A\", \"B\", \"C\"]\n  »command = \"parley\"\n",
		"no list, dotted":    "[servers]\n«parley.env = [\"A\", \"B\", \"C\"]\n»parley.command = \"parley\"\n",
		"no list, braces":    `servers.parley = { «env = ["A", "B", "C"], »command = "parley" }`,
	} {
		t.Run(name, func(t *testing.T) {
			for _, newline := range []string{"\n", "\r\n"} {
				before, after := beforeAndAfter(strings.ReplaceAll(config, "\n", newline))
				updated, err := format.update([]byte(before), "parley")
				Must(t, err)
				equal(t, string(updated), after)
				entry, err := format.find(updated)
				Must(t, err)
				equal(t, len(entry.gaps), 0)
			}
		})
	}
}

// beforeAndAfter returns a text without, and then with, the parts between « and ».
func beforeAndAfter(marked string) (before, after string) {
	for {
		kept, rest, found := strings.Cut(marked, "«")
		before += kept
		after += kept
		if !found {
			return before, after
		}
		inserted, rest, _ := strings.Cut(rest, "»")
		after += inserted
		marked = rest
	}
}
