package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
)

func (a *app) cancelCommand() *cobra.Command {
	command := &cobra.Command{Use: "cancel ID", Short: "Close a waiting form without answers", Args: cobra.ExactArgs(1)}
	command.RunE = a.withStoredForms(func(forms *broker.Broker, args []string) error {
		osutil.DelayStops()
		defer forms.EnsureNotifier()
		return explainEnded(forms.Withdraw(args[0]))
	})
	return command
}

// explainEnded says how a form ended, if the error is that it already had.
func explainEnded(standing answer.Result, err error) error {
	if errors.Is(err, broker.ErrEnded) {
		return &failure{exitFailure, "too late. " + sheet.EndedElsewhere(standing), "`parley wait " + standing.ID + "` prints its result"}
	}
	return err
}
