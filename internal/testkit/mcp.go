package testkit

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"regexp"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// MCP changed how a server asks for input. These are the versions before and after.
const (
	OldProtocol = "2025-11-25"
	NewProtocol = "2026-07-28"
)

// Agent is an MCP client of its own `parley mcp`.
type Agent struct {
	*Process
	Client   *mcp.Client
	Session  *mcp.ClientSession
	Progress Buffer
	Meta     mcp.Meta
}

// Agent starts a server. opts may be nil.
func (w *World) Agent(protocol string, opts *mcp.ClientOptions, args ...string) *Agent {
	w.T.Helper()
	return w.AgentNamed("test-agent", protocol, opts, args...)
}

// AgentNamed is Agent for a client that gives the name of a real host.
func (w *World) AgentNamed(name, protocol string, opts *mcp.ClientOptions, args ...string) *Agent {
	w.T.Helper()
	command := w.Command(Binary, append([]string{"mcp"}, args...)...)
	in, err := command.StdinPipe()
	Must(w.T, err)
	out, written := io.Pipe()
	command.Stdout = written
	a := &Agent{Process: Launch(w.T, command)}
	go func() {
		<-a.exited
		_ = written.Close()
	}()
	if opts == nil {
		opts = &mcp.ClientOptions{}
	}
	opts.ProgressNotificationHandler = func(_ context.Context, r *mcp.ProgressNotificationClientRequest) {
		_, _ = a.Progress.Write([]byte(r.Params.Message))
	}
	a.Client = mcp.NewClient(&mcp.Implementation{Name: name, Version: "1"}, opts)
	a.Session, err = a.Client.Connect(context.Background(), &mcp.IOTransport{Reader: out, Writer: in}, &mcp.ClientSessionOptions{ProtocolVersion: protocol})
	Must(w.T, err)
	return a
}

// Call starts a tool call. Its text arrives on the channel, after "ERROR " for a
// tool error and "BROKEN " for a call that got no result.
func (a *Agent) Call(ctx context.Context, tool, arguments string) <-chan string {
	text := make(chan string, 1)
	params := &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments), Meta: mcp.Meta{"progressToken": "p"}}
	maps.Copy(params.Meta, a.Meta)
	go func() {
		ctx, cancel := context.WithTimeout(ctx, Patience)
		defer cancel()
		result, err := a.Session.CallTool(ctx, params)
		switch {
		case err != nil:
			text <- "BROKEN " + err.Error()
		case result.IsError:
			text <- "ERROR " + result.Content[0].(*mcp.TextContent).Text
		default:
			text <- result.Content[0].(*mcp.TextContent).Text
		}
	}()
	return text
}

// Ask calls the questionnaire tool and waits for its text.
func (a *Agent) Ask(arguments string) string {
	return <-a.Call(context.Background(), "questionnaire", arguments)
}

// Ticket finds the last ticket in a text. It returns the tool arguments that
// resume it and the id of its form, or two empty strings if there is none.
func Ticket(text string) (arguments, id string) {
	found := regexp.MustCompile(`ticket=(\w{8}\.\d+)`).FindAllStringSubmatch(text, -1)
	if found == nil {
		return "", ""
	}
	ticket := found[len(found)-1][1]
	id, _, _ = strings.Cut(ticket, ".")
	return `{"ticket":"` + ticket + `"}`, id
}

// Bookmark returns the tool arguments that fetch the next page of a long result, or "" if a text offers none.
func Bookmark(text string) (arguments string) {
	found := regexp.MustCompile(`only the ticket (\w{8}/[\w-]+/\d+)`).FindStringSubmatch(text)
	if found == nil {
		return ""
	}
	return `{"ticket":"` + found[1] + `"}`
}
