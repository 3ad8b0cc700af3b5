package web

import (
	"encoding/json"
	"net/http"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/store/live"
	"github.com/parley/parley/internal/surface/listing"
	"github.com/parley/parley/internal/surface/report"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/text/safe"
)

// state is what is entered in a form.
type state struct {
	Revision string `json:"revision"` // Revision names the content of the draft.
	Ended    string `json:"ended"`    // Ended says why the form is over, if it is.
	// OnceStored is set while a remote form's result is on its way. It takes the place of Ended
	// when a later state has none and the same Status. Status is empty for answers that came too late.
	OnceStored string        `json:"onceStored,omitempty"`
	Status     answer.Status `json:"status,omitempty"`
	Touched    bool          `json:"touched"`
	Note       string        `json:"note"`
	Entries    []entryState  `json:"entries"`
	// Spares are the other versions of texts, and Clashes counts those that the person has yet to look at.
	Spares  []spareView `json:"spares"`
	Clashes int         `json:"clashes"`
	// Unsent is set once the form is over.
	Unsent *live.Unsent `json:"unsent,omitempty"`
	// Sent is set if it ended with answers.
	Sent *sentView `json:"sent,omitempty"`
	// EndsOnCommit says that settling the form's one question now submits it.
	EndsOnCommit bool `json:"endsOnCommit"`
	// The first route for actions puts the action's outcome here.
	outcome
}

// standing is what a question's entry amounts to.
type standing struct {
	State   answer.State  `json:"state"`
	Source  answer.Source `json:"source"`
	Missing bool          `json:"missing"`
	Review  []answer.Line `json:"review"`
}

type entryState struct {
	standing
	// Key names the answer. An action on the question carries it back.
	Key string `json:"key"`
	// IfShown is set for a hidden question, so that the page can bring it back without waiting for the server.
	IfShown     *standing      `json:"ifShown,omitempty"`
	Problem     string         `json:"problem"`
	Reading     string         `json:"reading"`     // Reading is a number or a date as it was understood.
	Plain       string         `json:"plain"`       // Plain is that value as a result spells it.
	Replaceable bool           `json:"replaceable"` // Replaceable says that the text of a number or a date may be selected.
	Chosen      []int          `json:"chosen"`      // In a rank, Chosen is the order that the person has given.
	ChosenNames []string       `json:"chosenNames"` // These are the labels of Chosen, since the page may not have those rows.
	Other       string         `json:"other"`
	Text        string         `json:"text"`
	Note        string         `json:"note"`
	Message     string         `json:"message"`
	OptionNotes map[int]string `json:"optionNotes"`
	// Attachments are only described, since the state is polled.
	Attachments []attachmentView `json:"attachments"`
	releasedEntry
}

type spareView struct {
	sheet.Writing
	Shown answer.Line `json:"shown"`
}

func sparesOf(s *sheet.Sheet) []spareView {
	views := []spareView{}
	for _, page := range s.Unfolded().Pages() {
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
	unfolded := s.Unfolded()
	for q, entry := range draft.Entries {
		view := entryStateOf(s, s.Page(q), entry)
		if !s.Shows(q) {
			view.IfShown = new(standingOf(unfolded, unfolded.Page(q)))
		}
		current.Entries = append(current.Entries, view)
	}
	return current
}

func standingOf(s *sheet.Sheet, page sheet.Page) standing {
	return standing{State: page.State, Source: page.Source, Missing: page.Missing, Review: safeLines(s.Review(page.Question))}
}

func entryStateOf(s *sheet.Sheet, page sheet.Page, entry sheet.Entry) entryState {
	view := entryState{
		standing:    standingOf(s, page),
		Key:         answerKey(entry),
		Problem:     page.Problem,
		Chosen:      []int{},
		ChosenNames: []string{},
		Other:       entry.Other,
		Text:        entry.Text,
		Note:        entry.Note,
		Message:     entry.Message,
		OptionNotes: entry.OptionNotes,
		Attachments: attachmentsOf(s.ID, entry.Attachments),
	}
	if page.Choices != nil {
		view.Chosen = page.Choices.Chosen()
	}
	for _, index := range view.Chosen {
		view.ChosenNames = append(view.ChosenNames, safe.Line(markdown.PlainLabel(page.Choices.Row(index).Label)))
	}
	if value := page.Value(); value != nil {
		view.Reading = value.Reading
		view.Replaceable = value.Replaceable
		view.Plain = value.Plain
	}
	view.releasedEntry = releasedEntryOf(s, page, view.Chosen)
	return view
}

// currentState is null if the page already has it.
func (s *server) currentState(r *http.Request, request store.Request) (any, error) {
	filled, draftErr := s.store.ReadDraft(request)
	result, err := s.store.Ending(request.ID)
	switch {
	case err != nil:
		return nil, err
	case result.Status != answer.Pending:
		return s.endedState(request, "")
	case draftErr != nil:
		return nil, draftErr // The page keeps what it shows, and asks again.
	case revisionOf(filled.Draft()) == r.URL.Query().Get("known"):
		return nil, nil
	}
	return stateOf(filled), nil
}

// endedState takes the status with which this page has just ended the form, or "".
func (s *server) endedState(request store.Request, endedHere answer.Status) (state, error) {
	result, isOnItsWay := s.store.Queued(request.ID)
	var err error
	if !isOnItsWay {
		result, err = s.store.Result(request.ID)
	}
	unsent := live.UnsentOf(s.store, request)
	for _, missed := range report.MissedChoices(s.store, request.ID) {
		unsent.Texts = append(unsent.Texts, answer.Line{Label: missed.Heading, Text: missed.Text})
	}
	safeLines(unsent.Texts)
	ended := state{Ended: listing.EndedElsewhere(s.store, request.Header, result), Status: result.Status, Unsent: &unsent}
	ended.Sent = s.sentOf(request, result)
	sending := listing.SendingElsewhere(request.Header)
	wasOvertaken := s.store.WasOvertaken(request.ID)
	if result.Status == endedHere && !wasOvertaken {
		ended.Ended = sheet.EndedHere(result)
		sending = listing.Sending(request.Header)
	}
	switch {
	case isOnItsWay:
		ended.OnceStored = ended.Ended
		ended.Ended = sending
	case wasOvertaken:
		ended.Status = ""
	}
	return ended, err
}
