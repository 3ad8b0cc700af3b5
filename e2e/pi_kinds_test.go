//go:build e2e

package e2e

import (
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

const branchingPlan = `{"title":"Storage","questions":[
	{"id":"db","prompt":"Which database?","options":["sqlite","postgres"]},
	{"id":"file","prompt":"Which file?","showIf":{"question":"db","is":["sqlite"]}},
	{"id":"disk","type":"number","prompt":"How much disk?","unit":"GB","showIf":{"question":"db","is":["postgres"]}},
	{"id":"day","type":"date","prompt":"By when?","showIf":{"question":"disk"}},
	{"id":"order","type":"rank","prompt":"In what order?","options":["auth","billing","search"]}]}`

func TestPiAsksFollowUpsRanksNumbersAndDates(t *testing.T) {
	t.Parallel()
	inEachPi(t, []call{ask(branchingPlan)}, func(t *testing.T, h *piHost) {
		screen := opened(h.interactive("go"), "Which database?")
		screen.Press("Down", "Enter", "1,5").Shows("2. How much disk?", "Read as 1.5 GB")
		screen.Press("Enter", "03/04/2027", "Enter").Shows("3. By when?", "! That could mean 3 April 2027 or 4 March 2027")
		screen.Press("C-u", "4 March 2027", "Enter").Shows("4. In what order?", "No answer until")
		screen.Press("Space", "Down", "Down").Shows("↕ 3. auth")
		screen.Press("Enter", "Up", "1", "Enter").Shows("[ Submit ]").Press("Enter")

		screen.Shows("Submitted: Storage", "2. How much disk?", "> 1.5 GB", "> Thursday, 4 March 2027", "4. In what order?", "> 1. search", "Reply 2")
		Lacks(t, screen.Text(), "Which file?")
		Contains(t, toolResults(h.model.request(2)), "Number: 1.5 GB", "Date: 2027-03-04", "Rank 1: search", "Rank 3: auth")
		screen.Do("resize-window", "-x", "100", "-y", "60")
		screen.Press("C-o").Shows("Not asked: Which file?", "4. Q4")
	})
}
