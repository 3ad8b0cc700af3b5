package wizard

import (
	"errors"
	"slices"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/tui/screen"
)

// This file draws files among a pane's text. A file has its rows before it is loaded, so that nothing jumps.

const (
	// bytesPerRow guesses the height of a text file that has not been read yet.
	bytesPerRow = 50
	// smallPictureRows is the least that a picture shrinks to so as to be seen without scrolling.
	smallPictureRows = 6
	// minPictureRows is the least that it gets on any screen.
	minPictureRows = 4
	// labelAndGapRows stand above each file.
	labelAndGapRows = 2
	// A tall picture that would get fewer than narrowColumns scrolls instead, within tallColumns and tallRows.
	narrowColumns = 16
	tallColumns   = 48
	tallRows      = 360
)

// spot is where a file stands in a pane's rows, its label included.
type spot struct {
	file          sheet.File
	cut           cut // This is the zero value for a file that is only named.
	start, end    int
	caption       string
	furtherBlocks int // These follow a Markdown file's first block, and hold its images and the rest of its text.
}

// document is blocks of rows, of which some are files.
type document struct {
	blocks [][]screen.Line
	files  map[int]spot // The key is the block.
}

func (d *document) add(blocks ...[]screen.Line) { d.blocks = append(d.blocks, blocks...) }

// place adds an empty block for a file, which setFiles fills once the room for it is known.
func (d *document) place(s spot) {
	if d.files == nil {
		d.files = map[int]spot{}
	}
	d.files[len(d.blocks)] = s
	d.add(nil)
}

// setFiles draws a document's files, in a pane that has a number of rows without scrolling.
func (w *Wizard) setFiles(d *document, width, room int) {
	if d.files == nil {
		return
	}
	textRows := len(paragraphs(w.roomy(), d.blocks...))
	free := room - textRows
	if textRows == 0 {
		free++ // No gap stands above the first file.
	}
	maxRows := free/len(d.files) - labelAndGapRows
	if maxRows < smallPictureRows {
		// The pane scrolls anyway, so each picture may fill it.
		maxRows = max(room-labelAndGapRows, minPictureRows)
	}
	for block, s := range d.files {
		s.cut = w.cutOf(s.file, width, maxRows)
		d.files[block] = s
		d.blocks[block] = slices.Concat(captionRows(s.caption, width), w.fileLabel(s.file, width), w.fileBody(s, width))
	}
}

// join returns a document's rows, and notes under a key where its files stand.
func (w *Wizard) join(d *document, key memoKey, spaced bool) []screen.Line {
	delete(w.spots, key)
	var rows []screen.Line
	ends := make([]int, len(d.blocks))
	for index, block := range d.blocks {
		rows = appendParagraph(rows, block, spaced)
		ends[index] = len(rows)
	}
	for index, block := range d.blocks {
		if s, isFile := d.files[index]; isFile {
			s.start = ends[index] - len(block)
			s.end = ends[index+s.furtherBlocks]
			w.spots[key] = append(w.spots[key], s)
		}
	}
	return rows
}

func (w *Wizard) cutOf(file sheet.File, width, maxRows int) cut {
	width = max(width, 1)
	switch {
	case file.HasPixels() && w.opts.Theme.DrawsPictures():
		fitted := pictureCut(file, width, maxRows)
		if fitted.isTall && fitted.columns < narrowColumns {
			return pictureCut(file, min(width, tallColumns), tallRows)
		}
		return fitted
	case file.MediaType == "text/markdown":
		return cut{id: file.ID, name: file.Name, columns: min(width, maxProseWidth)}
	case file.IsText():
		return cut{id: file.ID, name: file.Name, columns: width}
	}
	return cut{}
}

func pictureCut(file sheet.File, width, maxRows int) cut {
	columns, rows := screen.PictureSize(file.Width, file.Height, width, maxRows)
	return cut{id: file.ID, columns: columns, rows: rows, isTall: file.Height > 2*file.Width}
}

func (w *Wizard) fileLabel(file sheet.File, width int) []screen.Line {
	name := screen.Wrap(screen.Text(file.Name, screen.Blue|screen.Bold), width)
	return appendRemark(name, screen.Text(file.Facts(), screen.Dim), width)
}

func (w *Wizard) fileBody(s spot, width int) []screen.Line {
	remark := func(text string) []screen.Line { return screen.WrapText(text, screen.Yellow, width) }
	got, isReady := w.shelf.ready[s.cut]
	switch {
	case s.cut == cut{}:
		return remark(whyNotDrawn(s.file) + w.howToSee(s.file))
	case !isReady:
		return w.reservedRows(s)
	case errors.Is(got.err, files.ErrGone):
		return remark(got.trouble())
	case got.err != nil:
		return remark(got.trouble() + w.howToSee(s.file))
	case len(got.rows) == 0 && got.figures == nil:
		return remark("This file is empty.")
	}
	return got.rows
}

func whyNotDrawn(file sheet.File) string {
	switch {
	case file.HasPixels():
		return "Pictures are drawn only in a terminal with colour and Unicode."
	case file.IsPicture():
		return "An SVG picture cannot be drawn in a terminal."
	}
	return "This kind of file cannot be shown in a terminal."
}

// howToSee is the sentences that follow why a file is not drawn.
func (w *Wizard) howToSee(file sheet.File) string {
	how := ""
	if w.opts.Desk.Browser != nil {
		scope := config.OnPage
		if w.page().Choices == nil || w.overlay == attachmentsOverlay {
			scope = config.Anywhere
		}
		how = " Press " + config.Name(config.Key(scope, config.OpenInBrowser)) + " to see it in the browser."
	}
	if file.Path == "" {
		return how + " Open the file itself to see it."
	}
	return how + " Its copy is at " + file.Path
}

func (w *Wizard) reservedRows(s spot) []screen.Line {
	height, isKnown := w.shelf.heights[s.cut]
	switch {
	case s.cut.isPicture():
		height = s.cut.rows
	case !isKnown:
		height = min(int(s.file.Bytes/bytesPerRow), w.height)
	}
	rows := make([]screen.Line, max(height, 1))
	rows[0] = screen.Text("Loading"+w.glyphs.Ellipsis, screen.Dim)
	return rows
}

// withFileMark says on an option's row that it has something to show.
func (w *Wizard) withFileMark(rows []screen.Line, index, width int) []screen.Line {
	shown := w.page().Choices.Files(index)
	switch {
	case len(shown) == 0:
		return rows
	case shown[0].IsPicture():
		return appendRemark(rows, screen.Text("(picture)", screen.Dim), width)
	}
	return appendRemark(rows, screen.Text("(file)", screen.Dim), width)
}

// wantFiles says what to load for a frame: what is in view, then what a page key or a move would show.
func (w *Wizard) wantFiles(l *layout) {
	var inView, ahead []cut
	sortOut := func(key memoKey, top, height int, first *[]cut) {
		for _, s := range w.spots[key] {
			switch {
			case s.cut == cut{}:
			case s.start < top+height && s.end > top:
				*first = append(*first, s.cut)
			case s.start < top+2*height && s.end > top-height:
				ahead = append(ahead, s.cut)
			}
		}
	}
	text := &l.panes[textPane]
	details := &l.panes[detailsPane]
	switch {
	case w.overlay == attachmentsOverlay:
		sortOut(attachmentsKey, text.window.Top.Row, text.height, &inView)
	case w.overlay != helpOverlay && !w.at.OnReview():
		if details.want > 0 && w.page().Choices.HasFiles && w.itemCount() > 0 {
			sortOut(detailsKey(w.here().focus), details.window.Top.Row, details.height, &inView)
			for _, row := range w.neighbours() {
				w.details(row, details.width-2)
				sortOut(detailsKey(row), 0, details.height, &ahead)
			}
		}
		sortOut(memoKey{pane: textPane}, text.window.Top.Row, text.height, &inView)
	}
	w.shelf.wanted = slices.Concat(inView, ahead[:min(len(ahead), maxShelved/2)])
}

// neighbours are the rows that the focus is likeliest to go to next.
func (w *Wizard) neighbours() []int {
	var rows []int
	for _, step := range []int{1, -1, 2, -2} {
		if item := w.focusedItem() + step; item >= 0 && item < w.itemCount() {
			rows = append(rows, w.rowOf(item))
		}
	}
	return rows
}
