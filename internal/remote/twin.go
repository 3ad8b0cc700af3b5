package remote

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
)

// This file brings one form's copy in step with the original. The link may drop, or the
// process die, between any two of its steps: the next try starts from what is on the disk.

// maxTries is how often one pass offers a draft to a machine on which someone else is typing.
const maxTries = 4

var errKeepsChanging = errors.New("its draft keeps changing over there")

// twin is a remote form together with its copy.
type twin struct {
	*link
	client   *client
	remoteID string
	id       string
}

// news says what has changed on the other machine since the last pass.
type news struct{ draft, offers bool }

func (r reply) isOver() bool { return r.Gone || r.Ended != nil }

// catchUp is one pass.
func (t *twin) catchUp(ctx context.Context, isListed bool, changed news) error {
	request, err := t.store.Request(t.id)
	switch {
	case errors.Is(err, store.ErrUnknown) && isListed:
		return t.receive(ctx)
	case errors.Is(err, store.ErrUnknown):
		return nil
	case err != nil:
		return err
	case request.Machine != t.machine.Name || request.RemoteID != t.remoteID:
		return refused("another form here has its id")
	}
	if result, _ := t.store.Result(t.id); result.Status != answer.Pending {
		waits, err := t.waitsAfterAll(ctx, request, isListed)
		if err != nil || !waits {
			return err
		}
	}
	last, err := t.exchangeDrafts(ctx, request, changed.draft || !isListed)
	queued, isQueued := t.store.Queued(t.id)
	// A draft that cannot be exchanged must not keep the person's answers from the asker.
	if isQueued && !last.isOver() && ctx.Err() == nil {
		last, err = t.deliver(ctx, request, queued)
	}
	switch {
	case err != nil:
		return err
	case last.isOver():
		return t.settle(ctx, request, last)
	case changed.offers:
		return t.refreshOffers(ctx, request)
	}
	return nil
}

// receive lists a form only once its files are here, so that nobody answers it without them.
func (t *twin) receive(ctx context.Context) error {
	got, err := t.client.call(ctx, formKind, call{ID: t.remoteID})
	if err != nil || got.isOver() {
		return err
	}
	if got.Form == nil || got.Theirs == nil {
		return errUnfit
	}
	request, err := admitForm(t.machine.Name, t.remoteID, *got.Form, t.store.Files(t.id))
	if err == nil {
		err = admitDraft(request, *got.Theirs)
	}
	if err == nil {
		size, _ := json.Marshal(got)
		err = t.allowance.spend(max(len(size), leastFormBytes))
	}
	if err == nil {
		err = t.fetchAll(ctx, slices.Concat(files.Copies(request.Form), attachmentsIn(request.Sheet().Draft()), attachmentsIn(*got.Theirs)))
	}
	if err == nil {
		err = t.store.Receive(request, got.Form.Follows, store.Exchange{Base: *got.Theirs, Offers: admitOffers(request, got.Offers)})
	}
	if err == nil {
		t.arrived()
	}
	return err
}

// waitsAfterAll lists a copy again that was taken for gone, as when a container was replaced and has come back. It
// asks first, because a list may be older than the form's end.
func (t *twin) waitsAfterAll(ctx context.Context, request store.Request, isListed bool) (bool, error) {
	if !isListed {
		return false, nil
	}
	got, err := t.client.call(ctx, offersKind, call{ID: t.remoteID})
	if err != nil || got.isOver() {
		return false, err
	}
	defer t.arrived()
	return true, t.store.WaitAgain(request.ID)
}

// exchangeDrafts leaves both machines with the same draft. It returns the last reply, which may say that the form is over.
func (t *twin) exchangeDrafts(ctx context.Context, request store.Request, mayDiffer bool) (reply, error) {
	known := t.store.Exchange(request)
	for range maxTries {
		offer := call{ID: t.remoteID, Base: new(known.Base)}
		filled, err := t.store.ReadDraft(request)
		if err != nil {
			return reply{}, err // Taken for blank, it would be sent to replace the draft over there.
		}
		mine := filled.Draft()
		// Nothing more is sent before it is known what became of the last draft.
		if known.Sent == nil && !mine.Equal(known.Base) {
			offer.Mine = &mine
		}
		if known.Sent == nil && offer.Mine == nil && !mayDiffer {
			return reply{}, nil
		}
		mayDiffer = false
		got, err := t.offerDraft(ctx, offer, known)
		if err != nil || got.isOver() {
			return got, err
		}
		known, err = t.takeReply(ctx, request, known, offer.Mine, got)
		if err != nil || offer.Mine != nil && known.Base.Equal(mine) {
			return got, err
		}
	}
	return reply{}, errKeepsChanging
}

// offerDraft sends the attachments first, so that the other machine never has a draft without them.
func (t *twin) offerDraft(ctx context.Context, offer call, known store.Exchange) (reply, error) {
	if offer.Mine != nil {
		err := t.sendAll(ctx, sheet.FilesIn(offer.Mine.Writings()), attachmentsIn(known.Base))
		if err == nil {
			known.Sent = offer.Mine
			err = t.store.NoteExchange(t.id, known)
		}
		if err != nil {
			return reply{}, err
		}
	}
	return t.client.call(ctx, draftKind, offer)
}

// takeReply stores and returns what is known after the reply to a draft call.
func (t *twin) takeReply(ctx context.Context, request store.Request, known store.Exchange, offered *sheet.Draft, got reply) (store.Exchange, error) {
	switch {
	case got.Blank:
		// Merging with a draft that was lost over there would blank this one too.
		known.Base = request.Sheet().Draft()
	case got.Theirs != nil && known.Sent != nil && got.Theirs.Equal(*known.Sent):
		known.Base = *known.Sent // It had arrived, and only the reply was lost.
	case got.Theirs != nil:
		if err := t.merge(ctx, request, known.Base, *got.Theirs, ago(got.IdleSeconds)); err != nil {
			return known, err
		}
		known.Base = *got.Theirs
	case offered != nil:
		known.Base = *offered
	case known.Sent == nil:
		return known, nil
	}
	known.Sent = nil
	return known, t.store.NoteExchange(t.id, known)
}

func (t *twin) merge(ctx context.Context, request store.Request, base, theirs sheet.Draft, saved time.Time) error {
	if err := admitDraft(request, theirs); err != nil {
		return err
	}
	had := attachmentsIn(base)
	added := slices.DeleteFunc(attachmentsIn(theirs), func(attached form.Copy) bool { return slices.Contains(had, attached) })
	if err := t.fetchAll(ctx, added); err != nil {
		return err
	}
	return t.store.MergeRemote(request, base, theirs, saved)
}

// deliver can be repeated, since the first result stands and the reply says which that is.
func (t *twin) deliver(ctx context.Context, request store.Request, queued answer.Result) (reply, error) {
	err := t.sendAll(ctx, files.Attached(queued), attachmentsIn(t.store.Exchange(request).Base))
	if err != nil {
		return reply{}, err
	}
	got, err := t.client.call(ctx, finishKind, call{ID: t.remoteID, Result: new(portable(queued))})
	if err == nil && !got.isOver() {
		err = errors.New("the machine did not say that it has stored the answers")
	}
	return got, err
}

// settle ends the copy as the original has ended.
func (t *twin) settle(ctx context.Context, request store.Request, last reply) error {
	if last.Ended == nil {
		return t.store.GiveUp(request, store.UnknownThere)
	}
	if queued, isQueued := t.store.Queued(t.id); isQueued && store.SameEnding(queued, *last.Ended) {
		queued.Ended = osutil.Stamp()
		return t.store.Settle(request, queued)
	}
	standing, err := admitResult(request, *last.Ended)
	if err != nil {
		return err
	}
	if filled := request.Sheet(); filled.Fill(standing) {
		_ = t.fetchAll(ctx, attachmentsIn(filled.Draft())) // These are only for reading the result here.
	}
	return t.store.Settle(request, request.Files.StillKept(standing))
}

func (t *twin) refreshOffers(ctx context.Context, request store.Request) error {
	got, err := t.client.call(ctx, offersKind, call{ID: t.remoteID})
	if err != nil || got.isOver() {
		return err
	}
	known := t.store.Exchange(request)
	offers := admitOffers(request, got.Offers)
	if bytes.Equal(offers, known.Offers) {
		return nil
	}
	known.Offers = offers
	return t.store.NoteExchange(t.id, known)
}
