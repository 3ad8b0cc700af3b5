package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/door/direct"
)

func (a *app) waitCommand() *cobra.Command {
	command := &cobra.Command{Use: "wait ID", Short: "Wait for a form to end, and print its result", Args: cobra.ExactArgs(1)}
	flags := addWaitFlags(command)
	command.RunE = a.withStoredForms(func(forms *broker.Broker, args []string) error {
		return a.throughDoor(flags, direct.Options{Broker: forms}, func(ctx context.Context, door direct.Options) error {
			return direct.Wait(ctx, args[0], door)
		})
	})
	return command
}
