package tests

import (
	"context"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	. "github.com/parley/parley/internal/testkit"
)

func TestAServerInTheHomeFolderFindsItsProject(t *testing.T) {
	t.Parallel()
	inEachEra(t, func(t *testing.T, w *World, protocol string) {
		named := w.In("named")
		rooted := w.In("the root")
		decide(rooted, "Ada")
		atHome := w.In(".")
		lookUp := func(agent *Agent) string { return <-agent.Call(t.Context(), "decisions", "{}") }
		projectOf := func(agent *Agent) string {
			_, id := Ticket(agent.Ask(radioForm))
			defer w.Run(0, "", "cancel", id)
			return w.Inbox(1)[0].Project
		}

		agent := atHome.Agent(protocol, nil, "--ui", "inbox", "--wait", "0", "--directory", "${workspaceFolder}")
		Contains(t, lookUp(agent), "the project is not known")
		agent.Client.AddRoots(&mcp.Root{URI: (&url.URL{Scheme: "file", Path: rooted.Project}).String()})
		Contains(t, lookUp(agent), "Text: Ada")
		Equal(t, projectOf(agent), rooted.Project)

		agent = atHome.Agent(protocol, nil, "--ui", "inbox", "--wait", "0", "--directory", "~/named")
		root := url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(w.Project))}
		agent.Client.AddRoots(&mcp.Root{URI: root.String()})
		Equal(t, projectOf(agent), named.Project)
		Contains(t, atHome.Run(0, "", "doctor"), "--  project   unknown, because this is the home folder")
	})
}

func TestAnUnknownHostGetsAResultOf15KB(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(`[{"id":"log","prompt":"Paste it"},{"id":"ship","prompt":"Ship?","options":["hold"]}]`)
	w.Run(0, `{"log":"`+strings.Repeat("long ", 80_000)+`","ship":"hold"}`, "answer", id)
	text := w.Agent(NewProtocol, nil).Ask(`{"ticket":"` + id + `"}`)
	Contains(t, text, "Selected: hold", "The whole text is in the file")
	Equal(t, len(text) > 14_000 && len(text) <= 15_000, true)
}

func TestOtherGetsADialogOfItsOwnInTheSameCall(t *testing.T) {
	t.Parallel()
	inEachEra(t, func(t *testing.T, w *World, protocol string) {
		replies := make(chan *mcp.ElicitResult, 4)
		other := &mcp.ElicitResult{Action: "accept", Content: map[string]any{"q001": "Other (you write it next)"}}
		replies <- other
		replies <- &mcp.ElicitResult{Action: "cancel"}
		replies <- other
		replies <- &mcp.ElicitResult{Action: "accept", Content: map[string]any{"q001_other": "mine"}}
		agent := w.Agent(protocol, &mcp.ClientOptions{ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			return <-replies, nil
		}})
		closed := agent.Ask(`{"prompt":"DB?","options":["pg"],"default":"pg"}`)
		Contains(t, closed, "Nothing is answered yet", "Other was chosen, but nothing is written")
		ticket, _ := Ticket(closed)
		Contains(t, agent.Ask(ticket), "DB?\n   Other: mine\n")
	})
}

func TestSetupWarnsOfAnAbsolutePathInAProject(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	for path, warns := range map[string]bool{filepath.Dir(Binary): false, os.DevNull: true} {
		setup := w.With("PATH="+path).Start("", "setup", "claude", "--project")
		setup.Exits(0)
		Equal(t, strings.Contains(setup.Err.String(), "absolute path "+Binary), warns)
	}
}

func TestALongResultCanBeReadInPages(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	id := w.Post(`[{"id":"line","prompt":"One line"},{"id":"lines","prompt":"Many lines"}]`)
	w.Run(0, `{"line":"`+strings.Repeat("日本語", 9000)+`","lines":"`+strings.Repeat(`a line\n`, 9000)+`FATAL"}`, "answer", id)
	agent := w.Agent(NewProtocol, nil)
	text := agent.Ask(`{"ticket":"` + id + `"}`)
	whole, err := os.ReadFile(regexp.MustCompile(regexp.QuoteMeta(w.Home) + `\S+\.txt`).FindString(text))
	Must(t, err)

	first := Bookmark(text)
	var joined string
	for next := first; next != ""; next = Bookmark(text) {
		text = agent.Ask(next)
		Equal(t, len(text) <= 15_000, true)
		lines := strings.Split(text, "\n")
		page, goesOn := strings.CutPrefix(strings.Join(lines[1:len(lines)-2], "\n"), "[The line goes on:] ")
		if goesOn {
			joined = strings.TrimSuffix(joined, "\n")
		}
		joined += page + "\n"
	}
	Contains(t, text, "FATAL", "[This is the end.]")
	Equal(t, joined == string(whole), true)

	Contains(t, agent.Ask(strings.Replace(first, `/0"`, `/9999999"`, 1)), "ERROR", "copy it exactly")
	w.Run(0, "", "forget", id, "--yes")
	Contains(t, agent.Ask(first), "ERROR", "forgotten")
}

func TestSetupWarnsOfFlagsThatDoNotDoWhatTheySeem(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	for arguments, warning := range map[string]string{
		"--remove":          "no agent is named",
		"gemini --project":  "this is the home folder",
		"cursor --no-store": "set PARLEY_NO_STORE",
	} {
		setup := w.In(".").Start("", strings.Fields("setup "+arguments)...)
		Contains(t, setup.Exits(0)+setup.Err.String(), warning)
	}
}

func TestTheNextDialogSaysWhyAndItsCancelIsThePersons(t *testing.T) {
	t.Parallel()
	inEachEra(t, func(t *testing.T, w *World, protocol string) {
		replies := make(chan *mcp.ElicitResult, 3)
		replies <- &mcp.ElicitResult{Action: "accept", Content: map[string]any{"q001": "all but 2"}}
		replies <- &mcp.ElicitResult{Action: "cancel"}
		replies <- &mcp.ElicitResult{Action: "cancel"}
		var shown Buffer
		agent := w.Agent(protocol, &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, request *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			_, _ = shown.Write([]byte(request.Params.Message))
			return <-replies, nil
		}})
		ticket, _ := Ticket(agent.Ask(`{"prompt":"Which?","type":"checkbox","options":["a","b"]}`))
		Contains(t, agent.Ask(ticket), "The user cancelled")
		Contains(t, shown.String(), "Type only numbers from 1 to 3")
	})
}
