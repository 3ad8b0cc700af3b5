package wizard_test

import (
	"strings"
	"testing"

	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

const unknownField = `{"small_print":"It costs **ten** euros\u001b[2J a month.",`

func TestExtrasShowOnRequest(t *testing.T) {
	p := sitDown(t, unknownField+radio[1:])
	Contains(t, flat(p.text()), "a field that parley does not know. Press + to see it.", "+ more text")
	Lacks(t, p.text(), "euros")
	Contains(t, p.play("+"), "small_print", "It costs **ten** euros^[[2J a month.")
	Lacks(t, p.play("+"), "euros")
}

func TestExtrasAreScrolledTo(t *testing.T) {
	p := sitDown(t, unknownField+`"context":"`+strings.Repeat(`line\n`, 50)+`",`+text[1:])
	p.width, p.height = 40, 10
	Contains(t, p.press("+ alt++"), "euros", "│ +")
	Lacks(t, p.press("alt+="), "euros")
}

func TestPlusOneIsNoChoice(t *testing.T) {
	for _, source := range []string{radio, unknownField + radio[1:]} {
		p := sitDown(t, source)
		Contains(t, p.play("+1⏎"), "Typing does nothing")
		Equal(t, typists.Brief(p.Result()), "pending")
	}
}
