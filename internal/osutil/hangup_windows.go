package osutil

import "os"

// OnHangUp never calls gone on Windows, where only a write shows that a pipe has lost its reader.
func OnHangUp(*os.File, func()) {}
