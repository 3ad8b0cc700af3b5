package web

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
)

// This file takes in what the person attaches.

const (
	// maxUploadBytes is enough to tell that a file is past the limit.
	maxUploadBytes = form.MaxFileBytes + 1
	// uploadTime is enough for the largest file on a slow link.
	uploadTime = 15 * time.Minute

	keptAsUnsent = "The form had ended, so the file was not sent. It is kept."
)

type attachmentView struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Facts     string `json:"facts"`
	Address   string `json:"address"`
	IsPicture bool   `json:"isPicture"`
}

// uploadReply has either a refusal, which sending the file again would not change, or a notice.
type uploadReply struct {
	Refusal string `json:"refusal"`
	Notice  string `json:"notice"`
}

func attachmentsOf(formID string, copies []form.Copy) []attachmentView {
	views := []attachmentView{}
	for _, attached := range copies {
		views = append(views, attachmentView{
			ID:        attached.ID,
			Name:      safe.Line(attached.Name),
			Facts:     sheet.File{Copy: attached}.Facts(),
			Address:   fileAddress(formID, attached.ID),
			IsPicture: isPicture(attached),
		})
	}
	return views
}

func attachmentsIn(formID string, a answer.Answer) []attachmentView {
	var copies []form.Copy
	for _, attached := range a.Attachments {
		copies = append(copies, copyOf(attached))
	}
	return attachmentsOf(formID, copies)
}

// bodyLimit is the size of the largest request that a path takes.
func bodyLimit(path string) int64 {
	if strings.HasSuffix(path, "/attachments") {
		return maxUploadBytes
	}
	return maxBodyBytes
}

// patiently gives a request more time to arrive than the server's usual.
func patiently(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(uploadTime)) // Without it the usual time holds.
		next.ServeHTTP(w, r)
	}
}

// upload attaches the request's body to a question. The file is checked in memory, so that one which is refused never reaches the disk.
func (s *server) upload(r *http.Request, request store.Request) (any, error) {
	q, err := indexIn(r, "question", len(request.Form.Questions))
	if err != nil {
		return nil, err
	}
	content, err := uploaded(r, request)
	if err != nil {
		return nil, err
	}
	staged := files.InMemory()
	file, refusal := staged.Attach(r.URL.Query().Get("name"), bytes.NewReader(content))
	if refusal != nil {
		return uploadReply{Refusal: refusal.Error()}, nil
	}
	notice, err := s.attach(request, q, file, staged)
	if errors.Is(err, store.ErrEnded) {
		notice = keptAsUnsent
		err = s.keepLate(request, q, file, staged)
	}
	if refusal, refused := errors.AsType[sheet.Refusal](err); refused {
		return uploadReply{Refusal: refusal.Error()}, nil
	}
	return uploadReply{Notice: notice}, err
}

// uploaded is the request's body or, to undo a removal, the copy that "again" names.
func uploaded(r *http.Request, request store.Request) ([]byte, error) {
	if id := r.URL.Query().Get("again"); id != "" {
		return request.Files.Read(id)
	}
	return io.ReadAll(r.Body)
}

// attach writes the copy under the store's lock, so that a form which ends or is forgotten meanwhile leaves none astray.
func (s *server) attach(request store.Request, q int, file form.Copy, staged files.Folder) (notice string, err error) {
	_, err = s.store.Edit(request, func(filled *sheet.Sheet) error {
		step, err := filled.Do(sheet.Action{Op: sheet.Attach, At: sheet.Position{Page: q}, Via: answer.ViaBrowser, File: file})
		if err != nil {
			return err
		}
		notice = step.Notice
		return request.Files.Adopt(file.ID, staged)
	})
	return notice, err
}

// keepLate keeps a file that came after the submit as unsent.
func (s *server) keepLate(request store.Request, q int, file form.Copy, staged files.Folder) error {
	if len(sheet.FilesIn(s.store.Unsent(request))) >= form.MaxFiles {
		return sheet.ErrNoRoom
	}
	late := sheet.Writing{Slot: sheet.Slot{Kind: sheet.Attached, Question: q, File: file.ID}, Text: file.Name}
	err := request.Files.Adopt(file.ID, staged)
	if err == nil {
		err = s.store.KeepUnsent(request, []sheet.Writing{late})
	}
	if errors.Is(err, store.ErrUnknown) {
		// The form was forgotten a moment ago.
		s.store.Report(request.Files.Prune(nil))
	}
	return err
}
