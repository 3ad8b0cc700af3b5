package store

import (
	"os"
	"slices"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
)

// This file gives a new request what was entered in an earlier asking: of the same form, or of one that it is a changed version of.

// inheritance is what a new request starts from.
type inheritance struct {
	from  Request
	draft *sheet.Sheet // This is nil if nothing is inherited.
	round *sheet.Round
	// sources are the ids of the askings that have the copies of the draft's attachments.
	sources []string
	// moves says that the earlier asking gives its draft up, being the same form and no longer waiting.
	moves bool
}

// inherit needs the store's lock.
func (s *Store) inherit(r Request) inheritance {
	same, savedAt := s.fromSameForm(r)
	if !r.hasRounds() {
		return same
	}
	rounds := s.openRounds(r.Header)
	drafts := names(s.Path(draftsDir))
	// Reading a round takes as long as asking it, and one that was closed untouched has nothing to give.
	hasSomething := func(round openRound) bool { return round.SentBack || holdsDraftOf(drafts, round.ID) }
	if !slices.ContainsFunc(rounds, hasSomething) {
		return same
	}
	for _, round := range r.continued(rounds) {
		// The draft of the same form stands unless a changed round has come after it.
		if same.draft != nil && (round.ID == same.from.ID || round.Created.Before(same.from.Created) && round.Ended.Before(savedAt)) {
			break
		}
		// A form that only looks like this one, such as the same questions about another server, has not come after it.
		if same.draft != nil && !s.isInThread(round.ID, same.from.thread()) {
			continue
		}
		if !hasSomething(round) {
			continue
		}
		changed := s.fromEarlierRound(r, round.ID)
		if changed.draft == nil {
			continue
		}
		if same.draft != nil {
			changed.round = changed.draft.TakeBack(same.draft)
			changed.sources = append(changed.sources, same.sources...)
		}
		return changed
	}
	return same
}

func (s *Store) isInThread(id, thread string) bool {
	h, err := s.Header(id)
	return err == nil && h.thread() == thread
}

// fromSameForm finds the newest draft of this very form that no caller is waiting on, and says when it was saved.
func (s *Store) fromSameForm(r Request) (found inheritance, savedAt time.Time) {
	var newest string
	for _, relative := range s.relatives(r) {
		info, err := os.Stat(s.draftPath(relative.Header))
		result, _ := s.Result(relative.ID)
		taken := result.Status == answer.Submitted || result.Status == answer.Pending && s.isWaitedFor(relative.ID)
		if err == nil && info.ModTime().After(savedAt) && !taken {
			newest = relative.ID
			savedAt = info.ModTime()
		}
	}
	if newest == "" {
		return inheritance{}, savedAt
	}
	earlier, err := s.Request(newest)
	if err != nil {
		// The draft may have outlived a damaged request. It needs no more than the id.
		earlier = r
		earlier.ID = newest
	}
	filled, err := s.ReadDraft(earlier)
	s.Report(err)
	found = inheritance{from: earlier, draft: filled, sources: []string{newest}, moves: !s.IsWaiting(newest)}
	if earlier.Agent == r.Agent {
		result, _ := s.Result(newest)
		found.round = r.Sheet().CarryOver(filled, result)
	}
	if err != nil || !filled.Touched() && found.round == nil {
		return inheritance{}, savedAt
	}
	return found, savedAt
}

func (s *Store) fromEarlierRound(r Request, id string) inheritance {
	earlier, err := s.Request(id)
	s.Report(err)
	if err != nil {
		return inheritance{}
	}
	result, _ := s.Result(id)
	filled := r.Sheet()
	round := filled.CarryOver(s.Sheet(earlier), result)
	if round == nil {
		return inheritance{}
	}
	return inheritance{from: earlier, draft: filled, round: round, sources: []string{id}}
}

// notedIn is the request as it is stored, with its earlier round.
func (i inheritance) notedIn(r Request) Request {
	if i.draft != nil {
		r.Follows = i.from.ID
		r.Thread = i.from.thread()
		r.Round = i.round
	}
	return r
}

// handOver writes the draft of a request that is stored. An earlier round of another form keeps its own, in case it is asked again.
func (s *Store) handOver(i inheritance, r Request) error {
	if i.draft == nil {
		return nil
	}
	err := s.writeDraft(r.Header, i.draft.Draft())
	if err != nil || !i.moves {
		return err
	}
	unmark(s.roundPath(i.from.Header, i.from.ID))
	return s.retireDraft(i.from)
}
