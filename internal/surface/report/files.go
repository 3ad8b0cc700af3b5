package report

import (
	"path/filepath"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/dialog"
	"github.com/parley/parley/internal/text/safe"
)

// File is a file that the form shows.
type File struct {
	Question  string `json:"question,omitempty"` // Question is an id. It is empty for an image in the description.
	Option    string `json:"option,omitempty"`   // Option is a value.
	Name      string `json:"name"`
	MediaType string `json:"mediaType"`
	Bytes     int64  `json:"bytes"`
	Path      string `json:"path"` // Path is "" once the copy is gone.
}

func shownFiles(s *sheet.Sheet) []File {
	var all []File
	add := func(question string, shown form.Copy) {
		file := File{Question: question, Option: shown.Option, Name: shown.Name, MediaType: shown.MediaType, Bytes: shown.Bytes}
		file.Path = pathOf(s, shown.ID)
		all = append(all, file)
	}
	for _, shown := range s.Form.Copies {
		add("", shown)
	}
	for _, question := range s.Form.Questions {
		for _, shown := range question.Copies {
			add(question.ID, shown)
		}
	}
	return all
}

// pathOf is "" for a copy that is gone.
func pathOf(s *sheet.Sheet, id string) string {
	if folder := (files.Folder{Dir: s.Folder}); !folder.Has(id) {
		return ""
	}
	return filepath.Join(s.Folder, id)
}

// whereKept follows the name of an attachment.
func whereKept(path string) string {
	if path == "" || dialog.IsGone(sheet.File{Path: path}) {
		return dialog.GoneRemark
	}
	return ", at " + path
}

// AnswerLines is an answer's summary, with the path of each attachment.
func AnswerLines(a answer.Answer) []answer.Line {
	lines := a.Summary()
	rest := a.Attachments
	for i, line := range lines {
		if line.Label == dialog.AttachedLabel && len(rest) > 0 {
			lines[i].Text += whereKept(rest[0].Path)
			rest = rest[1:]
		}
	}
	return lines
}

// Body is the text, or an attachment's name and where its copy is. It is not safe to print.
func (u Unsent) Body() string {
	if u.Field != sheet.Attached {
		return u.Text
	}
	return safe.Line(u.Text) + whereKept(u.Path)
}
