package store

import (
	"cmp"
	"errors"
	"image"
	"io/fs"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/text/safe"
)

const titleRunes = 80

// Origin says who asks.
type Origin struct {
	Project      string `json:"project"` // Project is the root directory of the project.
	Directory    string `json:"directory"`
	Branch       string `json:"branch,omitempty"`
	Agent        string `json:"agent"`
	Conversation string `json:"conversation,omitempty"`
	// ProjectKey names the project's shelf and news, wherever the project is now. An older release wrote none.
	ProjectKey string `json:"projectKey,omitempty"`
	// NoProject marks a form that was asked in no known project. It is not recorded, and neither gets news nor is any.
	NoProject bool `json:"noProject,omitempty"`
	// Asker is the same for the forms of one conversation, also where the host names none. It may be "", and no retry goes by it.
	Asker string `json:"asker,omitempty"`
	// Pane is where the asker runs, if that is in tmux.
	Pane Pane `json:"pane,omitzero"`
	// Machine is the name that the settings give the asker's machine. It is "" for this one.
	Machine string `json:"machine,omitempty"`
}

// Pane is a pane of tmux.
type Pane struct {
	Server string `json:"server"` // Server is the value of $TMUX: the socket, the server's process id and a session.
	ID     string `json:"id"`
}

// OriginOf describes an agent at work in a directory. Its key is that of the project's
// path, for which [Store.ClaimProject] gives one that outlasts a move.
func OriginOf(directory, agent, conversation string) Origin {
	project := osutil.FindProject(directory)
	return Origin{
		Project:      storable(project.Root),
		Directory:    storable(directory),
		Branch:       storable(project.Branch),
		Agent:        agent,
		Conversation: conversation,
		ProjectKey:   Key(project.Root),
		NoProject:    project.Unknown != "",
	}
}

// storable spells out the bytes of a path that are not UTF-8. JSON would replace them all
// by one character, so that the path read back would name other drafts, and two paths the same.
func storable(path string) string {
	if utf8.ValidString(path) {
		return path
	}
	quoted := strconv.Quote(path)
	return quoted[1 : len(quoted)-1]
}

// Key names the project's shelf and news.
func (o Origin) Key() string {
	if isKey(o.ProjectKey) {
		return o.ProjectKey
	}
	return Key(o.Project)
}

// keys adds the key under which an older release, which goes by the path, files the same form.
func (o Origin) keys() []string { return slices.Compact([]string{o.Key(), Key(o.Project)}) }

// Header is the part of a request that a list needs.
type Header struct {
	Version    int       `json:"version"` // Version is the format of the form's files, but for those that name an attachment.
	ID         string    `json:"id"`
	Title      string    `json:"title"`                // Title is the form's, or else its first prompt, cut short.
	PlainTitle string    `json:"plainTitle,omitempty"` // PlainTitle is Title without Markdown's marks. An older release wrote none.
	Questions  int       `json:"questions"`
	FollowUps  int       `json:"followUps,omitempty"` // FollowUps counts those of the questions that may not be asked.
	Created    time.Time `json:"created"`
	Origin
	Amends   string `json:"amends,omitempty"`   // Amends is the form whose answers this one replaces.
	Announce bool   `json:"announce,omitempty"` // Announce marks an amendment that no agent asked for, so that the next one is told.
	FormKey  string `json:"formKey"`
	Demo     bool   `json:"demo,omitempty"`   // Demo marks a form whose answers mean nothing.
	Review   bool   `json:"review,omitempty"` // Review asks for the review even with one question.
	// Follows is the asking whose draft this one began from, and Thread is the first in that line.
	Follows string `json:"follows,omitempty"`
	Thread  string `json:"thread,omitempty"`
	// RemoteID is the id of a remote form on its own machine.
	RemoteID string `json:"remoteId,omitempty"`
}

// Name is what a list calls the form.
func (h Header) Name() string {
	if h.PlainTitle != "" {
		return h.PlainTitle
	}
	return markdown.Plain(h.Title)
}

// Body is the rest of a request.
type Body struct {
	Form     form.Form      `json:"form"`
	Warnings []form.Warning `json:"warnings,omitempty"`
	Earlier  *answer.Result `json:"earlier,omitempty"` // Earlier is the result that this one is to replace.
	Round    *sheet.Round   `json:"round,omitempty"`   // Round says how the form stands to the one that it follows.
	// PictureSizes has the width and height of the pictures that are attached in Earlier, by id.
	PictureSizes map[string]image.Point `json:"pictureSizes,omitempty"`
}

// Request is a form as it was asked. Only Forget changes it.
type Request struct {
	Header
	Body
	// Files holds the copies that the form shows, and its attachments. The store sets it.
	Files files.Folder

	// synced waits until the request is on the disk. It is nil unless that was left to the background.
	synced func() error
}

// NewRequest gives a parsed form an id.
func NewRequest(body Body, origin Origin) Request { return RequestWithID(sheet.NewID(), body, origin) }

// RequestWithID is NewRequest for a form whose files were copied under an id already.
func RequestWithID(id string, body Body, origin Origin) Request {
	amends := ""
	if body.Earlier != nil {
		amends = body.Earlier.ID
	}
	title := cmp.Or(body.Form.Title, body.Form.Questions[0].Prompt)
	header := Header{
		Version:    formatOf(body),
		ID:         id,
		Title:      safe.Brief(title, titleRunes),
		PlainTitle: safe.Brief(markdown.Plain(title), titleRunes),
		Questions:  len(body.Form.Questions),
		Created:    time.Now().UTC(),
		Origin:     origin,
		Amends:     amends,
		FormKey:    formKey(body.Form, amends),
	}
	for _, question := range body.Form.Questions {
		if question.ShowIf != nil {
			header.FollowUps++
		}
	}
	return Request{Header: header, Body: body}
}

// Sheet is the form before anything is entered or carried over.
func (r Request) Sheet() *sheet.Sheet {
	s := sheet.New(r.ID, r.Form, r.Warnings)
	s.AlwaysReview = r.Review
	s.Folder = r.Files.Dir
	s.IsInMemory = r.Files.IsInMemory
	s.PictureSizes = r.PictureSizes
	if r.Earlier != nil {
		s.Fill(*r.Earlier)
	}
	if r.Round != nil {
		s.SetRound(*r.Round)
	}
	return s
}

// RetryKey is the same for a request and its retries.
func (h Header) RetryKey() string { return Key(h.FormKey, h.Directory, h.Agent, h.Conversation) }

func (s *Store) requestPath(id string) string { return s.Path(requestsDir, id+".jsonl") }

func (s *Store) writeRequest(r Request) error {
	data, err := encodeRequest(r)
	if err != nil {
		return err
	}
	return writeRaw(s.requestPath(r.ID), data)
}

func (s *Store) readRequest(id string, sound func() bool, values ...any) error {
	if !ValidID(id) {
		return ErrUnknown
	}
	err := s.read(s.requestPath(id), sound, values...)
	if errors.Is(err, errDamaged) {
		_ = osutil.Remove(s.Path(waitingDir, id))
	}
	if errors.Is(err, fs.ErrNotExist) {
		return ErrUnknown
	}
	return err
}

// Header reads no more of a request than its first line.
func (s *Store) Header(id string) (h Header, err error) {
	err = s.readRequest(id, func() bool { return h.ID == id }, &h)
	return h, err
}

// Request reads a request. One with a question type that this release does not know fails with ErrNewer.
func (s *Store) Request(id string) (r Request, err error) {
	err = s.readRequest(id, func() bool { return r.ID == id && len(r.Form.Questions) > 0 }, &r.Header, &r.Body)
	if err == nil && !sheet.CanAsk(r.Form) {
		return Request{}, newer(s.requestPath(id))
	}
	if err == nil {
		r.Files = s.Files(id)
	}
	return r, err
}
