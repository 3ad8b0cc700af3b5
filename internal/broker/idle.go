package broker

import (
	"sync"
	"time"

	"github.com/parley/parley/internal/store"
)

// idleClaims holds forms between calls. Most hosts name no conversation, so
// without it a second agent that asked the same thing between two slices would
// pass for a retry.
type idleClaims struct {
	mutex  sync.Mutex
	claims map[*store.Claim]*time.Timer
}

// hold releases a claim after a span of time.
func (idle *idleClaims) hold(claim *store.Claim, span time.Duration) {
	if span == 0 {
		claim.Release()
		return
	}
	idle.mutex.Lock()
	defer idle.mutex.Unlock()
	if idle.claims == nil {
		idle.claims = map[*store.Claim]*time.Timer{}
	}
	idle.claims[claim] = time.AfterFunc(span, func() {
		idle.mutex.Lock()
		defer idle.mutex.Unlock()
		claim.Release()
		delete(idle.claims, claim)
	})
}

// release lets go of the forms that match, before their time is up.
func (idle *idleClaims) release(match func(store.Header) bool) {
	idle.mutex.Lock()
	defer idle.mutex.Unlock()
	for claim, timer := range idle.claims {
		if match(claim.Header) {
			timer.Stop()
			claim.Release()
			delete(idle.claims, claim)
		}
	}
}
