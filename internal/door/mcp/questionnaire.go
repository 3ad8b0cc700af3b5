package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/host"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tool"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const progressEvery = 10 * time.Second

// call is one call of the tool, with its hold on a form.
type call struct {
	*server
	request *sdk.CallToolRequest
	client  host.Client
	form    *broker.Call
}

func (s *server) questionnaire(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	s.replies.settle()
	client := s.clientOf(request)
	if given := ticketIn(request.Params.Arguments); broker.IsBookmark(given.id) && mayHoldQuestions(request.Params.Arguments) == nil {
		return s.page(given.id, client), nil
	}
	if s.mustAskForRoots(request) {
		return askForRoots(), nil
	}
	held, err := s.open(ctx, request, client)
	if err != nil {
		return errorResult(err.Error()), nil
	}
	working, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.stopping, cancel)()

	c := call{server: s, request: request, client: client, form: held}
	result, err := c.answer(working)
	switch {
	case working.Err() != nil:
		held.Close()
		return nil, working.Err()
	case err != nil:
		held.Close()
		return errorResult(err.Error()), nil
	case result.InputRequests != nil:
		// The host calls again with the person's reply.
		held.ExpectReturn()
		held.Close()
		return result, nil
	}
	s.replies.afterReply(ctx, request, func(delivered bool) {
		if delivered {
			held.Ack()
		}
		held.Close()
	})
	return result, nil
}

// open finds the call's form: by its ticket, as a retry, or by storing it.
func (s *server) open(ctx context.Context, request *sdk.CallToolRequest, client host.Client) (*broker.Call, error) {
	if state := request.Params.RequestState; state != "" {
		return s.resume(readState(state).id, client)
	}
	arguments := request.Params.Arguments
	given := ticketIn(arguments)
	others := mayHoldQuestions(arguments)
	if given.id != "" && len(others) == 0 {
		return s.resume(given.id, client)
	}
	parsed, warnings, err := form.Parse(arguments)
	if err != nil && given.id != "" {
		names := safe.Brief(`"`+strings.Join(others, `", "`)+`"`, 200)
		return nil, fmt.Errorf("the ticket was not used, because the call also has %s. To collect that form, send only the ticket.\n"+
			"If you meant to ask new questions, %w", names, tool.Refused(err))
	}
	if err != nil {
		return nil, tool.Refused(err)
	}
	conversation, _ := request.Params.Meta["threadId"].(string)
	held, err := s.Broker.Open(broker.Asking{
		Form:         parsed,
		Warnings:     warnings,
		Directory:    s.directory(ctx, request),
		Agent:        client.Name,
		Conversation: conversation,
		Ticket:       given.id,
	}, s.policy(client))
	if err != nil {
		return nil, fmt.Errorf("%w. There are no answers; do not assume any. Ask in your reply instead", err)
	}
	return held, nil
}

func (s *server) resume(id string, client host.Client) (*broker.Call, error) {
	held, err := s.Broker.Resume(id, s.policy(client))
	switch {
	case errors.Is(err, broker.ErrUnknown):
		return nil, fmt.Errorf("ticket %q: %w. There are no answers; send the questions again", safe.Brief(id, 40), err)
	case err != nil:
		return nil, fmt.Errorf("ticket %q: %w. Tell the user this, and do not assume any answer", safe.Brief(id, 40), err)
	}
	return held, nil
}

// page is the result for a ticket that names a part of a long result.
func (s *server) page(bookmark string, client host.Client) *sdk.CallToolResult {
	text, err := s.Broker.Page(bookmark, s.policy(client))
	if err != nil {
		return errorResult(fmt.Sprintf("ticket %q: %v", safe.Brief(bookmark, 60), err))
	}
	return textResult(text)
}

func (s *server) policy(client host.Client) broker.Policy {
	limit := broker.Limit{Bytes: cmp.Or(client.ResultBytes, broker.DefaultLimit.Bytes), Lines: client.ResultLines}
	howToCollect := func(id string) string { return fmt.Sprintf("call %s with %v", tool.Name, ticket{id, 1}) }
	howToRead := func(bookmark string) string {
		return fmt.Sprintf("call %s with only the ticket %s", tool.Name, bookmark)
	}
	return broker.Policy{UI: s.UI, Polls: true, HowToCollect: howToCollect, Limit: limit, HowToRead: howToRead}
}

func (c call) nextTicket() ticket {
	return ticket{c.form.ID(), ticketIn(c.request.Params.Arguments).round + 1}
}

func (c call) answer(ctx context.Context) (*sdk.CallToolResult, error) {
	if reply, ok := c.request.Params.InputResponses[elicitationKey].(*sdk.ElicitResult); ok {
		return c.elicited(ctx, readState(c.request.Params.RequestState), reply)
	}
	_, err := c.form.Show(ctx)
	if errors.Is(err, place.ErrNowhere) {
		return c.elicit(ctx, err), nil
	}
	if err != nil {
		return nil, err
	}
	slice := c.client.Slice
	if c.Slice != nil {
		slice = *c.Slice
	}
	waiting, stop := context.WithTimeout(ctx, slice)
	defer stop()
	go c.reportProgress(waiting)
	delivery, err := c.form.Wait(waiting)
	if err != nil {
		return nil, err
	}
	if delivery.Result.Status != answer.Pending {
		return c.encode(delivery, ""), nil
	}
	return c.encode(delivery, c.whereItIs()), nil
}

// whereItIs is looked up each time, since a pane can close and an inbox can stop while a call waits.
func (c call) whereItIs() string { return "The form is " + c.form.Locate().Waiting() + "." }

// encode words a delivery. For a pending one, why says how things stand.
func (c call) encode(delivery broker.Delivery, why string) *sdk.CallToolResult {
	if delivery.Result.Status != answer.Pending {
		return textResult(delivery.Text())
	}
	text := fmt.Sprintf("Nothing is answered yet. %s Do not assume any answer, and do not act on a guess.\n"+
		"To keep waiting, call %s again with only %v\n", why, tool.Name, c.nextTicket())
	return textResult(text + delivery.News())
}

// unseen is the result for a form that nothing could show.
func (c call) unseen(cause error) *sdk.CallToolResult {
	return errorResult(c.unseenText(cause) + c.form.Pending().News())
}

func (c call) unseenText(cause error) string {
	advice := "The user has turned storing off, so no inbox has the form. Ask in your reply instead."
	if c.form.Kept() {
		advice = fmt.Sprintf("The form is kept: tell the user that `parley inbox` in a terminal opens it, then call %s with only %v",
			tool.Name, c.nextTicket())
	}
	return fmt.Sprintf("%v. There are no answers; do not assume any. %s", cause, advice)
}

func (c call) reportProgress(ctx context.Context) {
	token := c.request.Params.GetProgressToken()
	for count := 1.0; token != nil && ctx.Err() == nil; count++ {
		// A failure means that the host is gone, which ends the call too.
		_ = c.request.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Progress: count, Message: c.whereItIs()})
		select {
		case <-time.After(progressEvery):
		case <-ctx.Done():
		}
	}
}
