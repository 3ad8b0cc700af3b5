//go:build unix

package tests

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

var (
	shownPlan    = []byte("the plan that is shown")
	pastedShot   = NamedFile{Name: "shot.png", Content: PNG(3, 2, GreenPixel)}
	uploadedLog  = NamedFile{Name: "log.txt", Content: []byte("the log that is uploaded")}
	attachedPath = regexp.MustCompile(`Path: (/\S+)`)
)

// unstored is a world with storing off and a browser that does nothing, and a form that shows a file from outside it.
func unstored(t *testing.T) (w *World, form string) {
	plan := PutFile(t, t.TempDir(), "plan.md", shownPlan)
	return NewWorld(t).With("PARLEY_NO_STORE=1", "BROWSER=true"), `{"questions":[{"prompt":"Is it right?","files":["` + plan + `"]}]}`
}

// answerUnstored waits for the form in the temporary store, and answers it with some files.
func answerUnstored(w *World, attached ...NamedFile) {
	var waiting []string
	Until(w.T, func() bool {
		waiting, _ = filepath.Glob(filepath.Join(w.Home, "parley-*", "waiting", "*"))
		return len(waiting) == 1
	}, func() string { return "a form in a temporary store" })
	Equal(w.T, copiesOf(w, shownPlan), 1)
	AnswerWithFiles(w.T, &store.Store{Dir: filepath.Dir(filepath.Dir(waiting[0]))}, filepath.Base(waiting[0]), attached...)
}

// copiesOf counts the files under HOME, which is also TMPDIR, that hold some content.
func copiesOf(w *World, content []byte) (count int) {
	_ = filepath.WalkDir(w.Home, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if data, _ := os.ReadFile(path); bytes.Contains(data, content) {
				count++
			}
		}
		return nil
	})
	return count
}

func TestWithoutAStoreTheCommandHandsAttachmentsOverAndLeavesNoCopy(t *testing.T) {
	t.Parallel()
	w, form := unstored(t)
	asker := w.Start(form, "ask", "--ui", "browser")
	answerUnstored(w, pastedShot)
	attached := asker.Result(0).Answers[0].Attachments[0]
	Equal(t, attached.Path+Looks(attached.Data), "3x2 green/green")

	asker = w.Start(form, "ask", "--ui", "browser", "--format", "text")
	answerUnstored(w, pastedShot)
	Contains(t, asker.Exits(0), "Attachment: shot.png", "Path: none")
	Contains(t, asker.Err.String(), `"shot.png" was not passed on`)
	Equal(t, copiesOf(w, shownPlan)+copiesOf(w, pastedShot.Content), 0)
}

func TestWithoutAStoreTheServerKeepsOnlyWhatGoesByPath(t *testing.T) {
	t.Parallel()
	w, form := unstored(t)
	agent := w.Agent(NewProtocol, nil, "--ui", "browser")
	ticket, _ := Ticket(agent.Ask(`{"wait":false,` + form[1:]))
	answerUnstored(w, pastedShot, uploadedLog)
	result, err := agent.Session.CallTool(t.Context(), &mcp.CallToolParams{Name: "questionnaire", Arguments: json.RawMessage(ticket)})
	Must(t, err)
	Equal(t, Looks(result.Content[1].(*mcp.ImageContent).Data), "3x2 green/green")
	paths := attachedPath.FindAllStringSubmatch(result.Content[0].(*mcp.TextContent).Text, -1)
	Equal(t, len(paths), 1)

	// The server takes this call only after it has acknowledged the last.
	again := agent.Ask(ticket)
	Contains(t, again, `"shot.png": its copy is no longer kept`, paths[0][0])
	Equal(t, len(attachedPath.FindAllString(again, -1)), 1)
	Equal(t, copiesOf(w, shownPlan)+copiesOf(w, pastedShot.Content), 0)
	kept, err := os.ReadFile(paths[0][1])
	Must(t, err)
	Equal(t, string(kept), string(uploadedLog.Content))

	Must(t, agent.Session.Close())
	agent.Exits(0)
	Equal(t, copiesOf(w, uploadedLog.Content), 0)
}

func TestWithoutAStorePiGetsThePictureAndItsSessionNoContent(t *testing.T) {
	t.Parallel()
	w, form := unstored(t)
	command := w.WithClipboard(pastedShot.Content).Command(Binary, "bridge")
	in, err := command.StdinPipe()
	Must(t, err)
	bridge := Launch(t, command)
	send := func(message, awaited string) {
		_, err := in.Write([]byte(message + "\n"))
		Must(t, err)
		Until(t, func() bool { return strings.Contains(bridge.Out.String(), awaited) }, bridge.Out.String)
	}
	send(`{"op":"ask","protocol":1,"takesPictures":true,"arguments":`+form+`}`, `"opened"`)
	send(`{"op":"size","width":100,"rows":40}`, `"type":"frame"`)
	w.KeepQuiet()
	send(`{"op":"input","data":"\u0016"}`, "▀") // A picture that has never been drawn would stop the form at its review.
	w.KeepQuiet()
	send(`{"op":"input","data":"\r"}`, `"type":"result"`)
	events := strings.Split(strings.TrimSpace(bridge.Exits(0)), "\n")
	result := gjson.Parse(events[len(events)-1])
	Equal(t, result.Get("pictures.#").Int(), 1)
	Contains(t, result.Get("text").Str, "Path: none", "Image 1")
	Lacks(t, result.Get("details").Raw, `"data"`, string(shownPlan))
	Must(t, os.RemoveAll(filepath.Join(w.Home, "clipboard")))
	Equal(t, copiesOf(w, shownPlan)+copiesOf(w, pastedShot.Content), 0)
}

func TestAHostsOwnQuestionGetsThePathOfAnAttachment(t *testing.T) {
	t.Parallel()
	for questions, want := range map[string]string{
		`[{"question":"Fault?"}]`: "answered with an attachment",
		`[{"question":"Fault?","required":false,"options":[{"label":"a"},{"label":"b"}]}]`: "Unanswered",
	} {
		w := NewWorld(t)
		hook := w.Start(strings.Replace(claudeEvent(w, "PermissionRequest", ""), ownQuestions, questions, 1), "hook", "claude")
		id := w.Inbox(1)[0].ID
		AnswerWithFiles(t, &store.Store{Dir: w.State()}, id, pastedShot)
		input := decisionOf(hook).Get("updatedInput")
		Contains(t, input.Raw, want)
		Contains(t, input.Get("annotations").Raw, "Attachment: shot.png", "Path: "+w.State("files", id))
	}
}

func TestAHostsOwnQuestionKeepsPathsAsTextAndCopiesNoFile(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Write("plan.md", string(shownPlan))
	const questions = `[{"question":"Which?","files":["plan.md","missing.md"],"options":[{"label":"A","image":"a.png"},{"label":"B"}]}]`
	w.Start(strings.Replace(claudeEvent(w, "PermissionRequest", ""), ownQuestions, questions, 1), "hook", "claude")
	request, err := (&store.Store{Dir: w.State()}).Request(w.Inbox(1)[0].ID)
	Must(t, err)
	extras, err := json.Marshal(request.Form.Questions[0].Extras)
	Must(t, err)
	Equal(t, string(extras), `[{"name":"files","text":"- plan.md\n- missing.md"},{"name":"image of option \"A\"","text":"a.png"}]`)
	Equal(t, copiesOf(w, shownPlan), 1)
}
