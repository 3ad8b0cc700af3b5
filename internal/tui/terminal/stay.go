package terminal

import (
	"context"
	"time"
)

// LongestStay is how long parley keeps the keyboard for someone who is typing, once it has been told to end.
const LongestStay = 10 * time.Second

const closingNotice = "This form is about to close, and waits for you to stop typing."

// stay puts off the end of a run while the person is typing. Without that, the
// rest of their sentence would go to a shell.
type stay struct {
	ctx     context.Context
	leaveBy time.Time // This is zero until the context has ended.
}

// check reports whether the run is over. If it is not, again is closed when it may be.
func (s *stay) check(model Model) (over bool, again <-chan struct{}) {
	if s.ctx.Err() == nil {
		return false, s.ctx.Done()
	}
	if s.leaveBy.IsZero() {
		s.leaveBy = time.Now().Add(LongestStay)
	}
	left := min(model.TypingOn(), time.Until(s.leaveBy))
	if left <= 0 {
		return true, nil
	}
	model.Notify(closingNotice)
	due := make(chan struct{})
	time.AfterFunc(left, func() { close(due) })
	return false, due
}
