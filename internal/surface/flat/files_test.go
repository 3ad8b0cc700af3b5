package flat_test

import (
	"strings"
	"testing"

	"github.com/parley/parley/internal/surface/flat"

	. "github.com/parley/parley/internal/testkit"
)

func TestADialogNamesFilesAndAttachments(t *testing.T) {
	st := NewStore(t)
	PutFile(t, st.Dir, "now.png", PNG(4, 3, RedPixel))
	PutFile(t, st.Dir, "a.png", PNG(4, 3, GreenPixel))
	PutFile(t, st.Dir, "plan.md", []byte("# Plan"))
	request := Keep(t, st, `{"description":"![now](now.png)","questions":[
		{"prompt":"Which?","files":["plan.md"],"options":[{"label":"A","file":"a.png"},"B"]},{"prompt":"Why?"}]}`)
	s := request.Sheet()
	unseen := flat.Showing{Stamp: flat.Stamp(s)}
	Attach(t, request, s, 1, "log.txt", []byte("log"))

	whole, _ := flat.Draw(s, flat.Screen{})
	at := ", at " + request.Files.Dir
	Contains(t, whole.Message, "File: now.png (PNG, 4 x 3, ", "File: plan.md (6 bytes)"+at, "About option 1, A:\nFile: a.png", "Attached: log.txt")
	clipped, _ := flat.Draw(s, flat.Screen{Style: flat.Clipped, ReadAll: "Read it all elsewhere."})
	Contains(t, strings.Join(strings.Split(clipped.Message, "\n")[:4], "\n"), "Read it all elsewhere.", "Attached to 2, and sent too: log.txt.")
	Contains(t, clipped.Schema.Properties["q001"].Description, "Files: plan.md, a.png.")
	Contains(t, clipped.Schema.Properties["q002"].Description[:20], "Attached: log.txt.")

	result, _ := flat.Submit(s, flat.Reply{"q001": "2. B"}, unseen)
	Equal(t, len(result.Answers), 0)
	result, err := flat.Submit(s, flat.Reply{}, flat.Showing{Stamp: flat.Stamp(s)})
	Must(t, err)
	Contains(t, result.Text(), "Selected: B", "Attachment: log.txt")
}
