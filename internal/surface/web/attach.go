package web

import (
	"bytes"
	"crypto/rand"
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

// This file takes in what the person attaches. An upload only waits in memory, and a later action attaches it.
// So attaching has its place among the person's other actions, and an upload that they give up changes nothing.

const (
	// maxUploadBytes is enough to tell that a file is past the limit.
	maxUploadBytes = form.MaxFileBytes + 1
	// uploadTime is enough for the largest file on a slow link.
	uploadTime = 15 * time.Minute
	// stagedTime is how long an upload waits for its action.
	stagedTime = 2 * time.Minute

	keptAsUnsent = "The form had ended, so the file was not sent. It is kept."

	errNotStaged sheet.Refusal = "parley's server no longer has it."
)

type attachmentView struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Facts     string `json:"facts"`
	Address   string `json:"address"`
	IsPicture bool   `json:"isPicture"`
}

// uploadReply has either a refusal, which sending the file again would not change, or what an action needs to attach the file.
type uploadReply struct {
	Refusal string `json:"refusal"`
	Ticket  string `json:"ticket"`
	File    string `json:"file"` // File is the id that the attachment will have.
}

// stagedFile is an upload that waits for its action.
type stagedFile struct {
	file   form.Copy
	folder files.Folder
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

// upload checks and stages the request's body. A file that is refused or given up never reaches the disk.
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
	_, refusal = s.store.Sheet(request).Do(sheet.Action{Op: sheet.Attach, At: sheet.Position{Page: q}, File: file})
	if refusal != nil {
		return uploadReply{Refusal: refusal.Error()}, nil
	}
	ticket := rand.Text()
	s.staged.Store(ticket, stagedFile{file, staged})
	time.AfterFunc(stagedTime, func() { s.staged.Delete(ticket) })
	return uploadReply{Ticket: ticket, File: file.ID}, nil
}

// uploaded is the request's body or, to undo a removal, the copy that "again" names.
func uploaded(r *http.Request, request store.Request) ([]byte, error) {
	if id := r.URL.Query().Get("again"); id != "" {
		return request.Files.Read(id)
	}
	return io.ReadAll(r.Body)
}

// claimUploads gives each action the upload that its ticket names. A ticket works once,
// so a removal that has overtaken the action to attach its file also stops that action.
func (s *server) claimUploads(b batch) {
	for i, a := range b.Actions {
		if found, ok := s.staged.LoadAndDelete(a.Ticket); ok && a.Op == sheet.Attach {
			b.Actions[i].staged = new(found.(stagedFile))
		}
	}
}

// keepCopies writes the files that a batch has attached. It needs the store's lock,
// so that a form which ends or is forgotten meanwhile leaves none astray.
func (b batch) keepCopies(request store.Request, outcomes []outcome) error {
	for i, done := range outcomes {
		staged := b.Actions[i].staged
		if staged == nil || done.Refusal != "" {
			continue
		}
		if err := request.Files.Adopt(staged.file.ID, staged.folder); err != nil {
			return err
		}
	}
	return nil
}

// keepLateUploads keeps the files of the actions that were not tried. It says what became of each of the batch's files, by its ticket.
func (s *server) keepLateUploads(request store.Request, b batch, tried []outcome) (map[string]outcome, error) {
	s.claimUploads(b)
	late := map[string]outcome{}
	for i, a := range b.Actions {
		if a.Op != sheet.Attach {
			continue
		}
		done := outcome{Step: stepView{Notice: keptAsUnsent}}
		if i < len(tried) {
			done.Refusal = tried[i].Refusal
		} else if err := s.keepLate(request, a); err != nil {
			refusal, refused := errors.AsType[sheet.Refusal](err)
			if !refused {
				return nil, err
			}
			done.Refusal = refusal.Error()
		}
		late[a.Ticket] = done
	}
	return late, nil
}

// keepLate keeps a file that came after the submit as unsent.
func (s *server) keepLate(request store.Request, a action) error {
	if a.staged == nil {
		return errNotStaged
	}
	if a.At == nil || a.At.Page < 0 || a.At.Page >= len(request.Form.Questions) {
		return errBadRequest
	}
	file := a.staged.file
	if len(sheet.FilesIn(s.store.Unsent(request))) >= form.MaxFiles {
		return sheet.ErrNoRoom
	}
	late := sheet.Writing{Slot: sheet.Slot{Kind: sheet.Attached, Question: a.At.Page, File: file.ID}, Text: file.Name}
	err := request.Files.Adopt(file.ID, a.staged.folder)
	if err == nil {
		err = s.store.KeepUnsent(request, []sheet.Writing{late})
	}
	if errors.Is(err, store.ErrUnknown) {
		// The form was forgotten a moment ago.
		s.store.Report(request.Files.Prune(nil))
	}
	return err
}
