package osutil

import "time"

// Now is the clock by which parley judges how quickly a person reacted, and how old
// an answer is. The tests of the real binary move it forward, so that they never have to sleep.
var Now func() time.Time = time.Now

// Stamp is the time by that clock as a result states it: in UTC, and in whole seconds.
func Stamp() time.Time { return Now().UTC().Truncate(time.Second) }
