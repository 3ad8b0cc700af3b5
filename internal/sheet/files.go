package sheet

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/typed"
)

// This file lists the files that a form shows. A surface reads their content by id, from the form's folder.

// File is a file that the form shows, or that the person has attached. Its Name is not safe to print.
type File struct {
	form.Copy
	Path string // Path is where the copy is. It is "" for one that is only in memory.
}

// Facts say in a few words what the file is, such as "PNG, 800 x 600, 24 KiB". They are safe to print.
func (f File) Facts() string {
	size := typed.Size(f.Bytes)
	kind := strings.ToUpper(strings.TrimPrefix(filepath.Ext(f.ID), "."))
	switch {
	case f.HasPixels():
		return fmt.Sprintf("%s, %d x %d, %s", kind, f.Width, f.Height, size)
	case f.IsPicture():
		return kind + ", " + size
	}
	return size
}

// Line gives the name, the size and the path, for a surface that cannot show the file itself.
func (f File) Line(label string) answer.Line {
	text := fmt.Sprintf("%s (%s)", f.Name, f.Facts())
	if f.Path != "" {
		text += ", at " + f.Path
	}
	return answer.Line{Label: label, Text: text}
}

func (s *Sheet) filesOf(copies []form.Copy) []File {
	var files []File
	for _, described := range copies {
		file := File{Copy: described}
		if s.Folder != "" && (s.IsInMemory == nil || !s.IsInMemory(described.ID)) {
			file.Path = filepath.Join(s.Folder, described.ID)
		}
		files = append(files, file)
	}
	return files
}

// copiesByOption groups a question's copies by the value of their option, with the question's own under "".
func copiesByOption(question *form.Question) map[string][]form.Copy {
	if question.Copies == nil {
		return nil
	}
	grouped := map[string][]form.Copy{}
	for _, described := range question.Copies {
		grouped[described.Option] = append(grouped[described.Option], described)
	}
	return grouped
}

// addFiles gives a page its files. The images of the form's description go with that description.
func (s *Sheet) addFiles(page *Page) {
	shown := s.copies[page.Question]
	if page.Introduces {
		page.IntroFiles = s.filesOf(s.Form.Copies)
	}
	page.Recap = slices.Concat(page.Recap, s.lost[page.Question], s.leftLines(page.Question))
	page.Files = s.filesOf(shown[""])
	page.Attachments = s.filesOf(s.entries[page.Question].Attachments)
	if page.Choices != nil {
		page.Choices.filesOf = func(value string) []File { return s.filesOf(shown[value]) }
		page.Choices.HasFiles = len(s.Form.Questions[page.Question].Copies) > len(shown[""])
	}
}

// Files lists what a row shows: its option's file, and then the images in its texts.
func (c *Choices) Files(row int) []File {
	if !c.HasFiles || row < 0 || row >= len(c.Options) {
		return nil
	}
	return c.filesOf(c.Options[row].Value)
}

// OptionFiles lists the files of all the page's options, in their order.
func (p Page) OptionFiles() []File {
	if p.Choices == nil || !p.Choices.HasFiles {
		return nil
	}
	var all []File
	for row := range p.Choices.Options {
		all = append(all, p.Choices.Files(row)...)
	}
	return all
}

// File finds a file by its id, among all that the form shows and all that is attached to it.
func (s *Sheet) File(id string) (File, bool) {
	all := slices.Clone(s.Form.Copies)
	for q := range s.entries {
		all = append(all, s.Form.Questions[q].Copies...)
		all = append(all, s.entries[q].Attachments...)
	}
	index := indexOfCopy(all, id)
	if index < 0 {
		return File{}, false
	}
	return s.filesOf(all[index : index+1])[0], true
}

func indexOfCopy(copies []form.Copy, id string) int {
	return slices.IndexFunc(copies, func(described form.Copy) bool { return described.ID == id })
}

// Fingerprint is equal for two lists that show the same content under the same names, in the same order for each
// option. Two files that have swapped their content have changed. The folders that they came from do not count.
// The keys of stored decisions are made from it, so its spelling must stay.
func Fingerprint(copies []form.Copy) string {
	byOption := func(a, b form.Copy) int { return strings.Compare(a.Option, b.Option) }
	var out strings.Builder
	for _, described := range slices.SortedStableFunc(slices.Values(copies), byOption) {
		out.WriteString(described.Option + "\x00" + filepath.Base(described.Name) + "\x00" + described.ID + "\x00")
	}
	return out.String()
}

func sameFiles(then, now []form.Copy) bool { return Fingerprint(then) == Fingerprint(now) }
