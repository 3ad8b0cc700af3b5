package config_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/parley/parley/internal/config"

	. "github.com/parley/parley/internal/testkit"
)

// remap puts the lines of [keys] in force, and returns what was said of them.
func remap(t *testing.T, lines string) string {
	settings := read(t, "[keys]\n"+lines)
	config.UseKeys(settings.Keys)
	t.Cleanup(func() { config.UseKeys(nil) })
	return said(settings)
}

func keysOf(scope config.Scope, command config.Command) string {
	return strings.Join(config.Keys(scope, command), " ")
}

func TestTheTemplateSuggestsKeysThatNoOtherCommandHas(t *testing.T) {
	const line = `sendBack = ["b", "m"]`
	Contains(t, read(t, "").TOML(false), "# "+line)
	others := func() (keys []string) {
		for _, scope := range config.Scopes() {
			for _, binding := range config.Bindings(scope) {
				if binding.Command != config.SendBack {
					keys = append(keys, binding.Keys...)
				}
			}
		}
		return keys
	}
	before := strings.Join(others(), " ")
	Equal(t, remap(t, line), "")
	Equal(t, strings.Join(others(), " "), before)
}

func TestAKeyIsTakenFromTheCommandThatHadIt(t *testing.T) {
	Equal(t, remap(t, `note = ["n", "N"]`), "")
	Equal(t, config.Lookup("N", config.OnQuestion), config.Note)
	Equal(t, config.Lookup("n", config.OnReview), config.Note)
	Equal(t, config.Lookup("c", config.OnQuestion), config.NoCommand)
	Equal(t, config.Key(config.OnQuestion, config.OptionNote), "")
	Equal(t, config.Lookup("n", config.Confirming), config.Close)

	Equal(t, remap(t, "note = 'n'\noption_note = 'c'\nskip = 'b'"), "")
	Equal(t, keysOf(config.OnQuestion, config.OptionNote), "c")
	Equal(t, config.Key(config.OnPage, config.SendBack), "alt+m")
}

func TestALetterHoldsOnlyWhereItIsNotText(t *testing.T) {
	Equal(t, remap(t, "down = ['e', 'ctrl+e']\nsendBack = 'm'\ncancel = 'ctrl+q'\nhelp = 'h'\nsuspend = []"), "")
	Equal(t, keysOf(config.OnPage, config.Down), "down e ctrl+e")
	Equal(t, keysOf(config.InFinished, config.Down), "down ctrl+e")
	Equal(t, keysOf(config.Editing, config.LineEnd), "end")
	Equal(t, keysOf(config.Anywhere, config.SendBack), "alt+m")
	Equal(t, keysOf(config.OnPage, config.Cancel), "esc ctrl+q")
	Equal(t, keysOf(config.Confirming, config.Cancel), "y Y")
	Equal(t, config.Lookup("h", config.InHelp), config.Close)
	Equal(t, keysOf(config.Anywhere, config.Suspend), "")
}

func TestKeysAreNamedAsPeopleWriteThem(t *testing.T) {
	for written, want := range map[string]string{
		"Ctrl+N": "ctrl+n", "ctrl-n": "ctrl+n", "C-n": "ctrl+n", "Control + N": "ctrl+n", "shift+a": "A", "Shift+Alt+A": "alt+shift+a",
		"PgDn": "pgdown", "Page Down": "pgdown", "F2": "f2", "-": "-", "ctrl++": "ctrl++", "Del": "delete", "ж": "ж",
	} {
		same(t, read(t, "[keys]\nscrollDown = '"+written+"'").Keys, map[config.Command][]string{config.ScrollDown: {want}})
	}
	Equal(t, remap(t, "tick = ['Space', 'x']\ncancel = 'Escape'"), "")
	Equal(t, keysOf(config.OnQuestion, config.Tick), "space x")
}

func TestARemapThatWouldDoHarmIsRefused(t *testing.T) {
	for lines, want := range map[string]string{
		"cancel = 'q'":         "line 2: cancel keeps its usual keys: a sentence could start with q",
		"cancelNow = 'Q'":      "a sentence could start",
		"forget = 'd'":         "a sentence could start",
		"amend = 'a'":          "a sentence could start",
		"goToAsker = 'g'":      "a sentence could start",
		"undo = 'u'":           "u is typed as text",
		"attach = 'a'":         "a is typed as text",
		"note = 'Enter'":       "Enter always keeps its meaning",
		"skip = 'esc'":         "Esc always keeps",
		"copy = 'ctrl+c'":      "Ctrl+C always keeps",
		"skip = '1'":           "1 always keeps",
		"enter = 'ctrl+s'":     "cannot be changed",
		"note = 'ctrl+m'":      "send Ctrl+M as Enter",
		"cancelNow = 'Ctrl+H'": "send Ctrl+H as Backspace",
		"cancelNow = 'Ctrl+J'": "send Ctrl+J as Enter",
		"filter = 'f'":         "a word that starts with f",
		"switchList = 'ж'":     "a word that starts with ж",
		"note = 'cmd+n'":       `"cmd+n" is no key`,
		"note = ''":            "is no key",
		"note = 5":             "in quotes",
		"note = 'ctrl+x'":      "Ctrl+X is needed for swap",
		"attach = []":          "cannot do without",
		"nite = 'x'":           "did you mean note?",
	} {
		Contains(t, remap(t, lines), want)
		Equal(t, keysOf(config.OnQuestion, config.Note), "c")
	}
	Contains(t, remap(t, "note = 'x'\nhelp = 'x'"), "line 3: help keeps its usual keys: line 2 gives x to note")
	Equal(t, keysOf(config.OnQuestion, config.Note)+keysOf(config.OnPage, config.Help), "x?")
}

func TestAKeyThatIsRiskyHoldsWhereItIsSafe(t *testing.T) {
	Equal(t, remap(t, "newLine = ['ctrl+j', 'f2']\ndeleteLeft = 'f3'\nfilter = ';'\nclose = 'z'"), "")
	Equal(t, keysOf(config.InField, config.NewLine), "ctrl+j f2")
	Equal(t, keysOf(config.Editing, config.DeleteLeft), "backspace ctrl+h f3")
	Equal(t, keysOf(config.OnQuestion, config.Filter), ";")
	Equal(t, config.Lookup("z", config.Reading), config.Close)
	Equal(t, config.Lookup("z", config.InInbox), config.NoCommand)
}

func TestThePageKeepsAKeyThatItCanTake(t *testing.T) {
	Equal(t, remap(t, "note = 'ctrl+n'"), "")
	same(t, config.Bindings(config.OnReview)[1].KeysOnPage(), []string{"c"})
	Equal(t, remap(t, "note = ['f2', 'alt+n']"), "")
	same(t, config.Bindings(config.OnReview)[1].KeysOnPage(), []string{"alt+n"})
}

func TestNoRemapBreaksTheTable(t *testing.T) {
	var usual []config.Binding
	keys := []string{"z", "f2"}
	for _, scope := range config.Scopes() {
		for _, binding := range config.Bindings(scope) {
			usual = append(usual, binding)
			keys = append(keys, binding.Keys[0], binding.Keys[len(binding.Keys)-1])
		}
	}
	file := fileWith(t, "")
	t.Cleanup(func() { config.UseKeys(nil) })
	rapid.Check(t, func(r *rapid.T) {
		content := "[keys]\n"
		for _, binding := range rapid.SliceOfN(rapid.SampledFrom(usual), 1, 12).Draw(r, "commands") {
			content += fmt.Sprintf("%s = %q\n", binding.Command, rapid.SampledFrom(keys).Draw(r, "key"))
		}
		Must(t, os.WriteFile(file.Path, []byte(content), 0o600))
		config.UseKeys(file.Read().Keys)
		for _, binding := range usual {
			if fault := faultOf(binding); fault != "" {
				r.Fatalf("%s in %s %s after\n%s", binding.Command, binding.Scope, fault, content)
			}
		}
	})
}

// faultOf compares the keys in force with a usual binding.
func faultOf(usual config.Binding) string {
	was := " " + strings.Join(usual.Keys, " ") + " "
	for _, key := range []string{"enter", "esc", "ctrl+c"} {
		if strings.Contains(was, " "+key+" ") != (config.Lookup(key, usual.Scope) == usual.Command) {
			return "gained or lost " + key
		}
	}
	keys := config.Keys(usual.Scope, usual.Command)
	if len(keys) == 0 && usual.Scope == config.Anywhere && usual.Command != config.Suspend {
		return "has no key"
	}
	isRisky := strings.Contains(" anywhere field editing filter path finished inboxWide pi ", " "+string(usual.Scope)+" ") ||
		strings.Contains(" cancel forget amend ", " "+string(usual.Command)+" ")
	for _, key := range keys {
		if config.Lookup(key, usual.Scope) != usual.Command {
			return "shares " + key
		}
		if isRisky && len(key) == 1 && !strings.Contains(was, " "+key+" ") {
			return "got the letter " + key
		}
	}
	return ""
}

func TestPrintedSettingsReadBackWithoutTheToken(t *testing.T) {
	settings := read(t, whole+"[keys]\nnote = ['n', 'N']\nskip = []\nhelp = '\"'\n")
	Contains(t, settings.TOML(true), "# optionNote has no key left", `after = "5m"`)
	Lacks(t, settings.TOML(false), "my-topic")
	again := read(t, settings.TOML(true))
	settings.Notify.Token = ""
	same(t, again, settings)
	same(t, read(t, config.Defaults().TOML(true)), config.Defaults())
}
