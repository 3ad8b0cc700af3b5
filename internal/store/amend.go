package store

import (
	"errors"

	"github.com/parley/parley/answer"
)

// ErrNotSubmitted means that a form has no answers to amend.
var ErrNotSubmitted = errors.New("that form was not submitted, so it has no answers to amend")

func (s *Store) amendedPath(h Header) string { return s.Path(amendedDir, Key(h.Project), h.ID) }

// projectOf finds the project that has a form's record.
func (s *Store) projectOf(id string) (projectKey string, found bool) {
	for _, project := range names(s.Path(decisionsDir)) {
		if ValidID(id) && exists(s.recordPath(project, id)) {
			return project, true
		}
	}
	return "", false
}

// Amendment is a new request for a past form, with its latest answers filled in.
func (s *Store) Amendment(id string) (Request, error) {
	var past Record
	var body Body
	var err error
	if project, found := s.projectOf(id); found {
		past, err = s.readRecord(project, s.latest(project, id), &body.Form)
	} else {
		var r Request
		if r, err = s.Request(id); err == nil {
			past.Header, body.Form = r.Header, r.Form
			past.Result, err = s.Result(id)
		}
	}
	if err != nil {
		return Request{}, err
	}
	if past.Result.Status != answer.Submitted {
		return Request{}, ErrNotSubmitted
	}
	body.Earlier = &past.Result
	request := NewRequest(body, past.Origin)
	request.Review, request.Announce, request.Demo = true, true, past.Demo
	return request, nil
}

// Amended is a change that the person made to answers already given.
type Amended struct {
	Request
	Result answer.Result
}

// TakeAmended lists, once each, the amendments in a project, oldest first.
func (s *Store) TakeAmended(project string) (amended []Amended) {
	for _, h := range s.takeMarked(amendedDir, project, func(string, int) bool { return true }) {
		request, err := s.Request(h.ID)
		result, resultErr := s.Result(h.ID)
		if s.warn(errors.Join(err, resultErr)); err == nil && resultErr == nil {
			amended = append(amended, Amended{request, result})
		}
	}
	return amended
}

// SupersededBy is the id of the newest form that amends a form, or "".
func (s *Store) SupersededBy(h Header) string {
	if next := s.successor(Key(h.Project), h.ID); next != "" {
		return s.latest(Key(h.Project), next)
	}
	return ""
}
