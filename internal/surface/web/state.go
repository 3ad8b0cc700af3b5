package web

import (
	"encoding/json"
	"net/http"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
)

// state is what is entered in a form.
type state struct {
	Revision string       `json:"revision"` // Revision names the content of the draft.
	Ended    string       `json:"ended"`    // Ended says why the form is over, if it is.
	Touched  bool         `json:"touched"`
	Note     string       `json:"note"`
	Entries  []entryState `json:"entries"`
	// EndsOnCommit says that settling the form's one question now submits it.
	EndsOnCommit bool `json:"endsOnCommit"`
	// The first route for actions puts the action's outcome here.
	outcome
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
	releasedEntry
}

func revisionOf(draft sheet.Draft) string {
	content, _ := json.Marshal(draft)
	return store.Key(string(content))
}

func stateOf(s *sheet.Sheet) state {
	draft := s.Draft()
	current := state{Revision: revisionOf(draft), Touched: s.Touched(), Note: draft.Note, EndsOnCommit: s.SubmitsOnCommit(s.Start())}
	for q, entry := range draft.Entries {
		page := s.Page(q)
		chosen := []int{}
		if page.Choices != nil {
			chosen = page.Choices.Chosen()
		}
		current.Entries = append(current.Entries, entryState{
			State:         page.State,
			Source:        page.Source,
			Missing:       page.Missing,
			Chosen:        chosen,
			Other:         entry.Other,
			Text:          entry.Text,
			Note:          entry.Note,
			OptionNotes:   entry.OptionNotes,
			Review:        safeLines(s.Review(q)),
			releasedEntry: releasedEntryOf(s, page, chosen),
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
