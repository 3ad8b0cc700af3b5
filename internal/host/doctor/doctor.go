// Package doctor says which surfaces and hosts work here, and how to mend the rest.
package doctor

import (
	"fmt"
	"strings"

	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/host"
	"github.com/parley/parley/internal/host/lasting"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
)

// Report checks everything. It opens nothing and runs no host.
func Report(st *store.Store, settings *config.File, opts host.Options, onTerminal bool, notifying Notifying) string {
	sections := []string{
		Settings(settings),
		storeSection(st) + projectLine(opts.Directory),
		surfacesSection(st, onTerminal),
		notifying.section(st),
		phoneSection(st, settings),
		remotesSection(st, settings.Read()),
		Hosts(opts),
		conclusion(settings.Read().UI, lookAround(st, onTerminal, notifying)) + "\n",
	}
	return strings.Join(sections, "")
}

func storeSection(st *store.Store) string {
	section := "Store\n"
	if err := st.Check(); err != nil {
		section += fails("state", err.Error()+"; free some space, or name another place in PARLEY_STATE_DIR")
	} else {
		section += works("state", fmt.Sprintf("%s (%s)", st.Dir, waiting(len(st.Waiting()))))
	}
	if damaged := st.Damaged(); damaged != nil {
		section += fails("damaged", fmt.Sprintf("%d set aside in %s; delete them once you have looked", len(damaged), st.Path("damaged")))
	}
	return section
}

func waiting(count int) string {
	switch count {
	case 0:
		return "no forms are waiting"
	case 1:
		return "1 form is waiting"
	}
	return fmt.Sprintf("%d forms are waiting", count)
}

func projectLine(directory string) string {
	project := osutil.FindProject(directory)
	if project.Unknown != "" {
		return fails("project", "unknown, because "+project.Unknown+", so no decision is recorded or offered here; "+
			"start your agent in the project's folder, or give its server --directory")
	}
	return works("project", project.Root)
}

func surfacesSection(st *store.Store, onTerminal bool) string {
	return "Where forms can appear\n" + terminalLine(onTerminal) + inboxLine(st) + paneLine() + browserLine()
}

func terminalLine(onTerminal bool) string {
	if !onTerminal {
		return fails("terminal", "neither stdin nor stderr is a terminal; run parley in one to answer there")
	}
	return works("terminal", "`parley ask` can show forms in this terminal")
}

func inboxLine(st *store.Store) string {
	if !st.InboxRunning() {
		return fails("inbox", "not running; keep `parley inbox` open in a terminal")
	}
	return works("inbox", "running")
}

func paneLine() string {
	multiplexer, err := place.Multiplexer()
	if err != nil {
		return fails("pane", err.Error()+"; start your agent inside tmux 3.2 or later, or zellij")
	}
	return works("pane", "through "+multiplexer)
}

func browserLine() string {
	openers, err := place.BrowserOpeners()
	if err != nil {
		return fails("browser", err.Error()+"; set $BROWSER, or run `parley web` and open its link")
	}
	return works("browser", "through "+openers[0][0])
}

// Hosts lists the hosts that were found.
func Hosts(opts host.Options) string {
	section := "Agents\n"
	var missing []string
	newest := lasting.Newest(opts.Version)
	for _, status := range host.Survey(opts) {
		behind := status.Behind(newest)
		switch {
		case !status.Found:
			missing = append(missing, status.Host.Name)
		case behind != "":
			section += fails(status.Host.Name, behind)
		case status.Working():
			section += works(status.Host.Name, status.String())
		default:
			section += fails(status.Host.Name, status.String())
		}
		if unheard := status.UnheardSetting(); unheard != "" {
			section += fails(status.Host.Name, unheard)
		}
	}
	if missing != nil {
		section += "  Not found: " + strings.Join(missing, ", ") + "\n"
	}
	return section
}

func works(name, text string) string {
	return line("ok", name, text)
}

func fails(name, text string) string {
	return line("--", name, text)
}

func line(mark, name, text string) string {
	return fmt.Sprintf("  %s  %-9s %s\n", mark, name, safe.Text(text))
}
