package listing

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
)

// namedMachines is how many machines are named before they are only counted.
const namedMachines = 3

// Standing is what an inbox says besides its forms. It is safe to print.
type Standing struct {
	// Machines says which other machines are connected. It is "" if none is.
	Machines string `json:"machines"`
	// Troubles are whole sentences, the most urgent first.
	Troubles []Trouble `json:"troubles"`
}

// Trouble is something that keeps a form from the person, or their answers from an agent.
type Trouble struct {
	Text string `json:"text"`
	// Overtaken is the id of the finished form that it is about, if its answers came too late.
	Overtaken string `json:"overtaken,omitempty"`
}

// InTerminal is the text with the command that takes the place of the page's link.
func (t Trouble) InTerminal() string {
	if t.Overtaken == "" {
		return t.Text
	}
	return t.Text + " " + WhereKept(t.Overtaken)
}

// StandingOf reads how the links, the notifier and the settings stand.
func StandingOf(st *store.Store, settings config.Settings) Standing {
	standing := Standing{Troubles: Overtaken(st)}
	connected, troubles := Links(st, settings)
	troubles = slices.Concat(troubles, strings.Split(st.NotifyTrouble(), "\n"), settings.Findings())
	for _, text := range troubles {
		if text != "" {
			standing.Troubles = append(standing.Troubles, Trouble{Text: safe.Line(text)})
		}
	}
	switch {
	case len(connected) > namedMachines:
		standing.Machines = fmt.Sprintf("connected to %d machines", len(connected))
	case len(connected) > 0:
		standing.Machines = safe.Line("connected to " + strings.Join(connected, ", "))
	}
	return standing
}

// Overtaken has a trouble for each form whose answers were not sent, until the person has been told. It is never nil.
func Overtaken(st *store.Store) []Trouble {
	troubles := []Trouble{}
	waiting := sync.OnceValue(st.Waiting)
	for _, h := range st.Overtaken() {
		result, _ := st.Result(h.ID)
		text := fmt.Sprintf(`"%s": %s`, h.Name(), EndedElsewhere(st, h, result))
		if slices.ContainsFunc(waiting(), func(form store.Listed) bool { return form.Follows == h.ID }) {
			text += " It has been asked again, and that form waits with your draft."
		}
		troubles = append(troubles, Trouble{safe.Line(text), h.ID})
	}
	return troubles
}

// Links names the machines that are connected, and has a sentence for all that is wrong with any.
func Links(st *store.Store, settings config.Settings) (connected, troubles []string) {
	if len(settings.Remotes) > 0 && !settings.Store {
		return nil, []string{"No other machine is connected, because storing is turned off and their forms are answered through a stored copy."}
	}
	var machines, connecting []string
	for _, machine := range settings.Remotes {
		machines = append(machines, machine.Name)
	}
	links := st.Links(machines)
	for _, machine := range machines {
		link := links[machine]
		lead := machine + " is not connected: "
		switch {
		case link.Connected:
			connected = append(connected, machine)
			lead = machine + ": "
		case len(link.Problems) == 0:
			connecting = append(connecting, machine)
		}
		for _, problem := range link.Problems {
			troubles = append(troubles, lead+strings.TrimSuffix(problem, ".")+".")
		}
	}
	for _, h := range st.OnTheirWay() {
		if !settings.HasRemote(h.Machine) {
			const lost = `"%s" cannot be sent, because %s is not in your settings. Add it again under that name, or drop your answers with ` + "`parley forget %s`."
			troubles = append(troubles, fmt.Sprintf(lost, h.Name(), h.Machine, h.ID))
		}
	}
	if connecting != nil {
		troubles = append(troubles, "Connecting to "+strings.Join(connecting, ", ")+".")
	}
	return connected, troubles
}
