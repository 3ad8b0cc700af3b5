package tests

import (
	"os"
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

// The release that introduced format 4 wrote testdata/store-v4, which has copies of the forms in
// testdata/store-v4-box, and was killed while the link between the two was down. Neither is ever edited.
const (
	queuedInV4    = "gnpr2426" // These two are ids on the box.
	draftedInV4   = "3x2wnrpy"
	overtakenInV4 = "ev6un2y3"
	deviceKeyInV4 = "GZATH7MQYHVYRJXYI7FOQMY7CU"
)

func TestAFormatFourStoreOpensWhole(t *testing.T) {
	t.Parallel()
	desk, box := NewWorld(t), NewWorld(t)
	Must(t, os.CopyFS(desk.State(), os.DirFS("testdata/store-v4")))
	Must(t, os.CopyFS(box.State(), os.DirFS("testdata/store-v4-box")))
	Contains(t, desk.Run(0, "", "show", overtakenInV4), "Withdrawn: Late", "box: billing-api", "Heron")
	Contains(t, desk.Run(0, "", "show", store.LocalID("box", queuedInV4)), "Not sent yet: Queued")
	device, err := (&store.Store{Dir: desk.State()}).Admit(deviceKeyInV4)
	Must(t, err)
	Equal(t, device.Name, "Phone")

	desk.Configure(box.AsRemote("box"))
	inbox := desk.Open("inbox").Shows("1 waiting", "connected to box", `"Late": Your answers were not sent`)
	queued := Decode[answer.Result](t, box.Run(0, "", "wait", queuedInV4)).Answers[0]
	Equal(t, queued.Text, "Otter")
	Contains(t, contentAt(t, queued.Attachments[0].Path), "PNG")
	inbox.KeepQuiet().Send(Enter).Shows("Drain the queue first.", "Half a", "Your earlier answer").KeepQuiet().Send(" name", Enter).Shows("Submitted")
	Contains(t, box.Run(0, "", "wait", draftedInV4), "Half a name")
	Equal(t, desk.Stored("damaged")+box.Stored("damaged"), "")
}
