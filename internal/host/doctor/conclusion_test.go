package doctor

import (
	"strings"
	"testing"
)

func TestTheLastLineSaysWhereAFormWouldAppear(t *testing.T) {
	all := places{terminal: true, inbox: true, browser: true, multiplexer: "tmux", stores: true}
	for _, c := range []struct {
		ui    string
		found places
		want  string
	}{
		{"auto", places{}, "No form can appear now"},
		{"auto", places{terminal: true}, "Only `parley ask`"},
		{"auto", all, "in `parley inbox`."},
		{"auto", places{inbox: true, browser: true, multiplexer: "tmux"}, "in a tmux pane."},
		{"pane", places{browser: true}, "in the browser."},
		{"popup", all, "in a tmux popup."},
		{"browser", all, "in the browser."},
		{"browser", places{multiplexer: "tmux"}, "none can be opened"},
		{"inbox", places{browser: true, stores: true}, "which is not open now."},
	} {
		if got := conclusion(c.ui, c.found); !strings.Contains(got, c.want) {
			t.Errorf("with ui %s and %+v: %q lacks %q", c.ui, c.found, got, c.want)
		}
	}
}
