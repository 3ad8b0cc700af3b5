package decisions

import (
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/parley/parley/internal/store"
)

// Whether an answer still stands is worked out when it is read, from the records and the indexes that every
// release writes. Only what forgetting would destroy is written down, in memos.

// maxCompared bounds the later answers that one answer is compared with, of those that share its prompt or one of its keys.
const maxCompared = 200

// standing is what later forms mean for an answer. At most one of its places is set.
type standing struct {
	replacedBy place // This answer may be replaced in turn, or forgotten.
	doubtedBy  place // This answer is later, and may or may not replace it.
}

func (s standing) isReplaced() bool { return s.replacedBy.id != "" }

// judge works out the standings of some answers, as if those in without were not there.
// An answer of an amended form needs none, since its amendment speaks for it.
func (l *ledger) judge(places, without []place) {
	needsNone := func(at place) bool {
		_, known := l.standings[at]
		return known || !l.has(at) || l.form(at.id).successor() != ""
	}
	places = slices.DeleteFunc(slices.Clone(places), needsNone)
	if len(places) == 0 {
		return
	}
	oldest := slices.MinFunc(places, func(a, b place) int { return l.since(a).Compare(l.since(b)) })
	related := l.kinOf(places, l.since(oldest))
	for _, at := range places {
		l.standings[at] = l.standingAmong(at, related[at], without)
	}
}

func (l *ledger) standingAmong(at place, lists []*[]place, without []place) standing {
	var found standing
	for _, list := range lists {
		for later := range l.laterIn(*list, at) {
			if slices.Contains(without, later) {
				continue
			}
			switch l.bearing(later, at) {
			case replaces:
				return standing{replacedBy: later}
			case mayReplace:
				if now := l.amended(later); found.doubtedBy.id == "" && now.id != at.id && l.exchange(now) != nil {
					found.doubtedBy = now
				}
			}
		}
	}
	if forgotten := l.origin(at).ReplacedBy; forgotten != "" {
		return standing{replacedBy: place{forgotten, wholeForm}}
	}
	return found
}

// laterIn goes through the answers of other forms in a list that were recorded after one was given, newest first.
func (l *ledger) laterIn(list []place, at place) iter.Seq[place] {
	return func(yield func(place) bool) {
		count := 0
		for _, other := range slices.Backward(list) {
			when, isIndexed := l.timeline().times[other.id]
			if count == maxCompared || isIndexed && !when.After(l.since(at)) {
				return
			}
			if other.id == at.id {
				continue
			}
			if !yield(other) {
				return
			}
			count++
		}
	}
}

// bearing is unrelated unless both places have a decision, and they were given in that order.
func (l *ledger) bearing(later, earlier place) bearing {
	if l.exchange(later) == nil || l.exchange(earlier) == nil || !l.since(later).After(l.since(earlier)) {
		return unrelated
	}
	found := bearingOf(l.exchange(later), l.exchange(earlier))
	if l.origin(later).isGuess {
		return min(found, mayReplace)
	}
	return found
}

// current follows each answer through amendments and later forms to the one that stands now.
// It leaves out an answer whose last word was skipped or forgotten.
func (l *ledger) current(places []place) map[place]place {
	reached := make(map[place]place, len(places))
	for _, at := range places {
		reached[at] = at
	}
	// Each step leads to an answer that was given later, so the way cannot go round.
	for moving := places; len(moving) > 0; {
		var next []place
		for _, from := range moving {
			reached[from] = l.amended(reached[from])
			next = append(next, reached[from])
		}
		l.judge(next, nil)
		moving = slices.DeleteFunc(slices.Clone(moving), func(from place) bool { return !l.step(reached, from) })
	}
	return reached
}

// step moves on to the answer that replaces the one that was reached, and reports whether there is one.
func (l *ledger) step(reached map[place]place, from place) bool {
	at := reached[from]
	later := l.standings[at].replacedBy
	switch {
	case at != from && l.exchange(at) == nil:
	case later.id == "":
		return false
	case later.q != wholeForm && l.isOnward(at, l.amended(later)):
		reached[from] = later
		return true
	}
	delete(reached, from)
	return false
}

func (l *ledger) isOnward(from, to place) bool { return l.has(to) && l.since(to).After(l.since(from)) }

// keepReplaced comes before some answers are forgotten. It puts a memo on each answer
// that only they replace, so that forgetting revives no older answer.
func (l *ledger) keepReplaced(going []place) error {
	going = slices.DeleteFunc(slices.Clone(going), func(at place) bool { return l.exchange(at) == nil })
	if len(going) == 0 {
		return nil
	}
	replacers := map[place]string{}
	var replaced []place
	for later, lists := range l.kinOf(going, time.Time{}) {
		for _, list := range lists {
			for _, earlier := range *list {
				if replacers[earlier] == "" && earlier.id != later.id && l.bearing(later, earlier) == replaces {
					replacers[earlier] = later.id
					replaced = append(replaced, earlier)
				}
			}
		}
	}
	l.judge(replaced, going)
	changed := map[string]bool{}
	for _, at := range replaced {
		if judged, isLast := l.standings[at]; isLast && !judged.isReplaced() {
			memos := l.form(at.id).memos()
			memos[at.q] = store.Memo{Since: memos[at.q].Since, ReplacedBy: replacers[at]}
			changed[at.id] = true
		}
	}
	var failures []error
	for id := range changed {
		failures = append(failures, l.shelf.SetMemos(id, l.form(id).memos()))
	}
	return errors.Join(failures...)
}

// keepOrigins comes before a form is forgotten. It puts into memos which answers the form's amendment left as they were.
func (l *ledger) keepOrigins(id string) error {
	next := l.form(id).successor()
	memos := map[int]store.Memo{}
	for _, at := range l.placesIn(next) {
		if found := l.origin(at); !found.isGuess {
			memos[at.q] = found.Memo
		}
	}
	if len(memos) == 0 {
		return nil
	}
	return l.shelf.SetMemos(next, memos)
}

func (l *ledger) placesIn(id string) []place {
	var places []place
	for q := 0; l.has(place{id, q}); q++ {
		places = append(places, place{id, q})
	}
	return places
}
