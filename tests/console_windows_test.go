package tests

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

// askInConsole is `parley ask < form.json`, which has to open the console by its name.
func askInConsole(w *World, ui string) *Console {
	command := w.Command(Binary, "ask", "--ui", ui)
	command.Stdin = strings.NewReader(textForm)
	return w.InConsole(command)
}

func TestTheWizardLeavesAConsoleWithoutAnotherKey(t *testing.T) {
	asker := askInConsole(NewWorld(t), "terminal").Shows("What name?").Send("Zoë 🙂", Enter)
	Equal(t, asker.Result(0).Answers[0].Text, "Zoë 🙂")
}

func TestTheEditorGetsEveryKeyOfAConsole(t *testing.T) {
	w := NewWorld(t)
	editor := w.Write("my editor.bat", "@echo off\r\necho editing >CON\r\nset /p line=\r\n>%1 echo %line%\r\n")
	w = w.With(`EDITOR="`+editor+`"`, "PATH="+filepath.Dir(os.Getenv("COMSPEC")))
	const ctrlG = "\x07"
	asker := askInConsole(w, "terminal").Shows("What name?").Send(ctrlG).Shows("editing").Send("Ada", Enter)
	w.Drafted(`"Ada"`)
	asker.Shows("Ada").Send(Enter)
	Equal(t, asker.Result(0).Answers[0].Text, "Ada")
}

func TestPlainModeReadsALineOfAConsole(t *testing.T) {
	w := NewWorld(t)
	asker := askInConsole(w, "plain")
	awaitPrompt(asker).Send("Zoë", Enter)
	Equal(t, asker.Result(0).Answers[0].Text, "Zoë")
}

func TestPlainModeLeavesAConsoleAndKeepsAnUnfinishedLine(t *testing.T) {
	for name, typed := range map[string]string{"nothing typed": "", "half a line": "half a line"} {
		t.Run(name, func(t *testing.T) {
			w := NewWorld(t)
			asker := awaitPrompt(askInConsole(w, "plain")).Send(typed).Shows(typed)
			id := w.Inbox(1)[0].ID
			w.Run(0, `{"name":"Bob"}`, "answer", id)
			Equal(t, asker.Result(0).Answers[0].Text, "Bob")
			Contains(t, w.Run(0, "", "show", id), typed)
		})
	}
}

// awaitPrompt looks at stderr, where plain mode writes.
func awaitPrompt(asker *Console) *Console {
	Until(asker.T, func() bool { return strings.Contains(asker.Err.String(), "What name?") }, asker.Err.String)
	return asker
}
