package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
	// unlisted are words that the command refuses itself, so that it can say why.
	unlisted []string
	isGiven  bool
}

func addChoice(command *cobra.Command, name, usage string, allowed ...string) *choice {
	c := &choice{value: allowed[0], allowed: allowed}
	command.Flags().Var(c, name, usage+": "+strings.Join(allowed, ", "))
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp))
	return c
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "string" }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) && !slices.Contains(c.unlisted, value) {
		return errors.New("use " + strings.Join(c.allowed, ", "))
	}
	c.value = value
	c.isGiven = true
	return nil
}
