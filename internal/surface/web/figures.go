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
	// maxCardHeight is the same in an option's card, where one tall picture would stretch its whole row.
	maxCardHeight = 300
	// A Markdown image up to this size is an icon or a badge, and stays in its sentence.
	maxIconWidth, maxIconHeight = 240, 32
	// A card shows this much of the start of a text file.
	excerptLines, excerptRunes = 8, 100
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

func (f *figures) named(path string) (sheet.File, bool) {
	index := slices.IndexFunc(f.files, func(file sheet.File) bool { return file.Name == path })
	if index < 0 {
		return sheet.File{}, false
	}
	return f.files[index], true
}

// image draws a Markdown image.
func (f *figures) image(path, descriptionHTML string) string {
	file, found := f.named(path)
	if !found || !file.IsPicture() {
		return ""
	}
	width, height := f.sizeOf(file)
	if height == 0 || height > maxIconHeight || width > maxIconWidth || !f.request.Files.Has(file.ID) {
		return f.picture(file, descriptionHTML, maxPictureHeight)
	}
	f.drawn[file.Name] = true
	name := html.EscapeString(safe.Line(file.Name))
	words := strings.TrimSpace(withoutTags(descriptionHTML) + " (" + name + ")")
	return fmt.Sprintf(`<img class="icon" src="%s" alt="%s" title="%[2]s" width="%d" height="%d">`, fileAddress(f.request.ID, file.ID), words, width, height)
}

// withoutTags leaves the text of our own markup, which stays escaped.
func withoutTags(markup string) string {
	var text strings.Builder
	for markup != "" {
		before, tag, _ := strings.Cut(markup, "<")
		text.WriteString(before)
		_, markup, _ = strings.Cut(tag, ">")
	}
	return text.String()
}

// picture uses no block elements, since it may stand in a paragraph. Its width and height reserve its room.
func (f *figures) picture(file sheet.File, descriptionHTML string, maxHeight int) string {
	f.drawn[file.Name] = true
	caption := captionOf(file)
	if descriptionHTML != "" {
		caption = `<span class="described">` + descriptionHTML + "</span> " + caption
	}
	drawing := goneHTML
	if f.request.Files.Has(file.ID) {
		name := html.EscapeString(safe.Line(file.Name))
		drawing = fmt.Sprintf(`<button type="button" class="enlarge" aria-label="Enlarge %s"><img src="%s" alt="%s" draggable="false" %s></button>`,
			name, fileAddress(f.request.ID, file.ID), name, f.sizeAttributes(file, maxHeight))
	}
	return `<span class="picture">` + drawing + `<span class="caption">` + caption + "</span></span>"
}

// sizeOf is a picture's own size, or 0 by 0 if it has none.
func (f *figures) sizeOf(file sheet.File) (width, height int) {
	if file.HasPixels() {
		return file.Width, file.Height
	}
	content, _ := f.request.Files.Read(file.ID) // A copy that is gone has no size.
	return svgSize(content)
}

func (f *figures) sizeAttributes(file sheet.File, maxHeight int) string {
	width, height := f.sizeOf(file)
	if height == 0 {
		return `class="unsized"`
	}
	shownHeight := min(height, maxHeight)
	attributes := fmt.Sprintf(`width="%d" height="%d"`, max(1, width*shownHeight/height), shownHeight)
	if !file.HasPixels() {
		attributes += fmt.Sprintf(` class="vector" data-width="%d" data-height="%d"`, width, height)
	}
	return attributes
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
			all.WriteString(f.picture(file, "", maxPictureHeight))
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
	if file.MediaType == "text/markdown" {
		// The focus lets the arrows scroll the box. Code takes the focus itself.
		attribute += ` tabindex="0" role="group" aria-label="` + html.EscapeString(safe.Line(file.Name)) + `"`
	}
	return fmt.Sprintf(`<div class="text-file"><p class="caption">%s%s <a href="%s" target="_blank" rel="noopener">Plain text</a></p><div class="prose file-box"%s>%s</div></div>`,
		captionOf(file), f.lineCount(file), fileAddress(f.request.ID, file.ID), attribute, content)
}

// lineCount says in a caption how much there is to read.
func (f *figures) lineCount(file sheet.File) string {
	text, _ := f.request.Files.Text(file.ID) // The content says if the copy is gone.
	lines := strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1
	if lines == 1 {
		return ""
	}
	return fmt.Sprintf(` <span class="facts">· %d lines</span>`, lines)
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

// card draws what an option's card holds: its description, and its picture or the name of its text file. What remains belongs to its details.
func (f *figures) card(path, description string) (pictureHTML, descriptionHTML string) {
	descriptionHTML = f.prose(description)
	switch file, found := f.named(path); {
	case !found || f.drawn[path]:
	case file.IsPicture():
		pictureHTML = f.picture(file, "", maxCardHeight)
	default:
		pictureHTML = `<span class="option-file">` + f.excerpt(file) + `<span class="caption">` + captionOf(file) + "</span></span>"
	}
	return pictureHTML, descriptionHTML
}

// excerpt is the start of a text file. The option's details have all of it.
func (f *figures) excerpt(file sheet.File) string {
	text, _ := f.request.Files.Text(file.ID) // The details say if the copy is gone.
	lines := strings.SplitN(strings.TrimSpace(text), "\n", excerptLines+1)
	if len(lines) > excerptLines {
		lines[excerptLines] = "…"
	}
	for index, line := range lines {
		lines[index] = fmt.Sprintf("%.*s", excerptRunes, strings.TrimSuffix(line, "\r"))
	}
	return `<code class="excerpt" aria-hidden="true">` + html.EscapeString(safe.Text(strings.Join(lines, "\n"))) + "</code>"
}

// hasMore reports whether a file has yet to be drawn.
func (f *figures) hasMore() bool {
	return slices.ContainsFunc(f.files, func(file sheet.File) bool { return !f.drawn[file.Name] })
}
