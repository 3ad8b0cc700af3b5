package mcp

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tool"
)

const (
	progressEvery = 10 * time.Second
	// betweenCalls is how long a caller that was given a ticket counts as waiting.
	betweenCalls = 2 * time.Minute
)

// call is one call of the tool, attached to its form.
type call struct {
	*server
	request *sdk.CallToolRequest
	claim   *store.Claim
	round   int           // of the ticket that the call came with
	linger  time.Duration // how long to hold the claim afterwards
}

func (s *server) questionnaire(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.stopping, cancel)()
	c := &call{server: s, request: request}
	if err := c.attach(); err != nil {
		return textResult(safe.Text(err.Error()), true), nil
	}
	defer func() { s.idle.hold(c.claim, c.linger) }()
	result, err := c.answer(ctx)
	switch {
	case ctx.Err() != nil:
		c.linger = 0
		return nil, ctx.Err()
	case err != nil:
		result = textResult(safe.Text(err.Error()), true)
	}
	if len(result.Content) > 0 {
		result.Content[0].(*sdk.TextContent).Text += tool.News(s.Store, c.claim.Project, "call "+tool.Name+" with ticket=%s.1")
	}
	return result, nil
}

// attach finds the call's form: by its ticket, as a retry, or by storing it.
// Questions outrank a ticket, so that an old answer never passes for a new one.
func (c *call) attach() error {
	arguments := c.request.Params.Arguments
	ticket := strings.Trim(gjson.GetBytes(arguments, "ticket").String(), " \"'`")
	id, round, _ := strings.Cut(strings.TrimPrefix(ticket, "ticket="), ".")
	c.round, _ = strconv.Atoi(round)
	if state := c.request.Params.RequestState; state != "" {
		id, _, _ = strings.Cut(state, " ")
		return c.attachByID(id)
	}
	parsed, warnings, err := form.Parse(arguments)
	if refused, ok := errors.AsType[*form.Error](err); ok && ticket != "" && strings.Contains(refused.Problems[0].Message, "no questions") {
		return c.attachByID(id)
	}
	if err != nil {
		return tool.Refused(err)
	}
	request := store.NewRequest(store.Body{Form: parsed, Warnings: warnings}, c.origin(c.request))
	if h, err := c.Store.Header(id); err == nil && h.FormKey == request.FormKey {
		return c.attachByID(id)
	}
	c.idle.release(func(held *store.Claim) bool { return held.RetryKey() == request.RetryKey() })
	if c.claim, err = c.Store.Ask(request, store.AskOptions{Redeliver: true}); err != nil {
		return fmt.Errorf("the user has not seen the form, since it cannot be stored (%w); ask in your reply instead", err)
	}
	return nil
}

func (c *call) attachByID(id string) (err error) {
	if c.claim, err = c.Store.Claim(id); err != nil {
		return fmt.Errorf("ticket %q: %w. There are no answers; send the questions again", safe.Brief(id, 40), err)
	}
	c.idle.release(func(held *store.Claim) bool { return held.ID == id })
	return nil
}

// ticket differs in each round, because some hosts stop a model that repeats a call.
func (c *call) ticket() string { return fmt.Sprintf("ticket=%s.%d", c.claim.ID, c.round+1) }

func (c *call) answer(ctx context.Context) (*sdk.CallToolResult, error) {
	if reply, ok := c.request.Params.InputResponses[elicitationKey].(*sdk.ElicitResult); ok {
		return c.elicited(reply)
	}
	shownIn, err := c.presenter.Show(ctx, c.claim.ID)
	if errors.Is(err, place.ErrNowhere) {
		if elicitation := c.elicit(ctx, err); elicitation != nil {
			return elicitation, nil
		}
		return nil, c.unseen(err)
	}
	if err != nil {
		return nil, err
	}
	slice := hostOf(c.request).slice
	if c.Slice != nil {
		slice = *c.Slice
	}
	waiting, stop := context.WithTimeout(ctx, slice)
	defer stop()
	where := "The form is waiting " + place.Describe(shownIn) + "."
	go c.reportProgress(waiting, where)
	result, err := c.presenter.Await(waiting, c.claim)
	if err != nil || ctx.Err() != nil {
		return nil, err
	}
	return c.deliver(result, where), nil
}

func (c *call) deliver(result answer.Result, where string) *sdk.CallToolResult {
	if result.Status == answer.Pending {
		c.linger = betweenCalls
		return textResult(fmt.Sprintf("Nothing is answered yet. %s Do not assume any answer, and do not act on a guess.\n"+
			"To keep waiting, call %s again with only %s\n", where, tool.Name, c.ticket()), false)
	}
	redeliver := result.Status != answer.Cancelled
	if c.claim.Collected(redeliver); redeliver {
		c.linger = store.RedeliveryTime
	}
	result.Notices = tool.Superseded(c.Store, c.claim.Header)
	return textResult(result.Text(), false)
}

func (c *call) unseen(cause error) error {
	return fmt.Errorf("%w. There are no answers; do not assume any. The form is kept: "+
		"tell the user that `parley inbox` in a terminal opens it, then call %s with only %s", cause, tool.Name, c.ticket())
}

func (c *call) reportProgress(ctx context.Context, message string) {
	token := c.request.Params.GetProgressToken()
	for count := 1.0; token != nil && ctx.Err() == nil; count++ {
		// A failure means that the host is gone, which ends the call too.
		_ = c.request.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Progress: count, Message: message})
		select {
		case <-time.After(progressEvery):
		case <-ctx.Done():
		}
	}
}
