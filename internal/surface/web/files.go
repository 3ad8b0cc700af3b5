package web

import (
	"bytes"
	"errors"
	"mime"
	"net/http"
	"path/filepath"
	"slices"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
)

// This file serves the copies of a form's files and attachments.

// filePolicy lets a file that is opened alone run nothing and fetch nothing. An SVG keeps the styles, pictures and fonts that it holds.
const filePolicy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// pictureTypes are the only types that are served as what they are.
var pictureTypes = []string{"image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml"}

// isPicture goes by the type, since a result does not record the size of an attached picture.
func isPicture(file form.Copy) bool { return slices.Contains(pictureTypes, file.MediaType) }

func fileAddress(formID, fileID string) string { return "/api/forms/" + formID + "/files/" + fileID }

// fileNamed finds a file that the form shows, or that its draft, its result or its unsent list names.
func (s *server) fileNamed(request store.Request, id string) (form.Copy, error) {
	if file, found := s.store.Sheet(request).File(id); found {
		return file.Copy, nil
	}
	result, err := s.store.Result(request.ID)
	if err != nil {
		return form.Copy{}, err
	}
	for _, a := range result.Answers {
		for _, attached := range a.Attachments {
			if files.IDOf(attached) == id {
				return copyOf(attached), nil
			}
		}
	}
	for _, unsent := range s.store.Unsent(request) {
		if unsent.Kind == sheet.Attached && unsent.File == id {
			return form.Copy{ID: id, Name: unsent.Text}, nil
		}
	}
	return form.Copy{}, files.ErrGone
}

func copyOf(attached answer.Attachment) form.Copy {
	return form.Copy{ID: files.IDOf(attached), Name: attached.Name, MediaType: attached.MediaType, Bytes: attached.Bytes}
}

func (s *server) serveFile(w http.ResponseWriter, r *http.Request) {
	file, content, err := s.readFile(r.PathValue("id"), r.PathValue("file"))
	if err != nil {
		reply(w, nil, err)
		return
	}
	mediaType := "application/octet-stream"
	disposition := "attachment"
	switch {
	case isPicture(file):
		mediaType = file.MediaType
		disposition = "inline"
	case file.IsText():
		mediaType = "text/plain; charset=utf-8"
		disposition = "inline"
	}
	header := w.Header()
	header.Set("Content-Type", mediaType)
	header.Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": safe.Line(filepath.Base(file.Name))}))
	header.Set("Content-Security-Policy", filePolicy)
	header.Set("X-DNS-Prefetch-Control", "off")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

func (s *server) readFile(formID, fileID string) (form.Copy, []byte, error) {
	request, err := s.request(formID)
	if err != nil {
		return form.Copy{}, nil, err
	}
	file, err := s.fileNamed(request, fileID)
	if err != nil {
		return form.Copy{}, nil, err
	}
	content, err := request.Files.Read(file.ID)
	return file, content, err
}

// renderFile gives a question's text file that was too large to come with the form.
func renderFile(r *http.Request, request store.Request) (any, error) {
	q, err := indexIn(r, "question", len(request.Form.Questions))
	if err != nil {
		return nil, err
	}
	shown := request.Sheet().Page(q).Files
	index, err := indexIn(r, "file", len(shown))
	if err != nil || !shown[index].IsText() {
		return nil, errors.Join(errBadRequest, err)
	}
	return map[string]string{"textHTML": figuresOf(request, shown).content(shown[index])}, nil
}
