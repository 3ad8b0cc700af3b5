package osutil

// DelayStops does nothing, because Windows has no job control.
func DelayStops() {}
