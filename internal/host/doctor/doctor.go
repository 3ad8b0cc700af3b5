// Package doctor says which surfaces and hosts work here, and how to mend the rest.
package doctor

import (
	"fmt"
	"strings"

	"github.com/parley/parley/internal/broker/place"
	setup "github.com/parley/parley/internal/host"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
)

type report struct{ strings.Builder }

func (r *report) line(works bool, name, text string) {
	mark := "--"
	if works {
		mark = "ok"
	}
	fmt.Fprintf(&r.Builder, "  %s  %-9s %s\n", mark, name, safe.Text(text))
}

func (r *report) either(works bool, name, yes, no string) {
	if works {
		no = yes
	}
	r.line(works, name, no)
}

// Hosts lists the hosts that were found.
func Hosts(opts setup.Options) string {
	var r report
	var missing []string
	for _, status := range setup.Survey(opts) {
		if status.Found {
			r.line(status.Working(), status.Host.Name, status.String())
		} else {
			missing = append(missing, status.Host.Name)
		}
	}
	if missing != nil {
		r.WriteString("  Not found: " + strings.Join(missing, ", ") + "\n")
	}
	return "Hosts\n" + r.String()
}

// Report checks everything. It opens nothing and runs no host.
func Report(st *store.Store, opts setup.Options, onTerminal bool) string {
	var r report
	r.WriteString("Store\n")
	if err := st.Check(); err != nil {
		r.line(false, "state", err.Error()+"; free some space, or name another place in PARLEY_STATE_DIR")
	} else {
		r.line(true, "state", fmt.Sprintf("%s, with %d waiting", st.Dir, len(st.Waiting())))
	}
	if damaged := st.Damaged(); damaged != nil {
		r.line(false, "damaged", fmt.Sprintf("%d set aside in %s; delete them once you have looked", len(damaged), st.Path("damaged")))
	}
	r.WriteString("Surfaces\n")
	r.either(onTerminal, "terminal", "`parley ask` draws here", "neither stdin nor stderr is a terminal")
	r.either(st.Present(store.Inbox), "inbox", "running", "not running; keep `parley inbox` open in a terminal")
	multiplexer, err := place.Multiplexer()
	r.either(err == nil, "popup", "through "+multiplexer, fmt.Sprintf("%v; start your agent inside tmux 3.2 or later, or zellij", err))
	if openers, err := place.BrowserOpeners(); err != nil {
		r.line(false, "browser", err.Error()+"; set $BROWSER, or run `parley web` and open its link")
	} else {
		r.line(true, "browser", "through "+openers[0][0])
	}
	return r.String() + Hosts(opts)
}
