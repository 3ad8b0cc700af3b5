//go:build e2e

package e2e

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/parley/parley/answer"

	. "github.com/parley/parley/internal/testkit"
)

// sshServer is a real sshd in front of a world, behind a relay that can kill its connections.
type sshServer struct {
	t *testing.T
	// command reaches parley in that world.
	command []string

	mutex       sync.Mutex
	isDown      bool
	connections []net.Conn
}

func startSSH(t *testing.T, box *World) *sshServer {
	if os.Getuid() == 0 {
		Must(t, os.MkdirAll("/run/sshd", 0o755)) // sshd needs this as root.
	}
	key := filepath.Join(box.Home, "key")
	Must(t, box.Command(program(t, "ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", key).Run())
	address := fmt.Sprint("127.0.0.1:", FreePort(t))
	settings := box.Write("sshd_config", fmt.Sprintf(
		"ListenAddress %s\nHostKey %s\nAuthorizedKeysFile %[2]s.pub\nPidFile none\nUsePAM no\nStrictModes no\nPermitUserRC no\nPasswordAuthentication no\nSetEnv HOME=%s\n",
		address, key, box.Home))
	daemon := Launch(t, box.Command(program(t, "/usr/sbin/sshd"), "-D", "-e", "-f", settings))
	Until(t, func() bool { return strings.Contains(daemon.Err.String(), "Server listening") }, daemon.Err.String)

	relay, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	t.Cleanup(func() { _ = relay.Close() })
	s := &sshServer{t: t}
	go s.relay(relay, address)
	client := box.Write("ssh_config", fmt.Sprintf(
		"Host box\nHostName 127.0.0.1\nPort %d\nIdentityFile %s\nIdentitiesOnly yes\nUserKnownHostsFile %[2]s.known\nStrictHostKeyChecking accept-new\nLogLevel ERROR\n",
		relay.Addr().(*net.TCPAddr).Port, key))
	s.command = []string{program(t, "ssh"), "-F", client, "box", Binary}
	return s
}

func (s *sshServer) relay(listener net.Listener, address string) {
	pass := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		_ = to.Close()
	}
	for {
		near, err := listener.Accept()
		if err != nil {
			return
		}
		far, err := net.Dial("tcp", address)
		if err != nil {
			return
		}
		s.mutex.Lock()
		s.connections = append(s.connections, near, far)
		s.killIfDown()
		s.mutex.Unlock()
		go pass(near, far)
		go pass(far, near)
	}
}

func (s *sshServer) setDown(isDown bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.isDown = isDown
	s.killIfDown()
}

func (s *sshServer) killIfDown() {
	for _, connection := range s.connections {
		if s.isDown {
			_ = connection.Close()
		}
	}
}

func TestAFormBehindSSHIsAnsweredAcrossAKilledConnection(t *testing.T) {
	t.Parallel()
	photo := PNG(8, 6, color.White)
	desk, box := NewWorld(t).WithClipboard(photo), NewWorld(t)
	server := startSSH(t, box)
	desk.Configure(Remote("box", server.command...))
	inbox := desk.Tmux(100, 30, Binary, "inbox").Shows("connected to box")

	box.Write("plan.md", "Drain the queue first.")
	asker := box.Start(`{"title":"Migration","questions":[{"id":"why","prompt":"What is missing?","type":"text","files":["plan.md"]},
		{"id":"go","prompt":"Go ahead?","options":["Yes","No"]}]}`, "ask")
	inbox.Shows("Migration", "box: billing-api", "caller waiting").Press("Enter").Shows("Drain the queue first.").KeepQuiet()
	inbox.Do("send-keys", "-l", "a backup,")
	box.Drafted("a backup,")

	server.setDown(true)
	inbox.Shows("not connected").Do("send-keys", "-l", " and a way back")
	inbox.Shows("a backup, and a way back").Press("C-v").Shows(".png").KeepQuiet().Press("Enter").Shows("Go ahead?")
	inbox.KeepQuiet().Press("Down", "Enter").Shows("Review", "Submit").KeepQuiet().Press("Enter").Shows("Not sent yet", "box is not connected")
	Lacks(t, inbox.Text(), "Submitted")
	Equal(t, asker.Exited(), false)

	server.setDown(false)
	inbox.Shows("Submitted: Migration", "0 waiting")
	result := asker.Result(0)
	Equal(t, result.Answers[0].Text+" "+result.Answers[1].Selected[0].Label, "a backup, and a way back No")
	Equal(t, result.Answers[1].Source, answer.FromUser)
	attached := result.Answers[0].Attachments[0].Path
	Contains(t, attached, box.State())
	content, err := os.ReadFile(attached)
	Must(t, err)
	Equal(t, bytes.Equal(content, photo), true)
}

func TestThePageSaysSentOnlyOnceTheMachineBehindSSHHasTheAnswers(t *testing.T) {
	t.Parallel()
	desk, box := NewWorld(t), NewWorld(t)
	server := startSSH(t, box)
	desk.Configure(Remote("box", server.command...))
	const form = `{"title":"Release","questions":[{"prompt":"What is it called?","type":"text"}]}`
	first, second := box.Post(form), box.Post(`{"prompt":"Which bird?","options":["Heron","Swift"]}`)
	_, link := desk.Web()
	copies := desk.Inbox(2)
	inTime := chromium(t, desk).openForm(link, copies[0].ID).shows("box: billing-api")
	server.setDown(true)
	inTime.shows("not connected").keys("Otter").keys("\r").shows("Not sent yet")
	tooLate := inTime.newTab().openForm(link, copies[1].ID).keys("\r").shows("Not sent yet")
	box.Run(0, "", "cancel", second)

	server.setDown(false)
	tooLate.shows("Your answers were not sent", "withdrawn", "Your choice", "Heron").click("Go to the inbox").shows("Read what you wrote", "connected to box")
	inTime.shows("Your answers are submitted.")
	Contains(t, box.Run(0, "", "wait", first), "Otter")
}
