//go:build unix

package tests

import (
	"os"
	"strings"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

const (
	keyToAttach = "\x16"
	shownRed    = `{"prompt":"What is wrong?","files":["red.png"]}`
)

func askWithPicture(w *World, args ...string) *Screen {
	w.Write("red.png", string(PNG(400, 200, RedPixel)))
	return w.Open(append([]string{"ask", w.Write("form.json", shownRed)}, args...)...).Shows("red.png", "▀▀▀▀")
}

func TestTheWizardAttachesTheClipboardsPicture(t *testing.T) {
	t.Parallel()
	picture := PNG(30, 20, BluePixel)
	w := NewWorld(t).WithClipboard(picture)
	wizard := askWithPicture(w).Send(keyToAttach, "see this", Enter, Enter).Shows("[ Submit ]", "see this", "clipboard.png")
	attached := wizard.KeepQuiet().Send(Enter).Result(0).Answers[0].Attachments[0]
	kept, err := os.ReadFile(attached.Path)
	Must(t, err)
	Equal(t, string(kept), string(picture))
}

func TestAClipboardThatCannotBeUsedLeadsToAPath(t *testing.T) {
	t.Parallel()
	for script, says := range map[string]string{
		"exit 1":           "The clipboard has no picture",
		"exec yes endless": "over the limit",
		`case "$*" in *TARGETS) echo image/png ;; *) echo junk ;; esac`: "Not attached",
	} {
		w := NewWorld(t).WithClipboard(nil)
		w.Write("../clipboard/xclip", "#!/bin/sh\n"+script)
		w.Write("../my fault.log", "It broke.")
		wizard := askWithPicture(w).Send(keyToAttach).Shows("Attach a file", says)
		wizard.Send("'~/my fault.log'", Enter).Shows(`Attached "my fault.log"`).KeepQuiet().Send(Enter)
		Equal(t, wizard.Result(0).Answers[0].Attachments[0].Name, "my fault.log")
	}
}

func TestTheWizardOpensItsFormInTheBrowser(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	_, link := w.Web()
	_, token, _ := strings.Cut(link, "token=")
	opened := w.Write("opened", "")
	browser := w.Write("browser", "#!/bin/sh\necho \"$1\" > opened")
	wizard := askWithPicture(w.With("BROWSER=" + browser)).Send("\x1bo").Shows("Opened in the browser")
	visited, err := os.ReadFile(opened)
	Must(t, err)
	Contains(t, string(visited), "/forms/", token)
	Lacks(t, wizard.Text()+wizard.Send("fine", Enter).Exits(0), token)

	remote := askWithPicture(w.With("SSH_TTY=pts")).Send("\x1bo").Shows("Not opened over SSH", "/forms/")
	Lacks(t, remote.Send(CtrlC).Exits(130), token)
}
