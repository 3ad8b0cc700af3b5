package inbox

import (
	"context"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/store/live"
	"github.com/parley/parley/internal/surface/listing"
	"github.com/parley/parley/internal/surface/plain"
)

// RunPlain is Run in plain mode.
func RunPlain(ctx context.Context, st *store.Store, lines *plain.Lines, opts Options) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	f, err := startFeed(ctx, st, opts)
	for f != nil && err == nil {
		var id string
		if opts.Spot == "" {
			id, err = choose(ctx, f, lines)
		} else {
			id, _ = f.nextForSpot()
			lines.Guard()
		}
		if id == "" {
			break
		}
		err = answerPlain(ctx, f, lines, id)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// choose returns "" to quit. A form keeps its number until the list is printed again.
func choose(ctx context.Context, f *feed, lines *plain.Lines) (id string, err error) {
	var ids []string
	list := func(form store.Listed, lead string) {
		ids = append(ids, form.ID)
		lines.Say("%s%d. %s (%s)", lead, len(ids), form.Name(), strings.Join(listing.Facts(form), ", "))
	}
	for {
		f.refresh()
		forms, _, warning := f.take()
		ids = nil
		lines.Say("%s\nInbox: %d waiting.", warning, len(forms))
		for _, form := range forms {
			list(form, "")
		}
		lines.Say("Type a form's number, repeat, or quit.")
		var typed string
		for ok := false; !ok; {
			typed, ok, err = lines.Read(ctx, f.wake)
			if err != nil {
				return "", err
			}
			_, arrivals, _ := f.take()
			for _, form := range arrivals {
				lines.Bell()
				list(form, "New: ")
			}
		}
		typed = strings.ToLower(strings.TrimSpace(typed))
		switch number, _ := strconv.Atoi(typed); {
		case number >= 1 && number <= len(ids):
			return ids[number-1], nil
		case typed == "quit" || typed == "q":
			if lines.OnTerminal() {
				f.leaveForLater()
			}
			return "", nil
		case typed != "repeat" && typed != "":
			lines.Say("That is not in the list.")
		}
	}
}

func answerPlain(ctx context.Context, f *feed, lines *plain.Lines, id string) error {
	request, err := f.store.Request(id)
	if err != nil {
		lines.Say("%v", err)
		return nil
	}
	form := live.Open(f.store, request, make(chan struct{}, 1))
	for {
		result, err := lines.Ask(ctx, form)
		if err != nil {
			form.Close()
			return err
		}
		result, err = form.Finish(result)
		if !unsaved(result, err) {
			lines.Say("%s", outcome(form, result, err))
			return showUnsent(ctx, f, lines, form.Unsent(result))
		}
		form = form.Reopen(err)
	}
}

// showUnsent keeps a pane or popup open until the person has read the text. A script is shown none.
func showUnsent(ctx context.Context, f *feed, lines *plain.Lines, unsent live.Unsent) (err error) {
	if unsent.Empty() || !lines.OnTerminal() {
		return nil
	}
	lines.Say("%s", unsent)
	if f.spot == "" {
		return nil
	}
	lines.Say("Press Enter to close.")
	for read := false; !read && err == nil; {
		_, read, err = lines.Read(ctx, nil)
	}
	return err
}
