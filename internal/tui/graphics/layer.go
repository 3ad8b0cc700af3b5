package graphics

import (
	"image"
	"slices"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/parley/parley/internal/tui/screen"
)

const (
	// smallBytes is how much is sent with the very frame that needs it.
	smallBytes = 48_000
	// restTime is how long the pictures must have stayed in place before more is sent. So a
	// key that is held down scrolls half blocks, and does not queue up large pictures.
	restTime = 80 * time.Millisecond
)

// Layer keeps track of the sharp pictures on a screen. Its methods belong to one goroutine.
type Layer struct {
	Support

	encoder encoder
	drawn   []drawn

	wanted  []screen.Placement // These are of the last frame.
	movedAt time.Time          // This is when they last changed.
	rest    *time.Timer
	ready   chan struct{}
}

// drawn is a placement that is on the screen.
type drawn struct {
	screen.Placement
	*encoded
}

// Changes are what a painter has to do about the pictures of one frame.
type Changes struct {
	Output []byte            // Output goes before the rows, because some terminals blank the cell beside a new picture.
	Wiped  bool              // With Wiped, Output erases every row.
	Holes  []image.Rectangle // These cells hold sharp pictures, so the rows must not touch them.
}

// Ready announces that the same frame would now be drawn more sharply.
func (l *Layer) Ready() <-chan struct{} { return l.ready }

func (l *Layer) announce() {
	select {
	case l.ready <- struct{}{}:
	default:
	}
}

// Mistake says what is wrong with PARLEY_PICTURES, once, and only when a picture has been shown.
func (l *Layer) Mistake() string {
	if len(l.wanted) == 0 {
		return ""
	}
	mistake := l.mistake
	l.mistake = ""
	return mistake
}

// Showing reports whether a sharp picture is on the screen.
func (l *Layer) Showing() bool { return len(l.drawn) > 0 }

// Wipe returns what erases the whole screen, with its pictures.
func (l *Layer) Wipe() []byte {
	out := l.removals(nil)
	l.drawn = nil
	return append(out, ansi.EraseEntireScreen...)
}

// Update takes the placements of the next frame, on a screen of some rows. It never waits: a picture
// that is not ready gets no hole. systemCell gives the pixels of a cell, or zero if they are not known.
func (l *Layer) Update(placements []screen.Placement, rows int, systemCell func() image.Point) Changes {
	if !slices.Equal(placements, l.wanted) {
		l.wanted = placements
		l.movedAt = time.Now()
	}
	var changes Changes
	var ready []drawn
	if len(placements) > 0 {
		changes.Output = []byte(l.query())
		ready = l.encodedOf(placements, rows, systemCell())
	}
	if l.needsWipe(ready) {
		changes.Output = append(changes.Output, l.Wipe()...)
		changes.Wiped = true
	}
	next, additions := l.additions(ready)
	changes.Output = slices.Concat(changes.Output, l.removals(next), additions)
	l.drawn = next
	for _, d := range next {
		changes.Holes = append(changes.Holes, cellsOf(d.Placement))
	}
	return changes
}

// encodedOf returns the placements that can be drawn sharply now, and sets about encoding the others.
func (l *Layer) encodedOf(placements []screen.Placement, rows int, systemCell image.Point) (ready []drawn) {
	to, sharp := l.target(systemCell)
	if !sharp {
		return nil
	}
	if l.ready == nil {
		l.ready = make(chan struct{}, 1)
	}
	for _, placement := range placements {
		// Only kitty can draw on the last row without scrolling the screen.
		if to.protocol != kitty && cellsOf(placement).Max.Y >= rows {
			continue
		}
		outcome := l.encoder.find(jobFor(placement, to), l.announce)
		if outcome != nil && outcome.sequence != "" {
			ready = append(ready, drawn{placement, outcome})
		}
	}
	l.encoder.trim(len(placements))
	return ready
}

// needsWipe reports whether a picture has to go that only erasing the whole screen is sure to remove.
// In Konsole, for one, it outlives the text in its cells.
func (l *Layer) needsWipe(staying []drawn) bool {
	if l.protocol == kitty || l.isXterm() {
		return false
	}
	return slices.ContainsFunc(l.drawn, func(d drawn) bool { return !slices.Contains(staying, d) })
}

// additions draws those placements that are new, as far as one frame may carry them. It returns all that are then on the screen.
func (l *Layer) additions(ready []drawn) (next []drawn, out []byte) {
	for _, d := range ready {
		isSent := l.protocol == kitty && (holds(l.drawn, d.encoded) || holds(next, d.encoded))
		switch {
		case slices.Contains(l.drawn, d):
			next = append(next, d)
		case isSent || l.maySend(len(out), len(d.sequence)):
			next = append(next, d)
			out = d.appendTo(out, isSent)
		}
	}
	return next, out
}

// maySend reports whether a frame that already carries some bytes can take a picture.
// If it cannot, Ready announces when to try again.
func (l *Layer) maySend(carried, size int) bool {
	wait := restTime - time.Since(l.movedAt)
	if carried+size <= smallBytes || wait <= 0 && carried <= smallBytes {
		return true
	}
	if l.rest != nil {
		l.rest.Stop()
	}
	l.rest = time.AfterFunc(wait, l.announce)
	return false
}

// removals takes kitty's pictures off the screen, except those that stay. The other
// protocols put a picture into its cells, so it goes when they are erased.
func (l *Layer) removals(staying []drawn) (out []byte) {
	for _, d := range l.drawn {
		switch {
		case d.job.protocol != kitty, slices.Contains(staying, d):
		case holds(staying, d.encoded):
			out = append(out, kittyUnplace(d)...)
		default:
			out = append(out, kittyDelete(d.id)...)
		}
	}
	return out
}

// appendTo erases the placement's cells and draws it. With isSent the terminal already has the pixels.
func (d drawn) appendTo(out []byte, isSent bool) []byte {
	for row := range d.Part.Dy() {
		out = append(out, ansi.CursorPosition(d.At.X+1, d.At.Y+row+1)...)
		out = append(out, ansi.EraseCharacter(d.Part.Dx())...)
	}
	out = append(out, ansi.CursorPosition(d.At.X+1, d.At.Y+1)...)
	if !isSent {
		out = append(out, d.sequence...)
	}
	if d.job.protocol == kitty {
		out = append(out, kittyPlace(d)...)
	}
	return out
}

func holds(all []drawn, outcome *encoded) bool {
	return slices.ContainsFunc(all, func(d drawn) bool { return d.encoded == outcome })
}

// cellsOf is where a placement is on the screen.
func cellsOf(placement screen.Placement) image.Rectangle {
	corner := image.Point(placement.At)
	return image.Rectangle{Min: corner, Max: corner.Add(placement.Part.Size())}
}
