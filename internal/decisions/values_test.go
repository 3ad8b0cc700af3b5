package decisions_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

const launchForm = `{"title":"Launch","questions":[
	{"id":"goals","type":"rank","prompt":"Which goals matter most?","options":["Speed","Cost","Safety"]},
	{"id":"memory","type":"number","prompt":"How much memory?","unit":"MB"},
	{"id":"day","type":"date","prompt":"When do we launch?"}]}`

func order(q int, rows ...int) sheet.Action {
	return sheet.Action{Op: sheet.Set, At: sheet.Position{Page: q}, Rows: rows}
}

func decideLaunch(t *testing.T, st *store.Store) string {
	return decide(t, st, launchForm, order(0, 2, 0, 1), say(1, "73 519 MB"), say(2, "4 March 2027"))
}

func TestValuesAreListedFoundAndReplaced(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	first := decideLaunch(t, st)
	Contains(t, told(st, "safety"), "Rank 1: Safety (value: Safety)\n   Rank 2: Speed")
	Contains(t, told(st, "73519 mb"), "Number: 73519 MB")
	Contains(t, told(st, "2027-03-04")+told(st, "march 2027"), "Date: 2027-03-04\nEarlier answers")

	decide(t, st, launchForm, order(0, 1, 0, 2), say(1, "512"), say(2, "2027-05-06"))
	Contains(t, told(st, ""), "Rank 1: Cost", "Number: 512 MB", "Date: 2027-05-06")
	Lacks(t, told(st, ""), "Rank 1: Safety", "73519", "2027-03-04")

	// An amendment is the latest word only on what it changes.
	amend(t, st, first, order(0, 0, 1, 2), say(2, "2027-07-08"))
	Contains(t, told(st, ""), "Rank 1: Speed", "Number: 512 MB", "Date: 2027-07-08")
	Lacks(t, told(st, ""), "Rank 1: Cost", "73519", "2027-05-06")
}

func TestValuesAreOfferedOnlyWhereTheyFit(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	decideLaunch(t, st)
	reordered := strings.Replace(launchForm, `"Speed","Cost","Safety"`, `"Cost","Safety","Speed"`, 1)
	taken := recalled(t, st, reordered, sheet.Action{Op: sheet.TakeOffer})
	Equal(t, sheet.Joined(taken.Review(0)), "1. Safety\n2. Speed\n3. Cost")
	Equal(t, offerOn(taken, 1), "73519 MB")
	Contains(t, offerOn(taken, 2), "4 March 2027")
	for _, other := range []string{`"unit":"GB"`, `"unit":"Mb"`, `"min":0`, `"unit":"MB","max":1000`} {
		Equal(t, offerOn(recalled(t, st, strings.Replace(launchForm, `"unit":"MB"`, other, 1)), 1), "")
	}

	const regions = `{"type":"checkbox","prompt":"Which regions?","options":["EU","US","Asia"]%s}`
	decide(t, st, fmt.Sprintf(regions, ""), tick(0, 0), tick(0, 1))
	Equal(t, offerOn(recalled(t, st, fmt.Sprintf(regions, `,"max":2`)), 0), "EU\nUS")
	Equal(t, offerOn(recalled(t, st, fmt.Sprintf(regions, `,"max":1`)), 0), "")
}

func TestALongRankKeepsItsOrderInAReply(t *testing.T) {
	t.Parallel()
	for count, want := range map[int]string{300: `"Part 2", "Part 1" (value: left out)`, 3000: "Options ranked: 3000."} {
		var options []string
		var backwards []int
		for i := range count {
			options = append(options, fmt.Sprintf(`"Part %d"`, i+1))
			backwards = append(backwards, count-1-i)
		}
		st := NewStore(t)
		decide(t, st, `{"type":"rank","prompt":"In what order?","options":[`+strings.Join(options, ",")+`]}`, order(0, backwards...))
		Contains(t, bounded(t, st, ""), fmt.Sprintf(`Ranked, first to last: "Part %d", "Part %d"`, count, count-1), want)
	}
}

func TestAValueIsForgottenInEverySpelling(t *testing.T) {
	t.Parallel()
	tomorrow := time.Now().AddDate(0, 0, 1).Format(time.DateOnly)
	noteOnCost := sheet.Action{Op: sheet.Write, Slot: sheet.Slot{Kind: sheet.OptionNote, Option: 1}, Text: "budget freeze"}
	for _, whole := range []bool{true, false} {
		for _, hasRoundsDraft := range []bool{true, false} {
			st := NewStore(t)
			first := Keep(t, st, launchForm)
			drafted := enter(t, st, first, order(0, 2, 0, 1), noteOnCost, say(1, "73 519"), say(2, "tomorrow"))
			finish(t, st, first, drafted.Cancelled(answer.ViaTerminal))
			changed := Parse(t, strings.Replace(launchForm, `"unit":"MB"`, `"unit":"MB","min":1`, 1))
			claim, err := st.Ask(store.NewRequest(store.Body{Form: changed}, first.Origin), store.AskOptions{})
			Must(t, err)
			claim.Release()
			carried := st.Sheet(claim.Request)
			result := Submitted(t, carried)
			Contains(t, result.Text(), "Rank 1: Safety", "Number: 73519 MB", "Date: "+tomorrow)
			if hasRoundsDraft {
				result = carried.Cancelled(answer.ViaTerminal)
			}
			id := finish(t, st, claim.Request, result)
			Contains(t, stored(t, st), "73 519", "tomorrow", "budget freeze")

			if whole {
				Must(t, decisions.Forget(st, id))
			} else {
				for _, number := range []string{"1", "2", "3"} {
					Must(t, decisions.ForgetAnswer(st, id, number))
				}
				Lacks(t, stored(t, st), `"ranked"`, `"picked"`)
			}
			Lacks(t, stored(t, st), "73 519", `:73519`, " 73519", "tomorrow", tomorrow, "budget freeze")
		}
	}
}
