package graphics

import (
	"math/rand/v2"
	"slices"
)

// spareEncodings is how many encodings are kept of pictures that are not on the screen.
const spareEncodings = 12

// encoder runs one job at a time in the background, and keeps the latest outcomes.
type encoder struct {
	kept    []*encoded   // The one that was used last is at the end.
	running chan encoded // This is nil while no job runs.
}

// find returns a job's outcome. If there is none yet, it returns nil, and done is called when it is worth trying again.
func (e *encoder) find(wanted job, done func()) *encoded {
	select {
	case outcome := <-e.running:
		e.kept = append(e.kept, &outcome)
		e.running = nil
	default:
	}
	if at := slices.IndexFunc(e.kept, func(kept *encoded) bool { return kept.job == wanted }); at >= 0 {
		found := e.kept[at]
		e.kept = append(slices.Delete(e.kept, at, at+1), found)
		return found
	}
	if e.running == nil {
		running := make(chan encoded, 1)
		e.running = running
		go func() {
			// A random number is unlikely to be that of another program's picture.
			running <- wanted.encode(1 + rand.IntN(1<<30))
			done()
		}()
	}
	return nil
}

// trim forgets the oldest outcomes, but none of the latest inUse.
func (e *encoder) trim(inUse int) {
	excess := max(0, len(e.kept)-inUse-spareEncodings)
	e.kept = slices.Delete(e.kept, 0, excess)
}
