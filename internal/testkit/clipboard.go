package testkit

import (
	"path/filepath"
)

// WithClipboard returns a copy of the world whose clipboard holds a PNG picture, by way of a stand-in for xclip.
func (w *World) WithClipboard(picture []byte) *World {
	path := w.Write("../clipboard/picture", string(picture))
	program := w.Write("../clipboard/xclip", `#!/bin/sh
case "$*" in
*TARGETS) printf 'TARGETS\nimage/png\n' ;;
*image/png) cat '`+path+`' ;;
*) exit 1 ;;
esac
`)
	return w.With("DISPLAY=none", "PATH="+filepath.Dir(program)+":"+w.Getenv("PATH"))
}
