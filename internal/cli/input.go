package cli

import (
	"errors"
	"io"
	"os"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/tui/terminal"
)

func (a *app) readForm(args []string) (form.Form, []form.Warning, error) {
	data, err := a.readInput(args)
	if err != nil {
		return form.Form{}, nil, err
	}
	return form.Parse(data)
}

// readInput reads the file that args names, or stdin, up to one byte past the limit.
func (a *app) readInput(args []string) ([]byte, error) {
	const hint = "name a JSON file, or pipe one in"
	in := a.In
	switch {
	case len(args) == 0 && terminal.Is(a.In):
		return nil, usageError(hint+"; `parley demo` shows an example form", "no input was given")
	case len(args) > 0 && args[0] != "-":
		file, err := os.Open(args[0])
		if err != nil {
			return nil, usageError(hint, "cannot read %s: %v", args[0], errors.Unwrap(err))
		}
		defer func() { _ = file.Close() }()
		in = file
	case !terminal.Is(a.In):
		a.In = nil // Stdin is used up, so replies must come from the terminal.
	}
	data, err := io.ReadAll(io.LimitReader(in, form.MaxBytes+1))
	if err != nil {
		return nil, usageError(hint, "%v", err)
	}
	return data, nil
}
