package broker

import (
	"context"
	"sync"

	"github.com/parley/parley/internal/store"
)

// idleClaims holds forms between calls. Most hosts name no conversation, so
// without it a second agent that asked the same thing between two slices would
// pass for a retry.
type idleClaims struct {
	mutex   sync.Mutex
	claims  map[*store.Claim]holding
	holders sync.WaitGroup
}

type holding struct {
	conversation string // This is "" if it is not known.
	stop         context.CancelFunc
}

// hold releases a claim when linger returns. Its context ends if the claim is released sooner.
func (idle *idleClaims) hold(claim *store.Claim, conversation string, linger func(context.Context)) {
	idle.mutex.Lock()
	defer idle.mutex.Unlock()
	if idle.claims == nil {
		idle.claims = map[*store.Claim]holding{}
	}
	ctx, stop := context.WithCancel(context.Background())
	idle.claims[claim] = holding{conversation, stop}
	idle.holders.Go(func() {
		linger(ctx)
		idle.mutex.Lock()
		defer idle.mutex.Unlock()
		idle.letGo(claim)
	})
}

// release lets go of the forms that match before their time is up, except those that are held for
// another conversation than the one named.
func (idle *idleClaims) release(conversation string, match func(store.Header) bool) {
	idle.mutex.Lock()
	defer idle.mutex.Unlock()
	for claim, held := range idle.claims {
		isAnothers := conversation != "" && held.conversation != "" && held.conversation != conversation
		if match(claim.Header) && !isAnothers {
			idle.letGo(claim)
		}
	}
}

// letGo needs the mutex.
func (idle *idleClaims) letGo(claim *store.Claim) {
	if held, isHeld := idle.claims[claim]; isHeld {
		held.stop()
		claim.Release()
		delete(idle.claims, claim)
	}
}

// close lets go of every form, and returns once nothing more is done for any.
func (idle *idleClaims) close() {
	idle.release("", func(store.Header) bool { return true })
	idle.holders.Wait()
}
