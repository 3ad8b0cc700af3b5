package mcp

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
)

const (
	elicitationKey = "form"
	// quickestPerson is the least time in which a reply can be a person's. Headless hosts decline at once.
	quickestPerson = 1500 * time.Millisecond
)

// elicit asks the host to show the form, or returns nil if it cannot. Input
// requests serve both protocol eras: on the old one the SDK makes the round trip.
func (c *call) elicit(ctx context.Context, noSurface error) *sdk.CallToolResult {
	can := c.request.ClientCapabilities()
	if c.UI != place.Auto || can == nil || can.Elicitation == nil || can.Elicitation.Form == nil && can.Elicitation.URL != nil {
		return nil
	}
	filled := c.Store.Sheet(c.claim.Request)
	c.Store.Recall(c.claim.Request, filled)
	message, schema := flatForm(filled)
	if schema == nil {
		return nil
	}
	if fallback, ok := ctx.Value(fallbackKey{}).(*error); ok {
		*fallback = c.unseen(noSurface)
	}
	c.linger = betweenCalls
	return &sdk.CallToolResult{
		InputRequests: sdk.InputRequestMap{elicitationKey: &sdk.ElicitParams{Mode: "form", Message: message, RequestedSchema: schema}},
		RequestState:  fmt.Sprintf("%s %d", c.claim.ID, osutil.Now().UnixMilli()),
	}
}

func (c *call) elicited(reply *sdk.ElicitResult) (*sdk.CallToolResult, error) {
	_, stamp, _ := strings.Cut(c.request.Params.RequestState, " ")
	asked, _ := strconv.ParseInt(stamp, 10, 64)
	atOnce, accepted := osutil.Now().Sub(time.UnixMilli(asked)) < quickestPerson, reply.Action == "accept"
	if atOnce && (!accepted || !hasInput(reply.Content)) {
		return nil, c.unseen(fmt.Errorf("%w (the host closed its dialog at once)", place.ErrNowhere))
	}
	result := c.claim.Sheet().Cancel(answer.ViaDialog, answer.ByUser)
	if accepted {
		var problem error
		edited, err := c.Store.Edit(c.claim.Request, func(s *sheet.Sheet) error {
			c.Store.Recall(c.claim.Request, s)
			problem = enter(s, reply.Content)
			return nil
		})
		if edited != nil && problem == nil {
			result, problem = edited.Submit(answer.ViaDialog)
		}
		if problem != nil {
			return c.deliver(c.claim.Sheet().Pending(), "The user's reply is kept but is not complete: "+safe.Line(problem.Error())), nil
		}
		if edited == nil && !errors.Is(err, store.ErrEnded) {
			return nil, err
		}
	}
	standing, err := c.Store.Finish(c.claim.Request, result)
	if err != nil && !errors.Is(err, store.ErrEnded) {
		c.Store.Withdraw(c.claim.Header) // the answer goes out all the same
	}
	return c.deliver(standing, ""), nil
}

type fallbackKey struct{}

// explainFailedElicitation turns a host's failure to show its dialog, which the
// SDK would report as a protocol error, into a result that the model can act on.
func explainFailedElicitation(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		var fallback error
		result, err := next(context.WithValue(ctx, fallbackKey{}, &fallback), method, request)
		if err != nil && fallback != nil && ctx.Err() == nil {
			return textResult(safe.Text(fallback.Error()), true), nil
		}
		return result, err
	}
}
