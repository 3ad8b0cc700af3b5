package history

import (
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/store"
)

// The sentences of both inboxes about an amendment.
const (
	NotAmendable = "Only a form that was submitted can be amended."
	NotAmended   = "Nothing was changed, so the answers stand."
)

// Amend opens an amendment of a form's latest answers, or goes back to one that was left for later.
// The caller passes the claim to [Leave] once the person is done with it.
func Amend(st *store.Store, id string) (*store.Claim, error) {
	request, err := decisions.Amendment(st, id)
	if err != nil {
		return nil, err
	}
	for _, waiting := range st.Waiting() {
		if waiting.Announce && waiting.Amends == request.Amends {
			return st.Claim(waiting.ID)
		}
	}
	claim, err := st.Ask(request, store.AskOptions{Attended: true})
	if err != nil || !st.HasResult(claim.ID) {
		return claim, err
	}
	// The store took this for a retry of an amendment that was just sent back.
	claim.Release()
	return st.Ask(request, store.AskOptions{Fresh: true})
}

// Leave lets go of an amendment, and deletes it if nothing was entered. It reports whether it did.
func Leave(st *store.Store, claim *store.Claim) (dropped bool) {
	claim.Release()
	dropped, err := st.DropUntouched(claim.ID)
	st.Report(err)
	return dropped
}
