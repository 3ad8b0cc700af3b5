package web

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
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
	// Type tells a rank from a radio, and a number or a date from a text.
	Type form.Type `json:"type"`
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
			Type:               asked.Type,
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

type releasedEntry struct {
	Picks       []int `json:"picks"`
	OtherChosen bool  `json:"otherChosen"`
	NoneChosen  bool  `json:"noneChosen"`
	// These say what the question's main button does, by how the person came to the question.
	Onward           onward `json:"onward"`
	OnwardFromReview onward `json:"onwardFromReview"`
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
	return onward{Label: "Next", To: new(s.Next(at))}
}

func releasedEntryOf(s *sheet.Sheet, page sheet.Page, chosen []int) releasedEntry {
	entry := releasedEntry{
		Picks:            []int{},
		Onward:           onwardOf(s, sheet.Position{Page: page.Question}),
		OnwardFromReview: onwardOf(s, sheet.Position{Page: page.Question, FromReview: true}),
	}
	// An order is no list of picks, and what a hidden question holds is not sent.
	if page.State == answer.Skipped || page.State == answer.Hidden || page.IsRank() {
		return entry
	}
	for _, index := range chosen {
		switch page.Choices.Row(index).Role {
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

// actAsReleased takes one action, and replies with the state and the action's outcome in one object.
func (s *server) actAsReleased(r *http.Request, request store.Request) (any, error) {
	var one struct {
		action
		Revision string `json:"revision"`
	}
	err := json.NewDecoder(r.Body).Decode(&one)
	if err != nil {
		return nil, errors.Join(errBadRequest, err)
	}
	reply, err := s.play(request, batch{one.Revision, []action{one.action}})
	if len(reply.Outcomes) > 0 {
		reply.State.outcome = reply.Outcomes[0]
	}
	return reply.State, err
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
	// A sender that takes a rank for a radio has shown no order, so it cannot confirm the one at the start.
	page := s.Page(a.Question)
	if (a.Op == sheet.Commit || a.Op == sheet.Enter) && page.IsRank() && len(page.Choices.Chosen()) == 0 {
		return sheet.Step{}, sheet.ErrWholeOrder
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
