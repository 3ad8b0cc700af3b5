package web

import (
	"encoding/json"
	"net/http"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/store/live"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/text/safe"
)

// state is what is entered in a form.
type state struct {
	Revision string       `json:"revision"` // Revision names the content of the draft.
	Ended    string       `json:"ended"`    // Ended says why the form is over, if it is.
	Touched  bool         `json:"touched"`
	Note     string       `json:"note"`
	Entries  []entryState `json:"entries"`
	// Spares are the other versions of texts, and Clashes counts those that the person has yet to look at.
	Spares  []spareView `json:"spares"`
	Clashes int         `json:"clashes"`
	// Unsent is set once the form is over.
	Unsent *live.Unsent `json:"unsent,omitempty"`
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
	ChosenNames []string       `json:"chosenNames"` // These are the labels of Chosen, since the page may not have those rows.
	Other       string         `json:"other"`
	Text        string         `json:"text"`
	Note        string         `json:"note"`
	Message     string         `json:"message"`
	OptionNotes map[int]string `json:"optionNotes"`
	Review      []answer.Line  `json:"review"`
	releasedEntry
}

type spareView struct {
	sheet.Writing
	Shown answer.Line `json:"shown"`
}

func sparesOf(s *sheet.Sheet) []spareView {
	views := []spareView{}
	for _, page := range s.Pages() {
		lines := safeLines(s.SpareLines(page))
		for i, spare := range s.Spares(page) {
			views = append(views, spareView{spare, lines[i]})
		}
	}
	return views
}

func revisionOf(draft sheet.Draft) string {
	content, _ := json.Marshal(draft)
	return store.Key(string(content))
}

func stateOf(s *sheet.Sheet) state {
	draft := s.Draft()
	current := state{
		Revision:     revisionOf(draft),
		Touched:      s.Touched(),
		Note:         draft.Note,
		Spares:       sparesOf(s),
		Clashes:      s.Clashes(),
		EndsOnCommit: s.SubmitsOnCommit(s.Start()),
	}
	for q, entry := range draft.Entries {
		page := s.Page(q)
		chosen := []int{}
		if page.Choices != nil {
			chosen = page.Choices.Chosen()
		}
		names := []string{}
		for _, index := range chosen {
			names = append(names, safe.Line(markdown.PlainLabel(page.Choices.Row(index).Label)))
		}
		current.Entries = append(current.Entries, entryState{
			State:         page.State,
			Source:        page.Source,
			Missing:       page.Missing,
			Chosen:        chosen,
			ChosenNames:   names,
			Other:         entry.Other,
			Text:          entry.Text,
			Note:          entry.Note,
			Message:       entry.Message,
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
		return s.endedState(request, sheet.EndedElsewhere)
	case revisionOf(filled.Draft()) == r.URL.Query().Get("known"):
		return nil, nil
	}
	return stateOf(filled), nil
}

func (s *server) endedState(request store.Request, word func(answer.Result) string) (state, error) {
	result, err := s.store.Result(request.ID)
	unsent := live.UnsentOf(s.store, request)
	safeLines(unsent.Texts)
	return state{Ended: word(result), Unsent: &unsent}, err
}
