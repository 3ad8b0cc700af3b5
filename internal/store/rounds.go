package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
)

// A form that ends without a submit may be asked again with changes. It leaves a marker with its
// outline, among those of its project and agent, so that a new form reads no request but the one that it continues.

const (
	// CarryTime is how long after a form has ended its answers are carried into a changed one.
	CarryTime = 24 * time.Hour
	// CarryTimeElsewhere holds instead for a form of another conversation, as after a restart of the agent.
	CarryTimeElsewhere = time.Hour
	// maxOpenRounds bounds the markers of one project and agent, and so the time that a new form spends on them.
	maxOpenRounds = 32
)

// openRound is the marker of a form that may be continued.
type openRound struct {
	ID       string        `json:"id"`
	Asker    string        `json:"asker,omitempty"`
	SentBack bool          `json:"sentBack,omitempty"`
	Created  time.Time     `json:"created"`
	Ended    time.Time     `json:"ended"`
	Outline  sheet.Outline `json:"outline"`
}

// hasRounds is false for the demo, for an amendment, which starts from answers of its own, and for a remote form, whose rounds are on its machine.
func (r Request) hasRounds() bool {
	return !r.Demo && r.Amends == "" && r.Earlier == nil && !r.IsRemote()
}

// thread is the same for all the rounds of a form.
func (h Header) thread() string { return cmp.Or(h.Thread, h.ID) }

func (s *Store) roundPath(h Header, id string) string {
	return s.Path(roundsDir, Key(h.Key(), h.Agent), id)
}

// openRounds lists the markers of a form's project and agent, newest first, and removes those that are spent. It needs the store's lock.
func (s *Store) openRounds(h Header) []openRound {
	var rounds []openRound
	dir := s.roundPath(h, "")
	for _, id := range names(dir) {
		var round openRound
		data, _ := osutil.ReadFile(filepath.Join(dir, id))
		if json.Unmarshal(data, &round) == nil && round.ID == id && round.endedWithin(CarryTime) {
			rounds = append(rounds, round)
		} else {
			unmark(s.roundPath(h, id))
		}
	}
	slices.SortFunc(rounds, func(a, b openRound) int { return cmp.Or(b.Ended.Compare(a.Ended), b.Created.Compare(a.Created)) })
	for len(rounds) > maxOpenRounds {
		unmark(s.roundPath(h, rounds[len(rounds)-1].ID))
		rounds = rounds[:len(rounds)-1]
	}
	return rounds
}

// endedWithin is false for a time in the future.
func (o openRound) endedWithin(span time.Duration) bool {
	age := osutil.Now().Sub(o.Ended)
	return age >= 0 && age <= span
}

// continued lists the open rounds that a request continues, those of its own conversation first.
func (r Request) continued(rounds []openRound) []openRound {
	if rounds == nil {
		return nil
	}
	outline := sheet.OutlineOf(r.Form)
	var own, others []openRound
	for _, round := range rounds {
		sameAsker := round.Asker == r.Asker
		elsewhere := !sameAsker && round.Asker != "" && r.Asker != ""
		switch {
		case elsewhere && !round.endedWithin(CarryTimeElsewhere):
		case r.NoProject && !sameAsker:
			// Forms in the home folder share a key, and may be about anything.
		case !outline.Continues(round.Outline, sheet.Link{SentBack: round.SentBack, OtherConversation: elsewhere}):
		case sameAsker:
			own = append(own, round)
		default:
			others = append(others, round)
		}
	}
	return append(own, others...)
}

// noteEnding keeps the markers in step with a form's result. Only the latest round of a form can be continued, and none after a submit.
func (s *Store) noteEnding(r Request, result answer.Result) error {
	if !r.hasRounds() {
		return nil
	}
	if ValidID(r.Follows) {
		unmark(s.roundPath(r.Header, r.Follows))
	}
	if result.Status == answer.Submitted {
		// This also finds the earlier rounds of a form that was asked afresh.
		for _, round := range r.continued(s.openRounds(r.Header)) {
			unmark(s.roundPath(r.Header, round.ID))
		}
		return s.retireEarlierRounds(r)
	}
	marker, err := json.Marshal(openRound{
		ID:       r.ID,
		Asker:    r.Asker,
		SentBack: result.Status == answer.Returned,
		Created:  r.Created,
		Ended:    result.Ended,
		Outline:  sheet.OutlineOf(r.Form),
	})
	if err != nil {
		return err
	}
	return mark(s.roundPath(r.Header, r.ID), string(marker))
}

// retireEarlierRounds keeps their drafts from coming back once a later round is submitted.
func (s *Store) retireEarlierRounds(r Request) error {
	var failures []error
	for r.Follows != "" {
		earlier, err := s.Request(r.Follows)
		if err != nil || !earlier.Created.Before(r.Created) {
			break
		}
		if !s.IsWaiting(earlier.ID) {
			failures = append(failures, s.retireDraft(earlier))
		}
		r = earlier
	}
	return errors.Join(failures...)
}
