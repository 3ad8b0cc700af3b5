package decisions

import (
	"slices"
	"sync"
	"time"

	"github.com/parley/parley/internal/store"
)

// place names an answer by its form and the index of its question.
type place struct {
	id string
	q  int
}

// ledger reads one project's record, each file once and only if it is needed.
type ledger struct {
	shelf       store.Shelf
	searchIndex func() []byte
	timeline    func() timeline
	forms       map[string]*recorded
	standings   map[place]standing
}

func newLedger(shelf store.Shelf) *ledger {
	searchIndex := sync.OnceValue(shelf.SearchIndex().Read)
	return &ledger{
		shelf:       shelf,
		searchIndex: searchIndex,
		timeline:    sync.OnceValue(func() timeline { return timelineOf(searchIndex()) }),
		forms:       map[string]*recorded{},
		standings:   map[place]standing{},
	}
}

// recorded is what a ledger knows of a form.
type recorded struct {
	*store.Outline // This is nil for a form with no record.
	successor      func() string
	memos          func() map[int]store.Memo
	twinCounts     map[string]int
	matcher        Matcher
	exchanges      map[int]*exchange
	origins        map[int]origin
}

func (l *ledger) form(id string) *recorded {
	if l.forms[id] == nil {
		l.forms[id] = &recorded{
			Outline:   l.shelf.ReadRaw(id).Outline(),
			successor: sync.OnceValue(func() string { return l.shelf.Successor(id) }),
			memos:     sync.OnceValue(func() map[int]store.Memo { return l.shelf.Memos(id) }),
			exchanges: map[int]*exchange{},
			origins:   map[int]origin{},
		}
	}
	return l.forms[id]
}

// has reports whether the record has a question at a place, answered or not.
func (l *ledger) has(at place) bool {
	f := l.form(at.id)
	return f.Outline != nil && at.q < f.Len()
}

// recordedAt needs a form that has a record.
func (l *ledger) recordedAt(id string) time.Time {
	if when, isIndexed := l.timeline().times[id]; isIndexed {
		return when
	}
	return l.form(id).Decided
}

// exchange is nil where there is no decision.
func (l *ledger) exchange(at place) *exchange {
	if !l.has(at) {
		return nil
	}
	found := l.form(at.id).exchange(at.q)
	if found == nil || !isDecision(found.answer) {
		return nil
	}
	return found
}

// openers needs a place that the ledger has. It is nil for a question that is always asked.
func (l *ledger) openers(at place) []Opener {
	f := l.form(at.id)
	if !f.HasFollowUps {
		return nil
	}
	var openers []Opener
	for e := f.exchange(at.q); e != nil && e.parent != nil; e = e.parent {
		openers = append(openers, e.opener)
	}
	return openers
}

// exchange is nil if the question cannot be decoded.
func (f *recorded) exchange(q int) *exchange {
	if _, known := f.exchanges[q]; !known {
		f.exchanges[q] = f.decode(q)
	}
	return f.exchanges[q]
}

func (f *recorded) decode(q int) *exchange {
	question, ok := f.Question(q)
	if !ok {
		return nil
	}
	if f.twinCounts == nil {
		heading := f.Heading()
		f.matcher = MatcherOf(&heading)
		f.twinCounts = map[string]int{}
		for other := range f.Len() {
			f.twinCounts[f.twinKey(other)]++
		}
	}
	decoded := &exchange{
		question: question,
		answer:   f.Answer(q),
		keys:     f.matcher.keysOf(&question, q),
		title:    f.matcher.form.Title,
		prompt:   squeezed(question.Prompt),
		context:  squeezed(question.Context+question.Body) + f.matcher.filesOf(q),
		hasTwin:  f.twinCounts[f.twinKey(q)] > 1,
	}
	if parent := parentIn(f.matcher.form, q); parent != notAsked {
		decoded.parent = f.exchange(parent)
	}
	if decoded.parent != nil {
		decoded.opener = openerOf(question.ShowIf, &decoded.parent.question, decoded.parent.answer)
	}
	return decoded
}

// twinKey is the same for questions of the form that neither their prompts nor their branches tell apart.
func (f *recorded) twinKey(q int) string { return squeezed(f.Prompt(q)) + f.matcher.branchOf(q) }

// origin is where an answer comes from. An amendment passes on, as they were, the answers that it does not change.
type origin struct {
	store.Memo
	// isGuess marks an amendment of which nothing says whether it changed the answer.
	isGuess bool
}

// origin needs a place that the ledger has.
func (l *ledger) origin(at place) origin {
	f := l.form(at.id)
	if known, ok := f.origins[at.q]; ok {
		return known
	}
	memo := f.memos()[at.q]
	found := origin{Memo: store.Memo{Since: l.recordedAt(at.id)}}
	f.origins[at.q] = found // A damaged chain of amendments could go round.
	before := place{l.predecessor(at.id), at.q}
	switch {
	case !memo.Since.IsZero():
		found.Since = memo.Since
	case f.Amends == "":
	case !l.has(before):
		found.isGuess = true
	case sameChoice(l.form(before.id).Answer(at.q), f.Answer(at.q)):
		found = l.origin(before)
	}
	if memo.ReplacedBy != "" {
		found.ReplacedBy = memo.ReplacedBy
	}
	f.origins[at.q] = found
	return found
}

// since is when an answer was first given.
func (l *ledger) since(at place) time.Time { return l.origin(at).Since }

// amended is the same question in the last amendment of its form, which may have been forgotten.
func (l *ledger) amended(at place) place {
	versions := l.versionsFrom(at.id)
	return place{versions[len(versions)-1], at.q}
}

// predecessor is the version that an amendment replaced. That is not the one it began from, if two began from the same.
func (l *ledger) predecessor(id string) string {
	amends := l.form(id).Amends
	if amends == "" || l.form(amends).successor() == id {
		return amends
	}
	versions := l.versionsFrom(amends)
	return versions[max(0, slices.Index(versions, id)-1)]
}

// versionsFrom lists a form and its amendments in order.
func (l *ledger) versionsFrom(id string) []string {
	versions := []string{id}
	for next := l.form(id).successor(); store.ValidID(next) && !slices.Contains(versions, next); next = l.form(next).successor() {
		versions = append(versions, next)
	}
	return versions
}
