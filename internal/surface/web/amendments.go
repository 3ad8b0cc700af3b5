package web

import (
	"net/http"
	"sync"
	"time"

	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/surface/history"
)

// reloadTime is how long a page has to come back, since a browser does not say whether it is leaving or reloading.
const reloadTime = 15 * time.Second

// amendments follows those that were started from the page, so that one in which nothing was entered does not stay.
type amendments struct {
	mutex sync.Mutex
	left  map[string]time.Time // The time is zero unless the page has left the amendment untouched.
}

func (a *amendments) add(id string) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.left == nil {
		a.left = map[string]time.Time{}
	}
	a.left[id] = time.Time{}
}

// visit notes that a page shows a form.
func (a *amendments) visit(id string) { a.note(id, time.Time{}) }

// note ignores a form that is not one of these amendments.
func (a *amendments) note(id string, left time.Time) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if _, known := a.left[id]; known {
		a.left[id] = left
	}
}

func (a *amendments) isAbandoned(id string) bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return !a.left[id].IsZero()
}

// dropLeft deletes those that no page has come back to for a while. The store looks again at whether they are untouched.
func (a *amendments) dropLeft(st *store.Store, after time.Duration) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	for id, left := range a.left {
		if !left.IsZero() && time.Since(left) >= after {
			_, err := st.DropUntouched(id)
			st.Report(err)
			delete(a.left, id)
		}
	}
}

func (s *server) amend(_ *http.Request, form *history.Form) (any, error) {
	type opened struct {
		deed
		ID string `json:"id,omitempty"`
	}
	if !form.Submitted {
		return opened{deed: deed{Said: history.NotAmendable}}, nil
	}
	claim, err := history.Amend(s.store, form.ID)
	if err != nil {
		return nil, err
	}
	claim.Release()
	s.amendments.add(claim.ID)
	return opened{deed{Done: true}, claim.ID}, nil
}

func (s *server) leaveAmendment(w http.ResponseWriter, r *http.Request) {
	request, err := s.store.Request(r.PathValue("id"))
	if err == nil && s.store.IsUntouched(request) {
		s.amendments.note(request.ID, time.Now())
		time.AfterFunc(reloadTime, func() { s.amendments.dropLeft(s.store, reloadTime) })
	}
	reply(w, nil, err)
}
