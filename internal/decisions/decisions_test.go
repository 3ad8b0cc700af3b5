package decisions_test

import (
	"fmt"
	"testing"

	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

const ownerForm = `{"title":"Owner","questions":[{"id":"owner","prompt":"Who owns the billing service?"}]}`

func offered(t *testing.T, st *store.Store) string {
	request := Keep(t, st, ownerForm)
	s := request.Sheet()
	decisions.Recall(st, request, s)
	if offer := s.Page(0).Offer; offer != nil {
		return offer.Answer.Text
	}
	return ""
}

func TestTheNewestAnswerIsOfferedUntilItIsForgotten(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	first, second := Keep(t, st, ownerForm), Keep(t, st, ownerForm)
	Answer(t, st, first.ID, "Ada")
	Answer(t, st, second.ID, "Grace")
	Equal(t, offered(t, st), "Grace")
	found, more := decisions.Search(st, decisions.Query{Words: "BILLING owns", Limit: 1})
	Equal(t, fmt.Sprint(found[0].Answer.Text, more), "Grace1")
	Must(t, decisions.Forget(st, second.ID))
	Equal(t, offered(t, st), "Ada")
}

func TestAChainOfAmendmentsLeadsToItsEnd(t *testing.T) {
	t.Parallel()
	for _, remembering := range []bool{true, false} {
		st := NewStore(t)
		Must(t, st.SetRemembering(remembering))
		first := Keep(t, st, ownerForm)
		Answer(t, st, first.ID, "Ada")
		second := Amend(t, st, first.ID, "Grace")
		third := Amend(t, st, first.ID, "Linus")
		Must(t, decisions.Forget(st, second))
		id, result := decisions.Replacement(st, first.Header)
		Equal(t, id+result.Answers[0].Text, third+"Linus")

		// Forgetting the last amendment does not make the first answer current again.
		Must(t, decisions.Forget(st, third))
		id, result = decisions.Replacement(st, first.Header)
		Equal(t, id, third)
		Equal(t, result, nil)
	}
}
