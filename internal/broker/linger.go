package broker

import (
	"context"
	"time"

	"github.com/parley/parley/internal/store"
)

const (
	// betweenCalls is how long a polling caller that was given a ticket counts as waiting.
	betweenCalls = 2 * time.Minute
	// watchCheck is how often the broker looks whether a conversation that was promised a wake-up is still there.
	watchCheck = 5 * time.Second
)

// linger returns when the caller of a closed call no longer counts as waiting.
func (c *Call) linger(ctx context.Context) {
	whileThere, gone := context.WithCancel(ctx)
	defer gone()
	if c.staysAway && c.promised {
		go c.noticeClosing(whileThere, gone)
	}
	if c.staysAway {
		_, _ = c.await(whileThere) // A form that cannot be read is no longer waited for.
	}
	select {
	case <-time.After(betweenCalls):
	case <-whileThere.Done():
	}
}

// noticeClosing calls closed if the form waits and no watch does. A server outlives a conversation that the person has cleared.
func (c *Call) noticeClosing(ctx context.Context, closed func()) {
	for {
		select {
		case <-time.After(watchCheck):
		case <-ctx.Done():
			return
		}
		isAwaited := c.store.Present(store.Awaited(c.ID()))
		if c.store.HasResult(c.ID()) {
			return
		}
		if !isAwaited {
			closed()
		}
	}
}
