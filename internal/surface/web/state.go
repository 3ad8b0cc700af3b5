package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/live"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
)

// state is what is entered in a form. Revision names its content.
type state struct {
	Revision     string       `json:"revision"`
	Ended        string       `json:"ended"`   // why the form is over, if it is
	Refusal      string       `json:"refusal"` // why the action was not taken
	Touched      bool         `json:"touched"`
	EndsOnCommit bool         `json:"endsOnCommit"`
	Note         string       `json:"note"`
	Entries      []entryState `json:"entries"`
}

type entryState struct {
	State       answer.State   `json:"state"`
	Source      answer.Source  `json:"source"`
	Missing     bool           `json:"missing"`
	Picks       []int          `json:"picks"`
	OtherChosen bool           `json:"otherChosen"`
	NoneChosen  bool           `json:"noneChosen"`
	Other       string         `json:"other"`
	Text        string         `json:"text"`
	Note        string         `json:"note"`
	OptionNotes map[int]string `json:"optionNotes"`
	Review      []sheet.Item   `json:"review"`
}

func revisionOf(s *sheet.Sheet) string {
	draft, _ := json.Marshal(s.Draft())
	return store.Key(string(draft))
}

func stateOf(s *sheet.Sheet, request store.Request) state {
	current := state{Revision: revisionOf(s), Touched: s.Touched(), EndsOnCommit: s.EndsOnCommit() && !request.Review, Note: s.Note()}
	for q := range s.Len() {
		e := s.Entry(q)
		current.Entries = append(current.Entries, entryState{
			s.State(q), s.Source(q), s.Missing(q), append([]int{}, s.Picks(q)...), s.OtherChosen(q), s.NoneChosen(q),
			e.Other, e.Text, e.Note, e.OptionNotes, safeItems(s.Review(q)),
		})
	}
	return current
}

// currentState is null if the page already has it.
func (s *server) currentState(r *http.Request, request store.Request) (any, error) {
	filled := s.store.Sheet(request)
	switch result, err := s.store.Result(request.ID); {
	case err != nil:
		return nil, err
	case result.Status != answer.Pending:
		return state{Ended: live.Explain(result)}, nil
	case revisionOf(filled) == r.URL.Query().Get("known"):
		return nil, nil
	}
	return stateOf(filled, request), nil
}

// action is one thing that the person did. A choice says which way it went, so
// that sending it twice does no harm.
type action struct {
	Op       string     `json:"op"`
	Question int        `json:"question"`
	Option   int        `json:"option"`
	On       bool       `json:"on"`
	Kind     sheet.Kind `json:"kind"`
	Text     string     `json:"text"`
	Revision string     `json:"revision"` // of what the person saw when they ended the form
}

func (s *server) act(r *http.Request, request store.Request) (any, error) {
	var a action
	if err := json.NewDecoder(r.Body).Decode(&a); err != nil || a.Question < 0 || a.Question >= len(request.Form.Questions) {
		return nil, errors.Join(errBadRequest, err)
	}
	var result answer.Result
	edited, err := s.store.Edit(request, func(filled *sheet.Sheet) (err error) {
		if a.Op == "earlier" {
			s.store.Recall(request, filled)
		}
		result, err = a.apply(filled)
		return err
	})
	refusal, refused := errors.AsType[sheet.Refusal](err)
	if err == nil && result.Status != "" {
		if result, err = s.store.Finish(request, result); err == nil {
			return state{Ended: farewells[result.Status]}, nil
		}
	}
	switch {
	case errors.Is(err, store.ErrEnded):
		return s.currentState(r, request)
	case err != nil && !refused:
		return nil, err
	}
	current := stateOf(edited, request)
	current.Refusal = string(refusal)
	return current, nil
}

var farewells = map[answer.Status]string{
	answer.Submitted: "Your answers are submitted.", answer.Returned: "The form is sent back.", answer.Cancelled: "The form is cancelled.",
}

// apply returns a result only for an action that ends the form.
func (a action) apply(s *sheet.Sheet) (result answer.Result, err error) {
	q := a.Question
	toggle := func(now bool, pick func() error) error {
		if now == a.On && s.Several(q) {
			return nil
		}
		return pick()
	}
	switch a.Op {
	case "pick":
		err = toggle(s.Picked(q, a.Option), func() error { return s.Pick(q, a.Option) })
	case "other":
		err = toggle(s.OtherChosen(q), func() error { return s.PickOther(q) })
	case "none":
		err = toggle(s.NoneChosen(q), func() error { return s.PickNone(q) })
	case "write":
		err = s.Write(sheet.Slot{Kind: a.Kind, Question: q, Option: a.Option}, a.Text)
	case "earlier":
		err = s.TakeOffer(q)
	case "skip":
		err = s.Skip(q)
	case "commit":
		err = s.Commit(q)
	case "acceptRecommended":
		_, err = s.AcceptRecommended()
	case "cancel":
		result = s.Cancel(answer.ViaBrowser, answer.ByUser)
	case "submit", "return":
		if a.Revision != revisionOf(s) {
			return result, sheet.ErrChanged
		}
		return map[string]func(answer.Via) (answer.Result, error){"submit": s.Submit, "return": s.Return}[a.Op](answer.ViaBrowser)
	default:
		err = fmt.Errorf("%w: unknown op", errBadRequest)
	}
	return result, err
}
