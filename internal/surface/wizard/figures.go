package wizard

import (
	"slices"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/tui/screen"
)

// This file puts the images of a Markdown text in their places, and a thumbnail of each attached picture on its question.

const (
	minThumbnailRows = 3
	maxThumbnailRows = 8
)

// addFigures adds each image and the text after it, which is set in by an indent. The images are among the files shown.
func (d *document) addFigures(figures []markdown.Figure, shown []sheet.File, indent, width int) {
	for _, figure := range figures {
		index := slices.IndexFunc(shown, func(file sheet.File) bool { return file.Name == figure.Path && file.IsPicture() })
		if index >= 0 {
			d.place(spot{file: shown[index], caption: figure.Caption})
		} else {
			missing := screen.WrapText("No picture to show: "+figure.Path+" is missing or could not be used.", screen.Yellow, width)
			d.add(append(captionRows(figure.Caption, width), missing...))
		}
		d.add(screen.Indent(figure.After, screen.Spaces(indent), screen.Spaces(indent)))
	}
}

// picturePaths is for a text that has no room to draw its images.
func picturePaths(shown []sheet.File) []string {
	var paths []string
	for _, file := range shown {
		if file.IsPicture() {
			paths = append(paths, file.Name)
		}
	}
	return paths
}

func captionRows(caption string, width int) []screen.Line {
	if caption == "" {
		return nil
	}
	return screen.WrapText(caption, screen.Italic, width)
}

// addFiles adds the files that stand in no text. A Markdown file brings its own images, once it is loaded.
func (w *Wizard) addFiles(d *document, shown []sheet.File, width int) {
	for _, file := range shown {
		if file.Within != "" || d.has(file) {
			continue
		}
		block := len(d.blocks)
		d.place(spot{file: file})
		d.addFigures(w.shelf.ready[w.cutOf(file, width, 1)].figures, shown, 0, width)
		whole := d.files[block]
		whole.furtherBlocks = len(d.blocks) - 1 - block
		d.files[block] = whole
	}
}

func (d *document) has(file sheet.File) bool {
	for _, s := range d.files {
		if s.file.Name == file.Name {
			return true
		}
	}
	return false
}

// listedFiles are the question's files without the images inside them.
func (w *Wizard) listedFiles() []sheet.File {
	return slices.DeleteFunc(slices.Clone(w.page().Files), func(file sheet.File) bool { return file.Within != "" })
}

// addThumbnails draws as many of the newest attached pictures as a finished document leaves room for.
func (w *Wizard) addThumbnails(d *document, width int) {
	pictures := slices.DeleteFunc(slices.Clone(w.page().Attachments), func(file sheet.File) bool { return !file.HasPixels() })
	if len(pictures) == 0 || !w.opts.Theme.DrawsPictures() {
		return
	}
	free := w.textRoom(width) - len(paragraphs(w.roomy(), d.blocks...))
	count := min(max(free, 0)/(minThumbnailRows+labelAndGapRows), len(pictures))
	for _, file := range pictures[len(pictures)-count:] {
		s := spot{file: file, cut: pictureCut(file, width, min(free/count-labelAndGapRows, maxThumbnailRows))}
		d.place(s)
		label := screen.Text(w.withoutMiddle("You attached "+file.Name, width), screen.Dim)
		d.blocks[len(d.blocks)-1] = append([]screen.Line{label}, w.fileBody(s, width)...)
	}
}
