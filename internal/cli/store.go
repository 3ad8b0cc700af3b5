package cli

import (
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/store"
)

// sweepDelay keeps the expiry of old forms out of the way of the first frame.
const sweepDelay = 500 * time.Millisecond

type storeFlags struct {
	stateDir string
	noStore  bool
}

func (f *storeFlags) addTo(root *cobra.Command) {
	root.PersistentFlags().StringVar(&f.stateDir, "state-dir", "", "where forms are kept (default $PARLEY_STATE_DIR, or ~/.local/state/parley)")
	root.PersistentFlags().BoolVar(&f.noStore, "no-store", os.Getenv("PARLEY_NO_STORE") != "", "keep nothing on disk (also $PARLEY_NO_STORE)")
}

// store is for a command that is nothing without one.
func (a *app) store() (*store.Store, error) {
	st, err := store.New(a.stateDir, a.say)
	if err != nil {
		return nil, &failure{exitFailure, err.Error(), "name one with --state-dir or PARLEY_STATE_DIR"}
	}
	return st, nil
}

// storeIfAny is for a command that asks: nil keeps nothing. It expires old forms meanwhile.
func (a *app) storeIfAny() *store.Store {
	if a.noStore {
		return nil
	}
	st, err := a.store()
	if err != nil {
		a.say(err.Error())
		return nil
	}
	time.AfterFunc(sweepDelay, (&store.Store{Dir: st.Dir}).Sweep)
	return st
}

// withStore makes a command's RunE.
func (a *app) withStore(run func(st *store.Store, args []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		st, err := a.store()
		if err != nil {
			return err
		}
		return run(st, args)
	}
}
