package dialog

import (
	"fmt"
	"os"
	"strings"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/safe"
)

// This file names the files that a prompt cannot show.

// The labels of a file.
const (
	ShownLabel    = "File"
	AttachedLabel = "Attached"
)

// GoneRemark stands in place of the path of a copy that has expired or was forgotten.
const GoneRemark = "; its copy is no longer kept"

// IsGone reports whether a file has a path at which there is no copy any more.
func IsGone(file sheet.File) bool {
	_, err := os.Stat(file.Path)
	return file.Path != "" && err != nil
}

// FilesText gives each file one safe line, with its name, its size and the path of its copy.
func FilesText(label string, files []sheet.File) string {
	var lines []string
	for _, file := range files {
		remark := ""
		if IsGone(file) {
			file.Path = ""
			remark = GoneRemark
		}
		// A line break in a name must not start what looks like another line of the form.
		file.Name = safe.Line(file.Name)
		lines = append(lines, safe.Text(file.Line(label).String())+remark)
	}
	return strings.Join(lines, "\n")
}

// IntroFilesText names the images in a form's description.
func IntroFilesText(s *sheet.Sheet) string {
	if len(s.Form.Copies) == 0 {
		return ""
	}
	return FilesText(ShownLabel, s.Page(s.Visible()[0]).IntroFiles)
}

// allAttachments names each attachment that would go with the form, under the number of its question.
func (d *session) allAttachments() string {
	var text paragraphs
	for _, q := range d.sheet.Visible() {
		page := d.sheet.Page(q)
		text.add("", FilesText(fmt.Sprintf("%s to question %d", AttachedLabel, page.Number), page.Attachments))
	}
	return strings.Join(text, "\n")
}
