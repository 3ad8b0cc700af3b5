package live

import (
	"errors"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/store"
)

// Attended is a form that its own caller shows, and so works without a store.
type Attended struct {
	*Form
	Wake  chan struct{}
	claim *store.Claim
}

// Attend stores a request if it can, and opens it. place names the caller's screen.
func Attend(st *store.Store, request store.Request, fresh bool, place string) *Attended {
	a := &Attended{Wake: make(chan struct{}, 1)}
	var err error
	if st != nil {
		if a.claim, err = st.Ask(request, store.AskOptions{Fresh: fresh, Attended: true}); err != nil {
			st = nil
		} else {
			request = a.claim.Request
			st.MarkSeen(request.ID, place)
		}
	}
	if a.Form = Open(st, request, a.Wake); err != nil {
		a.Notify("No draft will be saved: " + err.Error())
	}
	if st != nil {
		if result, err := st.Result(request.ID); err == nil && result.Status != answer.Pending {
			a.mutex.Lock()
			defer a.mutex.Unlock()
			a.ended = &result
		}
	}
	return a
}

// Finish returns the result that stands, and anything the person should be told about it.
func (a *Attended) Finish(result answer.Result) (standing answer.Result, remark string) {
	standing, err := a.Form.Finish(result)
	if errors.Is(err, store.ErrEnded) {
		return standing, a.Farewell(standing)
	}
	if err != nil {
		a.store.Withdraw(a.Request.Header)
		return result, "The result was not saved: " + err.Error()
	}
	return standing, ""
}

// Claim is the caller's hold on the form, or nil without a store.
func (a *Attended) Claim() *store.Claim { return a.claim }
