// Package parley asks a person several structured questions at once and
// returns one exact result.
//
// Package form defines the questions and package answer the result. To draw
// the form inside a Bubble Tea program, use package parleytea.
package parley

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/door/direct"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
)

// UI says where a form is shown.
type UI string

// The places. Popup and Browser need the parley command on PATH.
const (
	// Auto is the terminal if Stdin or Stderr is one; else a running inbox, a popup or a browser.
	Auto     UI = ""
	Terminal UI = place.Terminal
	Plain    UI = place.Plain
	Popup    UI = place.Popup
	Browser  UI = place.Browser
	Inbox    UI = place.Inbox
)

// ErrNotShown is wrapped by the error for a form that nothing could show.
var ErrNotShown = place.ErrNowhere

// Options configure [Ask] and [Wait]. The zero value is ready.
type Options struct {
	UI       UI
	Review   bool      // show the review even for one question
	Fresh    bool      // start without an earlier draft
	NoStore  bool      // keep nothing on disk
	StateDir string    // default: $PARLEY_STATE_DIR, else ~/.local/state/parley
	Agent    string    // who asks, for the inbox; default: the program's name
	Stdin    io.Reader // default: os.Stdin
	Stderr   io.Writer // for the form and messages; default: os.Stderr
}

// Ask checks a form with [form.Check], shows it, and waits for its result.
// Its project is that of the working directory.
//
// A cancel by the person is a result, not an error. When ctx's deadline passes
// the result is pending, and [Wait] collects it later. When ctx is cancelled, a
// form on the caller's terminal is aborted, and one elsewhere stays pending.
// Ask catches no SIGINT or SIGTERM: use [os/signal.NotifyContext] to have the
// terminal restored on those.
func Ask(ctx context.Context, f form.Form, opts Options) (answer.Result, error) {
	if !slices.Contains([]UI{Auto, Terminal, Plain, Popup, Browser, Inbox}, opts.UI) {
		return answer.Result{}, fmt.Errorf("%q is not a parley.UI", opts.UI)
	}
	checked, warnings, err := form.Check(f)
	if err != nil {
		return answer.Result{}, err
	}
	directory, _ := os.Getwd()
	origin := store.OriginOf(directory, cmp.Or(opts.Agent, filepath.Base(os.Args[0])), "")
	request := store.NewRequest(store.Body{Form: checked, Warnings: warnings}, origin)
	request.Review = opts.Review
	return opts.run(func(asking direct.Options) error { return direct.Run(ctx, request, asking) })
}

// Wait returns the result of the form with an id, or a pending one if ctx ends first.
func Wait(ctx context.Context, id string, opts Options) (answer.Result, error) {
	opts.NoStore = false
	return opts.run(func(asking direct.Options) error { return direct.Wait(ctx, id, asking) })
}

func (opts Options) run(act func(direct.Options) error) (result answer.Result, err error) {
	asking := direct.Options{UI: cmp.Or(string(opts.UI), place.Auto), Fresh: opts.Fresh, In: opts.Stdin, Err: opts.Stderr}
	if asking.In == nil {
		asking.In = os.Stdin
	}
	if asking.Err == nil {
		asking.Err = os.Stderr
	}
	asking.Say = func(message string) { _, _ = fmt.Fprintln(asking.Err, "parley: "+safe.Text(message)) }
	asking.Deliver = func(delivered answer.Result) error {
		result = delivered
		return nil
	}
	if !opts.NoStore {
		if asking.Store, err = store.New(opts.StateDir, asking.Say); err != nil {
			return result, err
		}
		defer asking.Store.Sweep()
	}
	err = act(asking)
	return result, err
}
