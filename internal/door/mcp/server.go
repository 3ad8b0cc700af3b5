// Package mcp serves parley's tools over MCP on stdio. A form lives with the
// broker, and a call is only a short wait on it.
package mcp

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/host"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tool"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"
)

// Options configure a server.
type Options struct {
	Broker *broker.Broker
	UI     string
	Slice  *time.Duration // Slice is how long one call waits. If it is nil, the host decides.
	// The project is NamedDirectory, or else WorkingDirectory, or else a root of the host: the first that is a project.
	NamedDirectory string
	// WorkingDirectory is asked for each call, because the folder can be moved while the server runs.
	WorkingDirectory func() string
	Version          string
	Warn             func(string) // Warn is told of a wake-up that failed. It may be nil.
	Plugin           bool         // Plugin says that the host started this server from the plugin, whose limits then hold.
	NoTools          bool         // NoTools is for a server beside which the host runs another with the same tools.
}

type server struct {
	Options
	stopping      context.Context
	replies       *replies
	showedDialog  atomic.Bool
	refusals      sync.Map       // By a form's id, this says why the last reply to its dialog did not end it.
	failedDialogs sync.Map       // This has the ids of the forms that wait for a notification, since the host failed to show them.
	dialogs       sync.WaitGroup // These wait for the replies to dialogs of the older protocol.
	asker         string         // This tells the server's forms from others' in the inbox, where no conversation is known.
	waker         waker
}

// Serve runs until ctx or the input ends. Forms that are waiting stay.
func Serve(ctx context.Context, in io.Reader, out io.Writer, opts Options) error {
	stopping, stop := context.WithCancel(context.Background())
	s := &server{Options: opts, stopping: stopping, asker: rand.Text()}
	windDown := func() {
		s.awaitLastReply()
		stop()
	}
	output := &sharedOutput{out: out}
	s.replies = newReplies(&sdk.IOTransport{
		Reader: io.NopCloser(&soundLines{in: bufio.NewReader(in), out: output, ended: windDown}),
		Writer: output,
		// No line comes near this limit, since longer ones are refused before the SDK sees them.
		MaxLineLength: 2 * maxLineBytes,
	})
	serving, stopServing := context.WithCancel(context.Background())
	go func() {
		select {
		case <-ctx.Done():
			windDown()
			stopServing()
		case <-serving.Done():
		}
	}()
	defer s.replies.abandon()
	defer s.dialogs.Wait()
	defer s.waker.running.Wait()
	defer stop()
	defer stopServing()
	err := s.withTools().Run(serving, s.replies)
	if stopping.Err() != nil || errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (s *server) withTools() *sdk.Server {
	mcpServer := sdk.NewServer(&sdk.Implementation{Name: "parley", Version: s.Version}, nil)
	if s.NoTools {
		return mcpServer
	}
	// The method AddTool, unlike the function of that name, hands over loose arguments as they came.
	add := func(name, description string, schema any, handler sdk.ToolHandler) {
		mcpServer.AddTool(&sdk.Tool{
			Name:        name,
			Description: description,
			InputSchema: schema,
			Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
			Meta:        sdk.Meta{"anthropic/alwaysLoad": true, "anthropic/maxResultSizeChars": host.ClaudeResultSize},
		}, handler)
	}
	guidance := strings.Join(tool.TicketGuidelines(tool.Name), "\n")
	add(tool.Name, tool.Summary+"\n"+guidance, tool.TicketSchema(), s.questionnaire)
	add(tool.DecisionsName(tool.Name), tool.DecisionsSummary+" "+tool.DecisionsGuideline(tool.Name), tool.DecisionsSchema(), s.decisions)
	mcpServer.AddReceivingMiddleware(followRoundTrip)
	mcpServer.AddSendingMiddleware(s.keepDialogReply)
	return mcpServer
}

func (s *server) decisions(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	if s.mustAskForRoots(request) {
		return askForRoots(), nil
	}
	query := gjson.GetBytes(request.Params.Arguments, "query").String()
	return textResult(s.Broker.Decisions(s.directory(ctx, request), query)), nil
}

func (s *server) clientOf(request *sdk.CallToolRequest) host.Client {
	name := ""
	if info := request.ClientInfo(); info != nil {
		name = info.Name
	}
	home, _ := os.UserHomeDir() // Without one, no config of the host is found.
	return host.OfClient(name, request.Params.GetProgressToken() != nil, host.Options{Home: home, Directory: s.WorkingDirectory(), Plugin: s.Plugin})
}

func textResult(text string) *sdk.CallToolResult {
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}}
}

// endedResult is for a form that has ended. It has no structured content, for which Codex would drop the images.
func endedResult(preface string, delivery broker.Delivery) *sdk.CallToolResult {
	result := textResult(preface + delivery.Text())
	for _, picture := range delivery.Pictures {
		result.Content = append(result.Content, &sdk.ImageContent{Data: picture.Data, MIMEType: picture.MediaType})
	}
	return result
}

// errorResult is a failure that the model gets to read, unlike an error of the protocol.
func errorResult(text string) *sdk.CallToolResult {
	result := textResult(safe.Text(text))
	result.IsError = true
	return result
}
