package broker

import (
	"errors"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
)

// ErrNotMirrored means that a host's question gets no form: storing is off, or another process has made one.
var ErrNotMirrored = errors.New("the question is not mirrored")

// Mirror is Open for a question that a host also shows in its own dialog. The form only
// waits, in the inbox and on the page. Like that dialog, it shows no files. release ends the call.
func (b *Broker) Mirror(asking Asking) (call *Call, release func(), err error) {
	if !b.Keeps() {
		return nil, nil, ErrNotMirrored
	}
	request := b.request(asking, sheet.NewID())
	leave, err := b.shared.AnnounceAlone(store.MirrorOf(request.Header))
	if err != nil || leave == nil {
		return nil, nil, errors.Join(ErrNotMirrored, err)
	}
	call, err = b.open(request, Policy{UI: place.Inbox, Limit: DefaultLimit, Wakes: asking.Conversation})
	if err != nil {
		leave()
		return nil, nil, err
	}
	b.shared.Report(b.shared.NoteMirror(call.request.Header))
	release = func() {
		call.Close()
		leave()
	}
	return call, release, nil
}

// AnsweredInHost records what the person answered in a host's own dialog, and ends the form
// that mirrors it. given has one answer for each question. event is the host's name for this answering.
//
// If the person had also sent the form, but the host did not take that, warning tells them so.
func (b *Broker) AnsweredInHost(asking Asking, event string, given answer.Result) (warning string, err error) {
	if !b.Keeps() {
		return "", nil
	}
	first, err := b.shared.FirstToHear(event)
	if err != nil || !first {
		return "", err
	}
	request := b.request(asking, sheet.NewID())
	if twin, err := b.shared.Claim(b.shared.WaitingTwin(request.Header)); err == nil {
		err = b.finishAsGiven(twin, given)
		if !errors.Is(err, ErrEnded) {
			return "", err
		}
	}
	// The form is gone or has another result, but this is the answer that the agent got.
	lost, found := b.shared.EndedMirror(request.Header)
	if found && lost.Status != answer.Cancelled && lost.Via != answer.ViaDialog {
		request.Amends = lost.ID
		warning = "The agent got your answer from this dialog, and not what you sent in parley. `parley show " + lost.ID + "` prints that."
	}
	fresh, err := b.shared.Ask(request, store.AskOptions{Fresh: true})
	if err != nil {
		return warning, err
	}
	return warning, b.finishAsGiven(fresh, given)
}

// finishAsGiven starts from a blank sheet, so that a draft is left as unsent text and never joins the answer.
func (b *Broker) finishAsGiven(claim *store.Claim, given answer.Result) error {
	defer claim.Release()
	blank := claim.Sheet()
	result := blank.Aborted()
	if blank.Fill(given) {
		result = blank.SoFar()
		result.Status = answer.Submitted
		result.Via = answer.ViaDialog
	}
	// The conversation has this answer, and is to be woken if it is amended.
	b.shared.Report(b.shared.Follow(store.Followed{Conversation: claim.Conversation, ID: claim.ID, Told: true}))
	if _, err := decisions.Finish(b.shared, claim.Request, result); err != nil {
		return err
	}
	claim.Collected()
	return nil
}

// ClosedInHost withdraws the form that mirrors a dialog which has closed without the person's answer.
func (b *Broker) ClosedInHost(asking Asking) error {
	if !b.Keeps() {
		return nil
	}
	id := b.shared.WaitingTwin(b.request(asking, sheet.NewID()).Header)
	if id == "" {
		return nil
	}
	_, err := b.Withdraw(id)
	return err
}
