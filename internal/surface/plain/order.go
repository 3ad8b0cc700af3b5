package plain

import (
	"slices"
	"strconv"

	"github.com/parley/parley/internal/surface/dialog"
)

// namesIn lists the labels of a prompt's options, which are its first rows.
func namesIn(p dialog.Prompt) dialog.Names {
	var names dialog.Names
	for _, row := range p.Rows[:len(optionKeys(p))] {
		names = append(names, row.Name)
	}
	return names
}

// pickOrder reads a whole order, or else one of the rows after the options. A script's numbers are always those of rows.
func (a *asker) pickOrder(p dialog.Prompt, reply string) (keys []string, err error) {
	names := namesIn(p)
	order, err := names.ReadOrder(reply)
	if err == nil && a.onTerminal {
		err = names.Doubt(reply)
	}
	if err != nil {
		rows, _ := pickRows(p, reply)
		if len(rows) == 1 && !slices.Contains(optionKeys(p), rows[0]) {
			return rows, nil
		}
		return nil, err
	}
	for _, option := range order {
		keys = append(keys, strconv.Itoa(option+1))
	}
	return keys, nil
}
