package cli

import (
	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/host"
	"github.com/parley/parley/internal/host/doctor"
	"github.com/parley/parley/internal/notify"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/tui/terminal"
)

func (a *app) doctorCommand() *cobra.Command {
	command := &cobra.Command{Use: "doctor", Short: "Check the setup, and say how to fix any problem", Args: cobra.NoArgs}
	sendsTest := command.Flags().Bool("notify", false, "send a test notification, and say what happened")
	command.RunE = a.withStore(func(st *store.Store, _ []string) error {
		notifying := doctor.Notifying{Settings: a.settings.Read(), Path: a.settings.Path, NoStore: a.noStore}
		if *sendsTest {
			return a.testNotifications(st, notifying)
		}
		opts := host.Options{Version: currentVersion()}
		if err := fillInFolders(&opts); err != nil {
			return err
		}
		if !a.noStore {
			notify.Ensure(st, a.settings)
		}
		onTerminal := terminal.Is(a.In) || terminal.Is(a.Err)
		return a.print(doctor.Report(st, a.settings, opts, onTerminal, notifying))
	})
	return command
}

func (a *app) testNotifications(st *store.Store, notifying doctor.Notifying) error {
	ctx, stop := untilSignal()
	defer stop()
	report, passed := notifying.Test(ctx, st)
	if !passed {
		a.code = exitFailure
	}
	if len(notifying.Settings.Findings()) > 0 {
		report = doctor.Settings(a.settings) + report
	}
	return a.print(report)
}
