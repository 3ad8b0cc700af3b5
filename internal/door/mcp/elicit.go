package mcp

import (
	"context"
	"fmt"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/surface/flat"
	"github.com/parley/parley/internal/text/safe"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	elicitationKey = "form"
	// quickestPerson is the least time in which a reply can be a person's. Headless hosts decline at once.
	quickestPerson = 1500 * time.Millisecond
	// lastReplyTime is ample for a line to get from the pipe to its handler. The SDK does not say when it has.
	lastReplyTime = 250 * time.Millisecond
)

// dialogState is what a host sends back with the person's reply.
type dialogState struct {
	id    string
	asked time.Time
	seen  string // This names what the dialog showed. An older server left it out.
}

func (s dialogState) String() string {
	return fmt.Sprintf("%s %d %s", s.id, s.asked.UnixMilli(), s.seen)
}

func readState(text string) (state dialogState) {
	var milliseconds int64
	_, _ = fmt.Sscan(text, &state.id, &milliseconds, &state.seen)
	state.asked = time.UnixMilli(milliseconds)
	return state
}

func (c call) hostHasDialogs() bool {
	can := c.request.ClientCapabilities()
	if can == nil || can.Elicitation == nil {
		return false
	}
	// A host that names neither mode has forms, which were once the only one.
	return can.Elicitation.Form != nil || can.Elicitation.URL == nil
}

// elicit asks the host to show a form that no surface could, and otherwise says
// that it was not seen. An input request serves both eras of the protocol: on
// the old one, the SDK makes the round trip.
func (c call) elicit(ctx context.Context, noSurface error) *sdk.CallToolResult {
	if c.UI != place.Auto || !c.hostHasDialogs() {
		return c.unseen(noSurface)
	}
	shown := c.form.Sheet()
	dialog, fits := flat.Draw(shown)
	if !fits {
		return c.unseen(noSurface)
	}
	c.showedDialog.Store(true)
	state := dialogState{c.form.ID(), osutil.Now(), flat.Stamp(shown)}
	*roundTripOf(ctx) = roundTrip{state: state, fallback: c.unseenText(noSurface)}
	params := &sdk.ElicitParams{Mode: "form", Message: dialog.Message, RequestedSchema: dialog.Schema}
	return &sdk.CallToolResult{
		InputRequests: sdk.InputRequestMap{elicitationKey: params},
		RequestState:  state.String(),
	}
}

// awaitLastReply lets a dialog's reply be stored, if the host sent it just before it went.
func (s *server) awaitLastReply() {
	if s.showedDialog.Load() {
		time.Sleep(lastReplyTime)
		s.replies.settle()
	}
}

// elicited takes the reply to the host's dialog.
func (c call) elicited(ctx context.Context, reply *sdk.ElicitResult) (*sdk.CallToolResult, error) {
	state := readState(c.request.Params.RequestState)
	atOnce := osutil.Now().Sub(state.asked) < quickestPerson
	content := flat.Reply(reply.Content)
	if content == nil {
		content = roundTripOf(ctx).content
	}
	accepted := reply.Action == "accept"
	if atOnce && (!accepted || content.Empty()) {
		return c.unseen(fmt.Errorf("%w (the host closed its dialog at once)", place.ErrNowhere)), nil
	}
	delivery, why, err := enterReply(ctx, c.form, state, content, accepted)
	if err != nil {
		return nil, err
	}
	if !delivery.Unsent.Empty() && delivery.Unsent.Kept {
		// A dialog cannot be shown again, so only the model can say where the text is.
		delivery.Reminders = append(delivery.Reminders, fmt.Sprintf("The user also wrote something that is not in this result, and is not for you. "+
			"Tell them that they can read it with `parley show %s`.", c.form.ID()))
	}
	return c.encode(delivery, why), nil
}

// enterReply submits a form with a dialog's reply, or cancels it. If the form stays open, why says what is lacking.
func enterReply(ctx context.Context, form *broker.Call, state dialogState, content flat.Reply, accepted bool) (delivery broker.Delivery, why string, err error) {
	delivery, err = form.Attend(ctx, func(_ context.Context, open *broker.OpenForm) (answer.Result, error) {
		if !accepted && content.Empty() {
			return open.Sheet.Cancelled(answer.ViaDialog), nil
		}
		result, problem := flat.Submit(open.Sheet, content, state.seen)
		if !accepted {
			return open.Sheet.Cancelled(answer.ViaDialog), nil
		}
		if problem != nil {
			why = "The user's reply is kept but is not complete: " + safe.Line(problem.Error())
		}
		return result, nil
	})
	return delivery, why, err
}
