package store

import (
	"errors"
	"slices"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
)

// An agent may withdraw a remote form and ask it again while the link is down. Its machine then hands on the
// last draft that it has heard of. This file adds what the person entered here since, which is stranded in the old copy.

// withStranded returns the request and the first draft for the copy of a form whose own machine has a draft, theirs.
// follows is the id there of the asking that it began from, or "". The request follows the old copy, if there is one.
func (s *Store) withStranded(r Request, follows string, theirs sheet.Draft) (Request, sheet.Draft) {
	old, result, found := s.strandedFor(r, follows)
	if !found {
		return r, theirs
	}
	stranded, err := s.ReadDraft(old)
	if err != nil {
		s.Report(err)
		return r, theirs // Taken for blank, it would erase the answers in theirs.
	}
	heardOf := old.Sheet()
	heardOf.Restore(s.Exchange(old).Base)
	base := r.Sheet()
	base.CarryOver(heardOf, result)
	mine := r.Sheet()
	round := mine.CarryOver(stranded, result)
	if !mine.Restore(sheet.Merge(base.Draft(), mine.Draft(), theirs)) {
		return r, theirs
	}
	if r.Round == nil {
		r.Round = round
	}
	for _, id := range sheet.FilesIn(mine.Written()) {
		if err := r.Files.Adopt(id, old.Files); !errors.Is(err, files.ErrGone) {
			s.Report(err)
		}
	}
	r.Follows = old.ID
	r.Thread = old.thread()
	return r, mine.Draft()
}

// strandedFor finds the copy of the asking that a form goes on from, if that ended with changes which its machine never got.
// The very same form comes before one that is only like it.
func (s *Store) strandedFor(r Request, follows string) (old Request, result answer.Result, found bool) {
	ended := s.endedCopies(r)
	at := slices.IndexFunc(ended, func(c endedCopy) bool { return SameButForFiles(c.Form, r.Form) })
	if at < 0 {
		at = slices.IndexFunc(ended, func(c endedCopy) bool { return c.RemoteID == follows || follows == "" && c.isContinuedBy(r) })
	}
	if at < 0 {
		return old, result, false
	}
	return ended[at].Request, ended[at].result, true
}

type endedCopy struct {
	Request
	result answer.Result
}

// endedCopies lists those of a form's project that have stranded changes, newest first.
func (s *Store) endedCopies(r Request) []endedCopy {
	var ended []endedCopy
	for _, name := range names(s.Path(remoteDir)) {
		id := idInName(name)
		if !s.HasResult(id) {
			continue
		}
		old, requestErr := s.Request(id)
		result, resultErr := s.Result(id)
		isRelated := errors.Join(requestErr, resultErr) == nil && old.ProjectKey == r.ProjectKey && old.Earlier == nil && r.Earlier == nil
		if isRelated && !s.Sheet(old).Draft().Equal(s.Exchange(old).Base) {
			ended = append(ended, endedCopy{old, result})
		}
	}
	slices.SortFunc(ended, func(a, b endedCopy) int { return oldestFirst(b.Header, a.Header) })
	return ended
}

func (c endedCopy) isContinuedBy(r Request) bool {
	link := sheet.Link{SentBack: c.result.Status == answer.Returned}
	isSameAsker := c.Agent == r.Agent && c.Asker == r.Asker
	return isSameAsker && osutil.Now().Sub(c.result.Ended) <= CarryTime && sheet.OutlineOf(r.Form).Continues(sheet.OutlineOf(c.Form), link)
}

// dropExchange deletes what a remote form no longer needs once it has ended. One that may be asked again keeps its base.
func (s *Store) dropExchange(r Request, result answer.Result) error {
	if !r.IsRemote() {
		return nil
	}
	err := osutil.RemoveAll(s.outboxPath(r.ID))
	if result.Status == answer.Submitted {
		return errors.Join(err, osutil.RemoveAll(s.exchangePath(r.ID)))
	}
	return errors.Join(err, write(s.exchangePath(r.ID), Exchange{Version: fourthFormat, Base: s.Exchange(r).Base}))
}
