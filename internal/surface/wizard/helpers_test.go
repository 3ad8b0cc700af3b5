package wizard_test

import (
	"strings"
	"testing"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/wizard"
	"github.com/parley/parley/internal/testkit"
	"github.com/parley/parley/internal/tui/keys"
)

type player struct {
	*wizard.Wizard
	sheet         *sheet.Sheet
	width, height int
}

func open(t testing.TB, source string, opts wizard.Options) *player {
	parsed, _, err := form.Parse([]byte(source))
	testkit.Must(t, err)
	s := sheet.New("id", parsed, nil)
	return &player{wizard.New(s, opts), s, 80, 24}
}

// event makes a key from its name. A name in quotes is a paste.
func event(name string) keys.Event {
	switch {
	case len(name) > 1 && name[0] == '\'':
		return keys.Event{Name: keys.Paste, Text: name[1 : len(name)-1]}
	case name == "space":
		return keys.Event{Name: name, Text: " "}
	case len([]rune(name)) == 1:
		return keys.Event{Name: name, Text: name}
	}
	return keys.Event{Name: name}
}

// press sends keys that are separated by spaces, and returns the screen.
func (p *player) press(names string) string {
	for name := range strings.SplitSeq(names, " ") {
		p.View(p.width, p.height)
		p.Update(event(name))
	}
	return p.text()
}

func (p *player) text() string {
	var rows []string
	for _, line := range p.View(p.width, p.height).Lines {
		rows = append(rows, line.String())
	}
	return strings.Join(rows, "\n")
}
