// Package mcp serves parley's tools over MCP on stdio. A form lives with the
// broker, and a call is only a short wait on it.
package mcp

import (
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/host"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tool"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"
)

const waitGuidance = "The user may take a long time. If the result gives a ticket, call again with only that ticket."

// Options configure a server.
type Options struct {
	Broker    *broker.Broker
	UI        string
	Slice     *time.Duration // Slice is how long one call waits. If it is nil, the host decides.
	Directory string
	Version   string
}

type server struct {
	Options
	stopping context.Context
	replies  *replies
}

// Serve runs until ctx or the input ends. Forms that are waiting stay.
func Serve(ctx context.Context, in io.Reader, out io.Writer, opts Options) error {
	stopping, stop := context.WithCancel(ctx)
	defer stop()
	transport := &sdk.IOTransport{
		Reader: io.NopCloser(endingReader{in, stop}),
		Writer: nopCloser{out},
		// The limit leaves room for a form past its own limit to be refused by name.
		MaxLineLength: 4 * form.MaxBytes,
	}
	s := &server{Options: opts, stopping: stopping, replies: newReplies(transport)}
	defer s.replies.abandon()
	err := s.withTools().Run(ctx, s.replies)
	// The SDK can see ctx end before stopping does.
	if ctx.Err() != nil || stopping.Err() != nil || errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (s *server) withTools() *sdk.Server {
	mcpServer := sdk.NewServer(&sdk.Implementation{Name: "parley", Version: s.Version}, nil)
	// The method AddTool, unlike the function of that name, hands over loose arguments as they came.
	add := func(name, description string, schema any, handler sdk.ToolHandler) {
		mcpServer.AddTool(&sdk.Tool{
			Name:        name,
			Description: description,
			InputSchema: schema,
			Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
			Meta:        sdk.Meta{"anthropic/alwaysLoad": true},
		}, handler)
	}
	guidance := strings.Join(tool.Guidelines(tool.Name), "\n")
	add(tool.Name, tool.Summary+"\n"+guidance+"\n"+waitGuidance, tool.TicketSchema(), s.questionnaire)
	add(tool.DecisionsName(tool.Name), tool.DecisionsSummary+" "+tool.DecisionsGuideline(tool.Name), tool.DecisionsSchema(), s.decisions)
	mcpServer.AddReceivingMiddleware(explainFailedElicitation)
	return mcpServer
}

func (s *server) decisions(_ context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	query := gjson.GetBytes(request.Params.Arguments, "query").String()
	return textResult(s.Broker.Decisions(s.Directory, query)), nil
}

func clientOf(request *sdk.CallToolRequest) host.Client {
	name := ""
	if info := request.ClientInfo(); info != nil {
		name = info.Name
	}
	return host.OfClient(name, request.Params.GetProgressToken() != nil)
}

func textResult(text string) *sdk.CallToolResult {
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}}
}

// errorResult is a failure that the model gets to read, unlike an error of the protocol.
func errorResult(text string) *sdk.CallToolResult {
	result := textResult(safe.Text(text))
	result.IsError = true
	return result
}

type nopCloser struct{ io.Writer }

func (nopCloser) Close() error { return nil }

// endingReader says when the input has ended, which the SDK tells no call that is under way.
type endingReader struct {
	io.Reader
	ended func()
}

func (r endingReader) Read(buffer []byte) (int, error) {
	size, err := r.Reader.Read(buffer)
	if err != nil {
		r.ended()
	}
	return size, err
}
