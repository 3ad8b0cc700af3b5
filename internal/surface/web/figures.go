package web

import (
	"fmt"
	"html"
	"path/filepath"
	"slices"
	"strings"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/text/safe"
)

// This file makes the markup for the files that a form shows. page/files.js and page/viewer.js bring it to life.

const (
	// maxPictureHeight is how tall a picture is until it is enlarged, in CSS pixels.
	maxPictureHeight = 480
	// maxTextAhead bounds the text files that are sent with the form, before the page asks for them.
	maxTextAhead = 256 << 10

	goneHTML = `<span class="gone">The copy of this file is no longer kept.</span>`
)

// figures draws the files of one place: the description, a question or an option.
// A picture that a text has as an image stands in that text, and nowhere else.
type figures struct {
	request store.Request
	files   []sheet.File
	drawn   map[string]bool // The key is a file's name.
}

func figuresOf(request store.Request, files []sheet.File) *figures {
	return &figures{request, files, map[string]bool{}}
}

// prose renders a text of the form.
func (f *figures) prose(text string) string { return markdown.HTMLWith(text, f.image) }

func (f *figures) image(path, description string) string {
	index := slices.IndexFunc(f.files, func(file sheet.File) bool { return file.Name == path && file.IsPicture() })
	if index < 0 {
		return ""
	}
	return f.picture(f.files[index], description)
}

// picture uses no block elements, since it may stand in a paragraph. Its width and height reserve its room.
func (f *figures) picture(file sheet.File, descriptionHTML string) string {
	f.drawn[file.Name] = true
	caption := captionOf(file)
	if descriptionHTML != "" {
		caption = `<span class="described">` + descriptionHTML + "</span> " + caption
	}
	drawing := goneHTML
	if f.request.Files.Has(file.ID) {
		name := html.EscapeString(safe.Line(file.Name))
		drawing = fmt.Sprintf(`<button type="button" class="enlarge" aria-label="Enlarge %s"><img src="%s" alt="%s" draggable="false" %s></button>`,
			name, fileAddress(f.request.ID, file.ID), name, sizeOf(file))
	}
	return `<span class="picture">` + drawing + `<span class="caption">` + caption + "</span></span>"
}

func sizeOf(file sheet.File) string {
	if !file.HasPixels() {
		return `class="unsized"`
	}
	height := min(file.Height, maxPictureHeight)
	return fmt.Sprintf(`width="%d" height="%d"`, max(1, file.Width*height/file.Height), height)
}

func captionOf(file sheet.File) string {
	return fmt.Sprintf(`<bdi class="path">%s</bdi> <span class="facts">%s</span>`, html.EscapeString(safe.Line(file.Name)), html.EscapeString(file.Facts()))
}

// content renders what a text file holds.
func (f *figures) content(file sheet.File) string {
	text, err := f.request.Files.Text(file.ID)
	switch {
	case err != nil:
		return goneHTML
	case strings.TrimSpace(text) == "":
		return `<p class="muted">This file is empty.</p>`
	case file.MediaType != "text/markdown":
		return markdown.FileHTML(file.Name, text)
	}
	return markdown.HTMLWith(text, func(path, description string) string {
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(file.Name), path)
		}
		return f.image(path, description)
	})
}

// rest draws the files that stand in no text. For a text file, later may give the address from which the page is to fetch it.
func (f *figures) rest(later func(index int) string) string {
	var all strings.Builder
	for index, file := range f.files {
		switch {
		case f.drawn[file.Name]:
		case file.IsPicture():
			all.WriteString(f.picture(file, ""))
		default:
			all.WriteString(f.textFile(file, later(index)))
		}
	}
	if all.Len() == 0 {
		return ""
	}
	return `<div class="files">` + all.String() + "</div>"
}

// whole is rest with every text file in it.
func (f *figures) whole() string { return f.rest(func(int) string { return "" }) }

func (f *figures) textFile(file sheet.File, source string) string {
	content := `<p class="muted">Loading…</p>`
	attribute := ` data-source="` + html.EscapeString(source) + `"`
	if source == "" {
		content = f.content(file)
		attribute = ""
	}
	return fmt.Sprintf(`<div class="text-file"><p class="caption">%s <a href="%s" target="_blank" rel="noopener">Plain text</a></p><div class="prose"%s>%s</div></div>`,
		captionOf(file), fileAddress(f.request.ID, file.ID), attribute, content)
}

// ofQuestion is rest for a question's own files. It takes from room what it sends with the form.
func (f *figures) ofQuestion(q int, room *int64) string {
	return f.rest(func(index int) string {
		if size := f.files[index].Bytes; size <= *room {
			*room -= size
			return ""
		}
		return fmt.Sprintf("/api/forms/%s/text?question=%d&file=%d", f.request.ID, q, index)
	})
}

// card draws what an option's card holds: its description, and the picture that is its file. What remains belongs to its details.
func (f *figures) card(path, description string) (pictureHTML, descriptionHTML string) {
	descriptionHTML = f.prose(description)
	if !f.drawn[path] {
		pictureHTML = f.image(path, "")
	}
	return pictureHTML, descriptionHTML
}

// hasMore reports whether a file has yet to be drawn.
func (f *figures) hasMore() bool {
	return slices.ContainsFunc(f.files, func(file sheet.File) bool { return !f.drawn[file.Name] })
}
