package config_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/parley/parley/internal/config"

	. "github.com/parley/parley/internal/testkit"
)

var update = flag.Bool("update", false, "rewrite the key tables in docs/keys.md")

func TestNoKeyHasTwoMeaningsInAScope(t *testing.T) {
	for _, scope := range config.Scopes() {
		if scope.Title() == "" {
			t.Errorf("the scope %q has no title", scope)
		}
		for _, binding := range config.Bindings(scope) {
			for _, key := range binding.Keys {
				Equal(t, config.Lookup(key, scope), binding.Command)
			}
		}
	}
}

func TestTheManualListsTheTable(t *testing.T) {
	const (
		path  = "../../docs/keys.md"
		start = "<!-- scripts/pictures writes the tables below from internal/config/table.go. -->\n"
		end   = "<!-- End of the written tables. -->\n"
	)
	kept, err := os.ReadFile(path)
	Must(t, err)
	Contains(t, string(kept), start, end)
	before, rest, _ := strings.Cut(string(kept), start)
	_, after, _ := strings.Cut(rest, end)
	want := before + start + tables() + "\n" + end + after
	if *update {
		Must(t, os.WriteFile(path, []byte(want), 0o644))
	} else if string(kept) != want {
		t.Errorf("%s is stale; run scripts/pictures", path)
	}
}

func tables() string {
	var out strings.Builder
	asCode := func(key string) string { return "`" + config.Name(key) + "`" }
	for _, scope := range config.Scopes() {
		fmt.Fprintf(&out, "\n### %s\n\n| Keys | What they do | Command | In a browser |\n|---|---|---|---|\n", scope.Title())
		for _, binding := range config.Bindings(scope) {
			inBrowser := "yes"
			if binding.TerminalOnly {
				inBrowser = ""
			} else if len(binding.KeysOnPage()) < len(binding.Keys) {
				inBrowser = "yes, except the Ctrl key"
			}
			help := strings.ReplaceAll(binding.Help, "$", `\$`)
			command := ""
			if binding.CanChange() {
				command = "`" + string(binding.Command) + "`"
			}
			fmt.Fprintf(&out, "| %s | %s | %s | %s |\n", strings.Join(binding.Names(asCode), ", "), help, command, inBrowser)
		}
	}
	return out.String()
}
