package wizard

import (
	"errors"
	"image"
	"maps"
	"slices"
	"time"

	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/files/picture"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/tui/screen"
)

// This file loads the files that are on screen or near it, and lets go of the others.

const (
	// sharpPixels is the longest side of a decoded picture.
	sharpPixels = 1600
	// A tall picture gets about as many pixels, in another shape.
	tallWidth  = 512
	tallHeight = 6000
	// maxShelved is how many files stay loaded, unless more than that are in view.
	maxShelved = 8
)

// cut is a file at one size. A text has no rows, since it takes as many as it needs.
type cut struct {
	id, name      string
	columns, rows int
	isTall        bool
}

func (c cut) isPicture() bool { return c.rows > 0 }

// loaded is a file that is ready to draw, or else why it cannot be.
type loaded struct {
	rows    []screen.Line
	figures []markdown.Figure // These follow the rows of a Markdown file.
	pixels  *image.RGBA
	text    string
	err     error
}

// shelf holds what has been loaded.
type shelf struct {
	ready   map[cut]loaded
	arrived []cut       // These are the keys of ready, the oldest first.
	heights map[cut]int // A text keeps its height when it is let go, so that nothing below it moves.
	wanted  []cut       // These are for the last frame, the most urgent first.
	// One picture is decoded at a time, which bounds the memory. A text does not wait for it.
	decoding, rendering bool
}

func (w *Wizard) loadingJobs() []Job {
	var jobs []Job
	for _, c := range w.shelf.wanted {
		busy := &w.shelf.rendering
		if c.isPicture() {
			busy = &w.shelf.decoding
		}
		if _, isReady := w.shelf.ready[c]; !isReady && !*busy {
			*busy = true
			jobs = append(jobs, w.loadingJob(c, busy))
		}
	}
	return jobs
}

func (w *Wizard) loadingJob(c cut, busy *bool) Job {
	folder := w.opts.Desk.Files
	glyphs := w.glyphs
	pixels := w.shelf.find(c.id).pixels
	return func() Outcome {
		var got loaded
		if c.isPicture() {
			got = loadPicture(folder, c, pixels)
		} else {
			got = loadText(folder, c, glyphs)
		}
		return Outcome{func(time.Time) {
			*busy = false
			w.forgetRowsOf(append(w.shelf.put(c, got), c))
		}}
	}
}

// loadPicture is given the pixels if the picture is already loaded at another size.
func loadPicture(folder files.Folder, c cut, pixels *image.RGBA) loaded {
	if pixels == nil {
		data, err := folder.Read(c.id)
		bound := image.Pt(sharpPixels, sharpPixels)
		if c.isTall {
			bound = image.Pt(tallWidth, tallHeight)
		}
		if err == nil {
			pixels, err = picture.Decode(data, bound.X, bound.Y)
		}
		if err != nil {
			return loaded{err: err}
		}
	}
	return loaded{rows: screen.NewPicture(pixels, c.columns, c.rows).Lines(), pixels: pixels}
}

func loadText(folder files.Folder, c cut, glyphs *screen.Glyphs) loaded {
	text, err := folder.Text(c.id)
	if err != nil {
		return loaded{err: err}
	}
	rows, figures := markdown.IllustratedFile(c.name, text, c.columns, glyphs)
	return loaded{rows: rows, figures: figures, text: text}
}

// find returns a file at any size. It is the zero value if the file is not loaded.
func (s *shelf) find(id string) loaded {
	for c, got := range s.ready {
		if c.id == id {
			return got
		}
	}
	return loaded{}
}

// put returns what it has let go to make room.
func (s *shelf) put(c cut, got loaded) (dropped []cut) {
	if s.ready == nil {
		s.ready = map[cut]loaded{}
		s.heights = map[cut]int{}
	}
	s.ready[c] = got
	s.heights[c] = len(got.rows)
	s.arrived = slices.DeleteFunc(append(s.arrived, c), func(old cut) bool {
		// A text with images stays, since its height alone would not keep their places.
		goes := len(s.ready) > maxShelved && s.ready[old].figures == nil && !slices.Contains(s.wanted, old)
		if goes {
			delete(s.ready, old)
			dropped = append(dropped, old)
		}
		return goes
	})
	return dropped
}

// forgetRowsOf has whatever shows some files drawn anew.
func (w *Wizard) forgetRowsOf(changed []cut) {
	hasChanged := func(s spot) bool { return slices.Contains(changed, s.cut) }
	maps.DeleteFunc(w.memo, func(key memoKey, _ []screen.Line) bool { return slices.ContainsFunc(w.spots[key], hasChanged) })
}

// trouble is why a file could not be loaded, as a sentence.
func (l loaded) trouble() string {
	switch {
	case errors.Is(l.err, files.ErrGone):
		return "The copy of this file is no longer kept. Look at the file itself, which may have changed."
	case errors.Is(l.err, picture.ErrUndecodable):
		return "This picture cannot be drawn in a terminal."
	}
	return "This file could not be read: " + l.err.Error() + "."
}
