package osutil

import "time"

// Now is the clock by which parley judges how quickly a person reacted. The
// tests of the real binary move it forward, so that they never have to sleep.
var Now func() time.Time = time.Now
