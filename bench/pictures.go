package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/parley/parley/internal/osutil"

	. "github.com/parley/parley/internal/testkit"
)

// noise is how far two medians of the same program can lie apart in one run.
const noise = 1.05

func pictures(w *World) {
	plain := formOf(choice(labels(8)))
	paths := screenshots(w, 4)
	var options []map[string]any
	for index, label := range labels(8) {
		options = append(options, map[string]any{"label": label})
		if index < len(paths) {
			options[index]["file"] = paths[index]
		}
	}
	withThem := parley(NewWorld(w.T), "with them", formOf(map[string]any{"prompt": "Which?", "options": options}))
	withNone := parley(NewWorld(w.T), "with none", plain)
	m := inTurns(41, withThem.firstFrame(firstList), withNone.firstFrame(firstList), copying(w, paths))
	ratio := m.of["with them"] / (m.of["with none"] + m.of["the copy"])
	report("first frame, four 4K screenshots", m.text, fmt.Sprintf("at most %g x with none plus the copy", noise), ratio <= noise, fmt.Sprintf(": %.2f x", ratio))

	m = inTurns(21, withThem.firstKey(), withNone.firstKey())
	report("a key while they are decoded", m.text, "under 5 ms", m.of["with them"] < 5, "")
}

// screenshots writes 4K pictures that are covered in marks of the size of letters, and so compress as a screen of text does.
func screenshots(w *World, count int) []string {
	const glyphWidth, glyphHeight = 16, 32
	random := rand.New(rand.NewPCG(1, 2))
	glyphs := image.NewGray(image.Rect(0, 0, 64*glyphWidth, glyphHeight))
	for index := range glyphs.Pix {
		glyphs.Pix[index] = uint8(255 - 120*max(0, random.IntN(8)-5))
	}
	var paths []string
	for number := range count {
		screen := image.NewRGBA(image.Rect(0, 0, 3840, 2160))
		draw.Draw(screen, screen.Rect, image.NewUniform(color.White), image.Point{}, draw.Src)
		for y := 0; y < 2160; y += 2 * glyphHeight {
			for x := range random.IntN(3840 / glyphWidth) {
				cell := image.Rect(x*glyphWidth, y, (x+1)*glyphWidth, y+glyphHeight)
				draw.Draw(screen, cell, glyphs, image.Pt(random.IntN(64)*glyphWidth, 0), draw.Src)
			}
		}
		var encoded bytes.Buffer
		Must(w.T, png.Encode(&encoded, screen))
		paths = append(paths, w.Write(fmt.Sprintf("screen-%d.png", number), encoded.String()))
	}
	return paths
}

// copying reads some files and writes them to the disk, and does nothing else with them.
func copying(w *World, paths []string) trial {
	return trial{"the copy", func() time.Duration {
		start := time.Now()
		folder, err := os.MkdirTemp(w.Project, "copies")
		Must(w.T, err)
		for _, path := range paths {
			data, err := os.ReadFile(path)
			Must(w.T, err)
			Must(w.T, osutil.WriteAtomically(filepath.Join(folder, filepath.Base(path)), data, 0o600))
		}
		return time.Since(start)
	}}
}

// firstKey times a key that comes just after the first frame.
func (p picker) firstKey() trial {
	return trial{p.name, func() time.Duration {
		s := p.ready(firstList)
		pause()
		took := s.Time(Down, focused(2))
		s.Send(CtrlC)
		Until(s.T, s.Exited, s.Text)
		return took
	}}
}
