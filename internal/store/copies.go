package store

import (
	"errors"
	"image"
	"maps"
	"slices"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/files/picture"
	"github.com/parley/parley/internal/sheet"
)

// Each form has its own copies of the files that it shows and of its attachments, so that they go when it does.

const filesDir = "files"

// Files is the folder of a form's copies.
func (s *Store) Files(id string) files.Folder {
	return files.Folder{Dir: s.Path(filesDir, id), Temporary: exists(s.Path(temporaryFile))}
}

// adoptFiles gives a new request the copies that it has from earlier forms.
func (s *Store) adoptFiles(r Request, inherited inheritance) (Request, error) {
	var attached []string
	if r.Earlier != nil {
		attached = files.Attached(*r.Earlier)
	}
	if inherited.draft != nil {
		attached = append(attached, sheet.FilesIn(inherited.draft.Draft().Writings())...)
	}
	// An older inbox must not take a form whose first draft it cannot read.
	r.Version = r.formatWith(attached)
	var sources []files.Folder
	for _, id := range append([]string{r.Amends}, inherited.sources...) {
		if ValidID(id) {
			sources = append(sources, s.Files(id))
		}
	}
	for _, id := range append(files.Shown(r.Form), attached...) {
		if err := r.Files.Adopt(id, sources...); err != nil && !errors.Is(err, files.ErrGone) {
			return r, err
		}
	}
	if r.Earlier != nil {
		r.describeEarlierAttachments()
	}
	return r, nil
}

// describeEarlierAttachments notes the sizes of the pictures, and takes the path from each attachment whose copy is gone.
func (r *Request) describeEarlierAttachments() {
	r.PictureSizes = map[string]image.Point{}
	r.Earlier = new(files.Edited(*r.Earlier, func(attached answer.Attachment) (answer.Attachment, bool) {
		data, err := r.Files.Read(files.IDOf(attached))
		if err != nil {
			attached.Path = ""
		} else if facts, err := picture.Inspect(data); err == nil {
			r.PictureSizes[files.IDOf(attached)] = image.Pt(facts.Width, facts.Height)
		}
		return attached, true
	}))
}

// rewriteRequest is for a request out of which something was erased.
func (s *Store) rewriteRequest(r Request) error {
	var left []string
	if r.Earlier != nil {
		left = files.Attached(*r.Earlier)
	}
	maps.DeleteFunc(r.PictureSizes, func(id string, _ image.Point) bool { return !slices.Contains(left, id) })
	return s.writeRequest(r)
}
