package web

import (
	"encoding/json"
	"net/http"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
)

// state is what is entered in a form, and what came of the last action.
type state struct {
	Revision string       `json:"revision"` // Revision names the content of the draft.
	Ended    string       `json:"ended"`    // Ended says why the form is over, if it is.
	Refusal  string       `json:"refusal"`  // Refusal says why the action was not taken.
	Step     stepView     `json:"step"`
	Touched  bool         `json:"touched"`
	Note     string       `json:"note"`
	Entries  []entryState `json:"entries"`
	releasedState
}

type stepView struct {
	To     *sheet.Position `json:"to"`
	Open   *sheet.Slot     `json:"open"`
	Notice string          `json:"notice"`
}

type entryState struct {
	State       answer.State   `json:"state"`
	Source      answer.Source  `json:"source"`
	Missing     bool           `json:"missing"`
	Chosen      []int          `json:"chosen"`
	Other       string         `json:"other"`
	Text        string         `json:"text"`
	Note        string         `json:"note"`
	OptionNotes map[int]string `json:"optionNotes"`
	Review      []answer.Line  `json:"review"`
	// These say what the question's main button does, by how the person came to the question.
	Onward           onward `json:"onward"`
	OnwardFromReview onward `json:"onwardFromReview"`
	releasedEntry
}

// onward is a button that either turns the page at once, or sends an action.
type onward struct {
	Label string          `json:"label"`
	To    *sheet.Position `json:"to"`
	Op    sheet.Op        `json:"op"`
}

func onwardOf(s *sheet.Sheet, at sheet.Position) onward {
	if s.SubmitsOnCommit(at) {
		return onward{Label: "Submit", Op: sheet.Commit}
	}
	// Next chooses nothing, like Tab in the terminal.
	return onward{Label: "Next", To: new(s.Next(at))}
}

func revisionOf(draft sheet.Draft) string {
	content, _ := json.Marshal(draft)
	return store.Key(string(content))
}

func stateOf(s *sheet.Sheet) state {
	draft := s.Draft()
	current := state{Revision: revisionOf(draft), Touched: s.Touched(), Note: draft.Note, releasedState: releasedStateOf(s)}
	for q, entry := range draft.Entries {
		page := s.Page(q)
		chosen := []int{}
		if page.Choices != nil {
			chosen = page.Choices.Chosen()
		}
		current.Entries = append(current.Entries, entryState{
			State:            page.State,
			Source:           page.Source,
			Missing:          page.Missing,
			Chosen:           chosen,
			Other:            entry.Other,
			Text:             entry.Text,
			Note:             entry.Note,
			OptionNotes:      entry.OptionNotes,
			Review:           safeLines(s.Review(q)),
			Onward:           onwardOf(s, sheet.Position{Page: q}),
			OnwardFromReview: onwardOf(s, sheet.Position{Page: q, FromReview: true}),
			releasedEntry:    releasedEntryOf(page.Choices, chosen),
		})
	}
	return current
}

// currentState is null if the page already has it.
func (s *server) currentState(r *http.Request, request store.Request) (any, error) {
	filled := s.store.Sheet(request)
	result, err := s.store.Result(request.ID)
	switch {
	case err != nil:
		return nil, err
	case result.Status != answer.Pending:
		return state{Ended: sheet.EndedElsewhere(result)}, nil
	case revisionOf(filled.Draft()) == r.URL.Query().Get("known"):
		return nil, nil
	}
	return stateOf(filled), nil
}
