package osutil

import "sync"

// running is shared by all work that must not be stopped halfway. Whoever stops the process takes it alone.
var running sync.RWMutex

// KeepRunning puts off any stop by [Stop] or [DelayStops] until done is called. Calls must not be nested.
func KeepRunning() (done func()) {
	running.RLock()
	return running.RUnlock
}

// Stop runs stop, which stops this process and returns when it continues, once no work minds that.
func Stop(stop func()) {
	running.Lock()
	defer running.Unlock()
	stop()
}
