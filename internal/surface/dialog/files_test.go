package dialog_test

import (
	"os"
	"testing"

	"github.com/parley/parley/internal/store/live"

	. "github.com/parley/parley/internal/testkit"
)

func TestAttachmentsFromElsewhereAreListedBeforeTheyGo(t *testing.T) {
	for name, c := range map[string]struct {
		questions string
		replies   []string
	}{
		"alone":            {text, []string{""}},
		"with a choice":    {radio, []string{"1"}},
		"with a send-back": {text + "," + radio, []string{"/return why?", ""}},
	} {
		t.Run(name, func(t *testing.T) {
			request := Keep(t, NewStore(t), "["+c.questions+"]")
			open := live.Open(nil, request, nil)
			Attach(t, request, open.Sheet, len(request.Form.Questions)-1, "two\nlines.txt", []byte("log"))
			result, shown := play(t, open, false, c.replies...)
			Contains(t, shown, ": two lines.txt (3 bytes), at "+request.Files.Dir)
			Contains(t, result.Text(), "Attachment: two lines.txt")
		})
	}
}

func TestACopyThatIsGoneHasNoPath(t *testing.T) {
	st := NewStore(t)
	PutFile(t, st.Dir, "plan.md", []byte("# Plan"))
	request := Keep(t, st, `{"prompt":"T?","files":["plan.md"]}`)
	Must(t, os.RemoveAll(request.Files.Dir))
	_, shown := play(t, live.Open(nil, request, nil), false, "fine")
	Contains(t, shown, "File: plan.md (6 bytes); its copy is no longer kept")
}
