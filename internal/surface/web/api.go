package web

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
)

// recentRequests is how many requests the server keeps in memory.
const recentRequests = 8

var (
	errBadRequest = errors.New("the request is not one that parley's page makes")
	errAskerGone  = errors.New("the temporary store has gone with its asker")
)

func reply(w http.ResponseWriter, value any, err error) {
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case tooLarge:
		http.Error(w, "The request is too large.", http.StatusRequestEntityTooLarge)
	case errors.Is(err, errBadRequest):
		http.Error(w, err.Error(), http.StatusBadRequest)
	case errors.Is(err, errAskerGone):
		http.Error(w, "The asker has stopped waiting for this form.", http.StatusNotFound)
	case errors.Is(err, store.ErrUnknown):
		http.Error(w, "There is no such form. It may have expired or been forgotten.", http.StatusNotFound)
	case errors.Is(err, files.ErrGone):
		http.Error(w, "The copy of this file is no longer kept.", http.StatusGone)
	case errors.Is(err, store.ErrNewer):
		http.Error(w, "This form or its draft was written by a newer parley. Upgrade to go on with it.", http.StatusConflict)
	case err != nil:
		http.Error(w, "parley cannot save or read this form: "+store.Cause(err), http.StatusInternalServerError)
	default:
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(value) // The page asks again for what it does not get.
	}
}

func (s *server) onForm(handle func(*http.Request, store.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.amendments.visit(r.PathValue("id"))
		request, err := s.request(r.PathValue("id"))
		var value any
		if err == nil {
			value, err = handle(r, request)
		}
		if errors.Is(err, store.ErrUnknown) && !s.store.Lasts() {
			err = errAskerGone
		}
		reply(w, value, err)
	}
}

// request reads the header every time, because the form may have been forgotten.
func (s *server) request(id string) (store.Request, error) {
	if _, err := s.store.Header(id); err != nil {
		return store.Request{}, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if at := slices.IndexFunc(s.recent, func(r store.Request) bool { return r.ID == id }); at >= 0 {
		return s.recent[at], nil
	}
	request, err := s.store.Request(id)
	if err == nil {
		s.recent = append(s.recent[max(len(s.recent)-recentRequests+1, 0):], request)
	}
	return request, err
}

func dotted(parts []string) string { return safe.Line(strings.Join(parts, " · ")) }
