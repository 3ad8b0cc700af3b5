//go:build unix

package tests

import (
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

func TestAReplyTypedBehindARefusedFileSendsNothing(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Write("fault.log", "the cart is empty")
	screen := w.Open("ask", w.Write("form.json", `{"prompt":"Approve?","options":["Yes","No"]}`), "--ui", "plain").Shows("Approve?")
	screen.Send("/attach fualt.log\r1\r").Shows("is not taken as replies", "Not attached")
	screen.Send("/attach fault.log\r2\r")
	result := screen.Result(0)
	Contains(t, result.Text(), "Selected: No", "Attachment: fault.log")
	Equal(t, contentAt(t, result.Answers[0].Attachments[0].Path), "the cart is empty")
}

func TestARefusedFormLeavesNoCopy(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	w.Write("plan.md", "the whole plan")
	w.Run(2, `{"prompt":"Approve?","files":["plan.md","gone.md"]}`, "ask", "--ui", "inbox", "--wait", "0")
	Lacks(t, w.Stored(), "the whole plan")
}
