package decisions

import (
	"cmp"
	"math"
	"slices"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/store"
)

// firstBatch is how many matches are judged at once when only the current ones are wanted.
const firstBatch = 500

// Decision is one answer in the record.
type Decision struct {
	*store.Record
	Answer       answer.Answer
	Question     int              // Question is the answer's index in its form.
	FollowUpTo   []Opener         // FollowUpTo lists the answers that led to the question, the nearest first.
	Shown        []files.Original // Shown lists the files on which the answer rests.
	SupersededBy string           // SupersededBy is the amendment of the whole form.
	ReplacedBy   string           // ReplacedBy is a later form that answered the question again. It may have been forgotten.
	LaterIn      string           // LaterIn is a later form with an answer that may or may not replace this one.
	StandsIn     bool             // StandsIn says that the query matched only an older answer, which this one replaces.
}

// Query picks decisions.
type Query struct {
	ProjectKey string // ProjectKey names one project, or is "" for every project.
	Words      string // Words must all occur, in any case. "ID#2" is the answer that was number 2 in a form.
	Limit      int    // Limit is 0 for no limit.
	Current    bool   // Current gives, in place of an answer that was amended or replaced, the one that stands now.
}

// Search lists matches, newest first, and counts those past the limit. With Current, a count of hundreds can be too high.
func Search(st *store.Store, query Query) (found []Decision, more int) {
	all := search(st, query)
	return all.decisions, all.more
}

// findings is the outcome of a search.
type findings struct {
	decisions []Decision
	more      int
	// isEstimate says that more includes matches that may have been replaced.
	isEstimate bool
}

// match is an answer that a search has found.
type match struct {
	ledger *ledger
	place
}

func search(st *store.Store, query Query) findings {
	Recover(st)
	shelves := []store.Shelf{st.Shelf(query.ProjectKey)}
	if query.ProjectKey == "" {
		shelves = st.Shelves()
	}
	var ledgers []*ledger
	for _, shelf := range shelves {
		ledgers = append(ledgers, newLedger(shelf))
	}
	hits := matchingLines(ledgers, query.Words)
	limit := cmp.Or(query.Limit, math.MaxInt)
	s := searcher{store: st, records: map[string]*store.Record{}, standsIn: map[match]bool{}}
	var matches []match
	if query.Current {
		matches, hits = s.currentMatches(hits, limit)
	} else {
		matches, hits = s.firstMatches(hits, limit)
	}
	listed := matches[:min(limit, len(matches))]
	return findings{s.decisions(listed), len(matches) - len(listed) + len(hits), query.Current && len(hits) > 0}
}

// searcher holds what one search has read.
type searcher struct {
	store    *store.Store
	records  map[string]*store.Record
	standsIn map[match]bool // This has every current match so far.
}

// record is nil if it cannot be read, or has no decision at that place.
func (s searcher) record(m match) *store.Record {
	if _, tried := s.records[m.id]; !tried {
		record, err := m.ledger.shelf.Read(m.id)
		s.store.Report(err)
		if err != nil {
			record = store.Record{}
		}
		s.records[m.id] = &record
	}
	if answers := s.records[m.id].Result.Answers; m.q >= len(answers) || !isDecision(answers[m.q]) {
		return nil
	}
	return s.records[m.id]
}

// firstMatches also returns the hits that it did not come to.
func (s searcher) firstMatches(hits []hit, limit int) (matches []match, rest []hit) {
	for ; len(hits) > 0 && len(matches) < limit; hits = hits[1:] {
		if m, whole := hits[0].match(); whole && s.record(m) != nil {
			matches = append(matches, m)
		}
	}
	return matches, hits
}

// currentMatches judges hits in growing batches until it has enough, and returns the hits that are left.
func (s searcher) currentMatches(hits []hit, limit int) (matches []match, rest []hit) {
	for size := firstBatch; len(hits) > 0 && len(matches) < limit; size *= 4 {
		var batch []match
		for _, hit := range hits[:min(size, len(hits))] {
			if m, whole := hit.match(); whole {
				batch = append(batch, m)
			}
		}
		hits = hits[min(size, len(hits)):]
		for l, places := range byLedger(batch) {
			matches = append(matches, s.standingFor(l, places)...)
		}
	}
	slices.SortFunc(matches, func(a, b match) int {
		newestFirst := b.ledger.recordedAt(b.id).Compare(a.ledger.recordedAt(a.id))
		return cmp.Or(newestFirst, cmp.Compare(a.id, b.id), cmp.Compare(a.q, b.q))
	})
	return matches, hits
}

// standingFor lists the answers that stand for some that matched, and any later ones that
// put those in doubt. It leaves out what the search has found before.
func (s searcher) standingFor(l *ledger, places []place) (added []match) {
	add := func(at place, standsIn bool) {
		m := match{l, at}
		stoodIn, known := s.standsIn[m]
		if !known && l.has(at) {
			added = append(added, m)
		}
		s.standsIn[m] = standsIn && (stoodIn || !known)
	}
	var doubts []place
	for _, at := range places {
		if !l.has(at) {
			s.record(match{l, at}) // This reports a damaged record.
		}
	}
	for from, now := range l.current(places) {
		add(now, from != now)
		if doubt := l.standings[now].doubtedBy; doubt.id != "" {
			doubts = append(doubts, doubt)
		}
	}
	for _, now := range l.current(doubts) {
		if _, known := s.standsIn[match{l, now}]; !known {
			add(now, false)
		}
	}
	return added
}

func byLedger(matches []match) map[*ledger][]place {
	places := map[*ledger][]place{}
	for _, m := range matches {
		places[m.ledger] = append(places[m.ledger], m.place)
	}
	return places
}

func (s searcher) decisions(matches []match) []Decision {
	for l, places := range byLedger(matches) {
		l.judge(places, nil)
	}
	var found []Decision
	hashes := files.Hashes{}
	for _, m := range matches {
		record := s.record(m)
		if record == nil {
			continue
		}
		var openers []Opener
		if record.FollowUps > 0 && m.ledger.has(m.place) {
			openers = m.ledger.openers(m.place)
		}
		judged := m.ledger.standings[m.place]
		found = append(found, Decision{
			Record:       record,
			Answer:       record.Result.Answers[m.q],
			Question:     m.q,
			FollowUpTo:   openers,
			Shown:        hashes.Originals(m.ledger.grounds(m.place), record.Directory),
			SupersededBy: m.ledger.form(m.id).successor(),
			ReplacedBy:   judged.replacedBy.id,
			LaterIn:      judged.doubtedBy.id,
			StandsIn:     s.standsIn[m],
		})
	}
	return found
}
