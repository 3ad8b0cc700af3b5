package live

import (
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/parley/parley/internal/osutil"
)

// One command may ask straight after another, and then gets the second press of a doubled Enter.
// So one empty marker says by its name on which terminal a form closed last, and by its time when.

func (f *Form) closeMarker(terminal int) string {
	return f.store.Path("locks", "closed", strconv.Itoa(terminal))
}

// NoteCloseOn records that the form has just closed on a terminal. If that fails, the next form only goes without its guard.
func (f *Form) NoteCloseOn(terminal int) {
	if f.store == nil {
		return
	}
	marker := f.closeMarker(terminal)
	_ = osutil.RemoveAll(filepath.Dir(marker))
	_ = os.Mkdir(filepath.Dir(marker), 0o700)
	_ = osutil.WriteFile(marker, nil, 0o600)
	_ = os.Chtimes(marker, time.Time{}, osutil.Now())
}

// LastCloseOn is when the previous form closed, if that was on this terminal. Otherwise it is the zero time.
func (f *Form) LastCloseOn(terminal int) time.Time {
	if f.store == nil {
		return time.Time{}
	}
	marker, err := os.Stat(f.closeMarker(terminal))
	if err != nil {
		return time.Time{}
	}
	return marker.ModTime()
}
