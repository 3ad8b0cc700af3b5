package live

import (
	"time"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
)

// looseRest is how long a sentence must stand unchanged before it is kept. Kept text is
// never erased, so keeping it at each key would keep every slip that was corrected.
const looseRest = 1500 * time.Millisecond

// KeepLoose keeps a sentence that was typed outside a field. It does not wait for the disk.
func (f *Form) KeepLoose(text string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.addLoose(text)
}

// FollowLoose is KeepLoose for a sentence that is still being typed, and takes "" when there is
// none. Each call replaces the last. The sentence is kept after a rest, or when the form closes.
func (f *Form) FollowLoose(text string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if text == f.growing {
		return
	}
	f.growing = text
	if f.resting != nil {
		f.resting.Stop()
	}
	f.resting = time.AfterFunc(looseRest, f.keepGrowing)
}

// keepGrowing keeps the sentence that is being typed, as it stands.
func (f *Form) keepGrowing() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.addLoose(f.growing)
	f.growing = ""
}

// addLoose needs the mutex.
func (f *Form) addLoose(text string) {
	if text != "" {
		f.loose = append(f.loose, sheet.Writing{Slot: sheet.Slot{Kind: sheet.Loose}, Text: text})
		store.Signal(f.dirty)
	}
}
