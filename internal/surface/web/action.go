package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/surface"
)

// pageOps are the actions that the page may send.
var pageOps = []sheet.Op{
	sheet.Tick, sheet.Enter, sheet.Commit, sheet.Skip, sheet.TakeOffer, sheet.Write, sheet.EnterField,
	sheet.AcceptRecommended, sheet.Submit, sheet.SendBack, sheet.Cancel,
}

// action is one thing that the person did. A tick says which way it went, so
// that sending it twice does no harm.
type action struct {
	Op  sheet.Op        `json:"op"`
	At  *sheet.Position `json:"at"`
	Row int             `json:"row"`
	On  bool            `json:"on"`
	sheet.Slot
	Text     string `json:"text"`
	Revision string `json:"revision"` // Revision is that of the draft which the person saw.
}

func (s *server) act(r *http.Request, request store.Request) (any, error) {
	var a action
	err := json.NewDecoder(r.Body).Decode(&a)
	if err != nil || a.Question < 0 || a.Question >= len(request.Form.Questions) {
		return nil, errors.Join(errBadRequest, err)
	}
	var step sheet.Step
	var refusal error
	edited, err := s.store.Edit(request, func(filled *sheet.Sheet) error {
		if a.Op == sheet.TakeOffer {
			decisions.Recall(s.store, request, filled)
		}
		step, refusal = a.apply(filled)
		return nil
	})
	if err == nil && step.Result != nil {
		_, err = decisions.Finish(s.store, request, *step.Result)
	}
	switch {
	case errors.Is(refusal, errBadRequest):
		return nil, refusal
	case errors.Is(err, store.ErrEnded):
		return s.currentState(r, request)
	case err != nil:
		return nil, err
	case step.Result != nil:
		return state{Ended: sheet.EndedHere(*step.Result)}, nil
	}
	current := stateOf(edited)
	current.Step = stepView{To: step.To, Open: step.Open, Notice: step.Notice}
	if refusal != nil {
		canSkip := a.At != nil && slices.Contains(edited.Visible(), a.At.Page) && edited.Page(a.At.Page).CanSkip
		current.Refusal = surface.Explain(refusal, canSkip)
	}
	return current, nil
}

func (a action) apply(s *sheet.Sheet) (sheet.Step, error) {
	if a.At == nil {
		return a.applyAsReleased(s)
	}
	if !slices.Contains(pageOps, a.Op) {
		return sheet.Step{}, fmt.Errorf("%w: unknown op", errBadRequest)
	}
	before := s.Draft()
	step, err := s.Do(sheet.Action{Op: a.Op, At: *a.At, Via: answer.ViaBrowser, Row: a.Row, On: a.On, Slot: a.Slot, Text: a.Text})
	if step.SendsAnswers() && a.Revision != revisionOf(before) {
		// The choice that the action made stays in the draft. Only the ending is held back.
		return sheet.Step{}, sheet.ErrChanged
	}
	return step, err
}
