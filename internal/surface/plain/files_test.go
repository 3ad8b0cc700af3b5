package plain_test

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/store/live"
	"github.com/parley/parley/internal/surface/plain"

	. "github.com/parley/parley/internal/testkit"
)

// withFiles answers a form that is not stored, in a directory with a few files.
func withFiles(t *testing.T, source, typed string, onTerminal bool) (result answer.Result, shown string) {
	directory := t.TempDir()
	t.Setenv("HOME", directory)
	PutFile(t, directory, "my shot.png", PNG(4, 3, RedPixel))
	PutFile(t, directory, "log.txt", []byte("log"))
	PutFile(t, directory, "plan.md", []byte("# Plan\r\n\x1b[2J1. Submit\n"))
	folder := files.InMemory()
	asked, _, err := folder.Collect(Parse(t, source), directory)
	Must(t, err)
	request := store.NewRequest(store.Body{Form: asked}, store.Origin{Directory: directory})
	request.Files = folder
	var out strings.Builder
	synctest.Test(t, func(t *testing.T) {
		lines := typist(strings.SplitAfter(typed, "\n"))
		result, err = plain.New(&lines, &out, onTerminal).Ask(t.Context(), live.Open(nil, request, nil))
	})
	Must(t, err)
	return result, out.String()
}

// typist rests before each line. A "\r" is an Enter that no rest follows.
type typist []string

func (lines *typist) Read(buffer []byte) (int, error) {
	if len(*lines) == 0 {
		return 0, io.EOF
	}
	time.Sleep(time.Second)
	count := copy(buffer, strings.ReplaceAll((*lines)[0], "\r", "\n"))
	*lines = (*lines)[1:]
	return count, nil
}

func TestADoubledEnterAfterAFileCommandAnswersOnlyForAScript(t *testing.T) {
	for _, command := range []string{"/attach log.txt", "/attach gone.png", "/view", "/detach"} {
		result, shown := withFiles(t, `{"prompt":"T?","default":"fine","files":["plan.md"]}`, command+"\r\r\nwords\n", true)
		Equal(t, result.Answers[0].Text, "words")
		Contains(t, shown, "The second Enter was ignored")
	}
	result, _ := withFiles(t, `{"prompt":"T?"}`, "/attach log.txt\r\n", false)
	Equal(t, result.Status, answer.Submitted)
}

func TestFilesAreAttachedByPath(t *testing.T) {
	const text = `{"prompt":"T?"}`
	for name, c := range map[string]struct{ source, typed, want, lacks, told string }{
		"alone":            {text, "/attach log.txt\n\n", "Attachment: log.txt", "Text:", "only what is attached"},
		"quoted":           {text, "/attach'my shot.png' \nsee\n", "Text: see\n   Attachment: my shot.png", "/attach", "PNG, 4 x 3"},
		"several":          {text, `/ATTACH ~/my\ shot.png "log.txt"` + "\n\n", "Attachment: log.txt", "Text:", "/detach 2 for log.txt"},
		"a space":          {text, "/attach ~/my shot.png\n\n", "Attachment: my shot.png", "Text:", "Attached"},
		"refused":          {text, "/attach gone.png\n/attach\n/attach .\nwords\n", "Text: words", "ttach", `Not attached: "gone.png"`},
		"removed":          {text, "/attach log.txt plan.md\n/detach\n/detach log.txt\n\n", "Attachment: plan.md", "log.txt", "Nothing was removed"},
		"all removed":      {text, "/attach log.txt\n/detach\n/detach\n\nwords\n", "Text: words", "tach", "Nothing is attached"},
		"among lines":      {text, "/lines\none\n/attach log.txt\n/attach gone\n /attach x\n.\n", "one\n     |  /attach x\n   Attachment: log.txt", "gone", "kept"},
		"another word":     {text, "/attachments/a.png\n", "Text: /attachments/a.png", "Attachment:", "T?"},
		"a radio":          {`{"prompt":"R?","options":["a","b"]}`, "/attach log.txt\n2\n", "value: b)\n   Attachment: log.txt", "Note", "Type a number"},
		"in Other":         {`{"prompt":"R?","options":["a","b"]}`, "other\n/attach log.txt\nc\n", "Other: c\n   Attachment: log.txt", "/attach", "Attached"},
		"a checkbox":       {`{"prompt":"C?","type":"checkbox","options":["a"]}`, "/attach log.txt\n1\n", "Attachment: log.txt", "Note", "Attached"},
		"a rank":           {`{"prompt":"K?","type":"rank","options":["a","b"]}`, "/attach log.txt\n2 1\n", "Attachment: log.txt", "Note", "Attached"},
		"a number":         {`{"prompt":"N?","type":"number"}`, "/attach log.txt\n\n7\n", "Number: 7\n   Attachment: log.txt", "Note", "Attached"},
		"the review":       {"[" + text + "," + text + "]", "/attach log.txt\n\nb\nnote\n/attach plan.md\nn\nsubmit\n", "log.txt", "plan.md", "T?\n  Attached: log.txt"},
		"with a send-back": {"[" + text + "," + text + "]", "/attach log.txt\n\n/return why?\n\n", "log.txt", "/return", "Attached to question 1: log.txt"},
	} {
		t.Run(name, func(t *testing.T) {
			result, shown := withFiles(t, c.source, c.typed, true)
			Contains(t, result.Text(), c.want)
			Lacks(t, result.Text(), c.lacks)
			Contains(t, shown, c.told)
		})
	}
}

func TestAScriptKeepsItsAnswers(t *testing.T) {
	for typed, want := range map[string]string{"/view 1\n": "/view 1", "/detach\n": "/detach", "/lines\n/attach log.txt\n.\n": "/attach log.txt"} {
		result, _ := withFiles(t, `{"prompt":"T?"}`, typed, false)
		Equal(t, result.Answers[0].Text, want)
	}
	result, _ := withFiles(t, `{"prompt":"R?","options":["/attach","/detach"]}`, "/attach\n", false)
	Equal(t, result.Answers[0].Selected[0].Label, "/attach")
	result, _ = withFiles(t, `{"prompt":"T?"}`, "/attach log.txt\n\n", false)
	Contains(t, result.Text(), "Attachment: log.txt", "Source: script")
}

func TestShownFilesAreNamedAndATextIsPrinted(t *testing.T) {
	const source = `{"description":"![now](<my shot.png>)","questions":[{"prompt":"R?","files":["plan.md"],"options":[{"label":"a","file":"log.txt"},"b"]}]}`
	_, shown := withFiles(t, source, "/view\n/view plan.md\n/view 2\n1\n", true)
	Contains(t, shown, "File: my shot.png (PNG, 4 x 3, ", "File: plan.md (22 bytes)\n", "About option 1, a:\nFile: log.txt (3 bytes)\n",
		"/view 1 for plan.md, /view 2 for log.txt", "| # Plan\n| ^[[2J1. Submit\nEnd of plan.md", "| log\n")
	Lacks(t, shown, "\x1b")
}
