package parleytea_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/parley/parley/parleytea"

	. "github.com/parley/parley/internal/testkit"
)

// send gives a model a message and all that its commands lead to, as a program would.
func send(m *parleytea.Model, msg tea.Msg) (done *parleytea.DoneMsg) {
	switch msg := msg.(type) {
	case parleytea.DoneMsg:
		return &msg
	case tea.BatchMsg:
		for _, command := range msg {
			done = send(m, command())
		}
		return done
	}
	if _, command := m.Update(msg); command != nil {
		return send(m, command())
	}
	return nil
}

func TestAPictureIsShownAndAFileIsHandedBack(t *testing.T) {
	directory := t.TempDir()
	t.Chdir(directory)
	t.Setenv("LC_ALL", "C.UTF-8")
	t.Setenv("NO_COLOR", "")
	t.Setenv("SSH_TTY", "pts") // This keeps the test away from a real clipboard.
	PutFile(t, directory, "red.png", PNG(200, 100, RedPixel))
	log := PutFile(t, directory, "fault.log", []byte("It broke."))

	_, err := parleytea.New(Parse(t, `{"prompt":"Why?","files":["gone.png"]}`), parleytea.Options{})
	Contains(t, err.Error(), "gone.png")

	synctest.Test(t, func(t *testing.T) {
		m, err := parleytea.New(Parse(t, `{"prompt":"Why?","files":["red.png"]}`), parleytea.Options{})
		Must(t, err)
		send(m, tea.WindowSizeMsg{Width: 80, Height: 24})
		Equal(t, strings.Contains(m.View().Content, "▀"), true)
		send(m, tea.KeyPressMsg{Code: 'v', Mod: tea.ModCtrl})
		send(m, tea.PasteMsg{Content: "fault.log"})
		send(m, tea.KeyPressMsg{Code: tea.KeyEnter})
		time.Sleep(time.Second)
		done := send(m, tea.KeyPressMsg{Code: tea.KeyEnter})
		Equal(t, done.Result.Answers[0].Attachments[0].Path, log)
	})
}
