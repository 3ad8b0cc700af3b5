// Package mcp serves the questionnaire tool over MCP on stdio. A form
// lives in the store, and a call is only a short wait on it.
package mcp

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/tool"
)

const (
	ticketProperty = `"ticket":{"type":"string","description":"From a result that said nothing is answered yet. Send it alone to keep waiting."}`
	waitGuidance   = "The user may take a long time. If the result gives a ticket, call again with only that ticket."
)

// Options configure a server.
type Options struct {
	Store     *store.Store
	UI        string
	Slice     *time.Duration // nil chooses by host
	Directory string
	Version   string
}

type server struct {
	Options
	presenter place.Presenter
	stopping  context.Context
	idle      idleClaims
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

// Serve runs until ctx or the input ends. Forms that are waiting stay.
func Serve(ctx context.Context, in io.Reader, out io.Writer, opts Options) error {
	stopping, stop := context.WithCancel(ctx)
	defer stop()
	s := &server{Options: opts, presenter: place.Presenter{Store: opts.Store, UI: opts.UI}, stopping: stopping}
	mcpServer := sdk.NewServer(&sdk.Implementation{Name: "parley", Version: opts.Version}, nil)
	// The method, unlike sdk.AddTool, hands over loose arguments as they came.
	mcpServer.AddTool(&sdk.Tool{
		Name:        tool.Name,
		Description: strings.Join(append(append([]string{tool.Summary}, tool.Guidelines(tool.Name)...), waitGuidance), "\n"),
		InputSchema: tool.Schema(ticketProperty),
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
		Meta:        sdk.Meta{"anthropic/alwaysLoad": true},
	}, s.questionnaire)
	mcpServer.AddTool(&sdk.Tool{
		Name:        tool.DecisionsName(tool.Name),
		Description: tool.DecisionsSummary + " " + tool.DecisionsGuideline(tool.Name),
		InputSchema: tool.DecisionsSchema,
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
		Meta:        sdk.Meta{"anthropic/alwaysLoad": true},
	}, func(_ context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		return textResult(tool.Decisions(s.Store, s.origin(request).Project, gjson.GetBytes(request.Params.Arguments, "query").String()), false), nil
	})
	mcpServer.AddReceivingMiddleware(explainFailedElicitation)
	// The line limit leaves room for a form past its own limit to be refused by name.
	err := mcpServer.Run(ctx, &sdk.IOTransport{Reader: io.NopCloser(endingReader{in, stop}), Writer: nopCloser{out}, MaxLineLength: 4 * form.MaxBytes})
	// The SDK can see ctx end before stopping does.
	if ctx.Err() != nil || stopping.Err() != nil || errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// host is what is known of a client.
type host struct {
	name  string
	slice time.Duration // safely less than the time at which it drops a call
}

const defaultSlice = 50 * time.Second

var hosts = map[string]host{
	"claude-code":           {"Claude Code", 110 * time.Second},
	"codex-mcp-client":      {"Codex", 280 * time.Second},
	"gemini-cli-mcp-client": {"Gemini CLI", 570 * time.Second},
	"opencode":              {"opencode", 20 * time.Minute},
	"Visual Studio Code":    {"VS Code", 20 * time.Minute},
}

func hostOf(request *sdk.CallToolRequest) host {
	name := ""
	if info := request.ClientInfo(); info != nil {
		name = info.Name
	}
	known, ok := hosts[name]
	if !ok {
		return host{cmp.Or(name, "an agent"), defaultSlice}
	}
	if name == "opencode" && request.Params.GetProgressToken() == nil {
		known.slice = defaultSlice // only progress keeps its call alive
	}
	return known
}

func (s *server) origin(request *sdk.CallToolRequest) store.Origin {
	conversation, _ := request.Params.Meta["threadId"].(string)
	return store.OriginOf(s.Directory, hostOf(request).name, conversation)
}

func textResult(text string, isError bool) *sdk.CallToolResult {
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}, IsError: isError}
}
