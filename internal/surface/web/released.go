package web

import (
	"net/http"
	"slices"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/store/live"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/text/safe"
)

// This file keeps the routes' first shapes working, which the page itself no
// longer uses. Programs rely on them, and so does a tab that stayed open across
// an upgrade with text still to send.

type releasedForm struct {
	heading
	Questions []releasedQuestion `json:"questions"`
}

type releasedQuestion struct {
	LabelHTML          string     `json:"labelHTML"`
	PromptHTML         string     `json:"promptHTML"`
	ContextHTML        string     `json:"contextHTML"`
	BodyHTML           string     `json:"bodyHTML"`
	RecommendationHTML string     `json:"recommendationHTML"`
	CaveatsHTML        string     `json:"caveatsHTML"`
	Placeholder        string     `json:"placeholder"`
	OptionCount        int        `json:"optionCount"`
	Recommended        []int      `json:"recommended"`
	IsText             bool       `json:"isText"`
	Several            bool       `json:"several"`
	HasOther           bool       `json:"hasOther"`
	HasNone            bool       `json:"hasNone"`
	CanSkip            bool       `json:"canSkip"`
	Offer              *offerView `json:"offer"`
}

func (s *server) describeAsReleased(_ *http.Request, request store.Request) (any, error) {
	filled := live.Sheet(s.store, request)
	view := releasedForm{heading: headingOf(request)}
	for q, asked := range request.Form.Questions {
		page := filled.Page(q)
		question := releasedQuestion{
			LabelHTML:          markdown.LabelHTML(asked.Label),
			PromptHTML:         markdown.HTML(asked.Prompt),
			ContextHTML:        markdown.HTML(asked.Context),
			BodyHTML:           markdown.HTML(asked.Body),
			RecommendationHTML: markdown.HTML(asked.Recommendation),
			CaveatsHTML:        markdown.HTML(asked.Caveats),
			Placeholder:        safe.Text(asked.Placeholder),
			OptionCount:        len(asked.Options),
			Recommended:        []int{},
			IsText:             page.Input != nil,
			CanSkip:            page.CanSkip,
			Offer:              offerOf(page.Offer),
		}
		if choices := page.Choices; choices != nil {
			question.Recommended = append(question.Recommended, choices.Recommended()...)
			question.Several = choices.Several
			_, question.HasOther = choices.Find(sheet.OtherRow)
			_, question.HasNone = choices.Find(sheet.NoneRow)
		}
		view.Questions = append(view.Questions, question)
	}
	return view, nil
}

type releasedState struct {
	EndsOnCommit bool `json:"endsOnCommit"`
}

func releasedStateOf(s *sheet.Sheet) releasedState {
	return releasedState{EndsOnCommit: s.SubmitsOnCommit(s.Start())}
}

type releasedEntry struct {
	Picks       []int `json:"picks"`
	OtherChosen bool  `json:"otherChosen"`
	NoneChosen  bool  `json:"noneChosen"`
}

func releasedEntryOf(choices *sheet.Choices, chosen []int) releasedEntry {
	entry := releasedEntry{Picks: []int{}}
	for _, index := range chosen {
		switch choices.Row(index).Role {
		case sheet.OptionRow:
			entry.Picks = append(entry.Picks, index)
		case sheet.OtherRow:
			entry.OtherChosen = true
		case sheet.NoneRow:
			entry.NoneChosen = true
		}
	}
	return entry
}

// applyAsReleased takes an action that has no position. Its sender submits by
// itself after a commit, so the action counts as coming from the review, where no commit submits.
func (a action) applyAsReleased(s *sheet.Sheet) (sheet.Step, error) {
	a.At = &sheet.Position{Page: a.Question, FromReview: true}
	if slices.Contains([]sheet.Op{"pick", "other", "none"}, a.Op) {
		row, offered := a.releasedRow(s.Page(a.Question).Choices)
		if !offered {
			return sheet.Step{}, sheet.ErrNotOffered
		}
		a.Op = sheet.Tick
		a.Row = row
	}
	step, err := a.apply(s)
	if step.Open != nil {
		return sheet.Step{}, sheet.ErrOtherBlank
	}
	return step, err
}

func (a action) releasedRow(choices *sheet.Choices) (row int, offered bool) {
	switch {
	case choices == nil:
		return 0, false
	case a.Op == "pick":
		return a.Option, a.Option < len(choices.Options)
	}
	return choices.Find(sheet.Role(a.Op))
}
