//go:build wine

package osutil

import _ "unsafe" // This allows the linkname below.

// Wine 8 lacks the call by which Go empties a folder, and refuses it with a status that Go does not expect.
// So scripts/wine builds with the tag "wine", which makes Go delete as it does on an older Windows.

//go:linkname deletesTheOlderWay internal/syscall/windows.TestDeleteatFallback
var deletesTheOlderWay bool

func init() { deletesTheOlderWay = true }
