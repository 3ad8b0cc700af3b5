package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/host"
	"github.com/parley/parley/internal/host/lasting"
)

// keepBinaryCommand is hidden, because it is for the plugin's launcher, which runs it through npx.
func (a *app) keepBinaryCommand() *cobra.Command {
	command := &cobra.Command{Use: "keep-binary", Short: "Print a lasting path of parley, copying it there if needed", Args: cobra.NoArgs, Hidden: true}
	command.RunE = func(*cobra.Command, []string) error {
		home, err := os.UserHomeDir()
		if err != nil {
			return err
		}
		kept, err := planCopy(home)
		if err != nil {
			return err
		}
		if kept == nil {
			path, _ := host.Command(false)
			return a.print(path + "\n")
		}
		if err := a.makeCopy(*kept); err != nil {
			return err
		}
		return a.print(kept.Path + "\n")
	}
	return command
}

// planCopy returns nil if this binary did not come in an npm package, and so needs no copy.
func planCopy(home string) (*lasting.Copy, error) {
	self, _ := os.Executable()
	if !lasting.IsPackaged(self) {
		return nil, nil
	}
	kept, err := lasting.Plan(self, currentVersion(), home)
	return &kept, err
}

func (a *app) makeCopy(kept lasting.Copy) error {
	if err := kept.Make(); err != nil {
		return err
	}
	if kept.Notice != "" {
		a.say(kept.Notice)
	}
	return nil
}
