package web

import (
	"net/http"
	"strconv"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/fuzzy"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/text/safe"
)

const (
	optionsPerPage = 50
	// maxQueryBytes holds the 200 characters that the page's filter takes.
	maxQueryBytes = 4 * 200
)

type rowView struct {
	Index           int        `json:"index"`
	LabelHTML       string     `json:"labelHTML"`
	DescriptionHTML string     `json:"descriptionHTML"`
	Note            string     `json:"note"`
	Recommended     bool       `json:"recommended"`
	Changed         bool       `json:"changed"`
	HasDetails      bool       `json:"hasDetails"`
	Field           *fieldView `json:"field"`
	OpensField      bool       `json:"opensField"`
}

type optionPage struct {
	From    int       `json:"from"`
	Total   int       `json:"total"`
	Options []rowView `json:"options"`
	Guess   bool      `json:"guess,omitempty"` // Guess says that the best match, or any of Matches, may not be what the query meant.
	// Matches lists every option that matches. It is there only if the page asks for it with "every".
	Matches []int `json:"matches,omitempty"`
}

func rowOf(s *sheet.Sheet, choices *sheet.Choices, index int) rowView {
	row := choices.Row(index)
	view := rowView{
		Index:           index,
		LabelHTML:       markdown.LabelHTML(row.Label),
		DescriptionHTML: markdown.HTML(row.Description),
		Note:            safe.Text(row.Note),
		Recommended:     row.Recommended,
		Changed:         row.Changed,
		HasDetails:      row.Details+row.Preview != "",
		OpensField:      row.OpensField,
	}
	if row.Slot.Kind != "" {
		view.Field = new(fieldOf(s, row.Slot))
	}
	return view
}

// indexIn reads a query parameter that must be below count.
func indexIn(r *http.Request, name string, count int) (int, error) {
	index, err := strconv.Atoi(r.URL.Query().Get(name))
	if err != nil || index < 0 || index >= count {
		return 0, errBadRequest
	}
	return index, nil
}

// listOptions gives the page of matches that holds the position "at".
func listOptions(r *http.Request, request store.Request) (any, error) {
	q, badQuestion := indexIn(r, "question", len(request.Form.Questions))
	at, badPosition := indexIn(r, "at", form.MaxOptions)
	query := r.URL.Query().Get("query")
	if badQuestion != nil || badPosition != nil || len(query) > maxQueryBytes {
		return nil, errBadRequest
	}
	blank := request.Sheet()
	choices := blank.Page(q).Choices
	if choices == nil {
		return optionPage{Options: []rowView{}}, nil
	}
	page := pageOfMatches(blank, choices, query, at)
	if r.URL.Query().Has("every") {
		page.Matches = fuzzy.New(choices.Options).Find(query)
		page.Guess = fuzzy.HasGuess(choices.Options, page.Matches, query)
	}
	return page, nil
}

func pageOfMatches(s *sheet.Sheet, choices *sheet.Choices, query string, at int) optionPage {
	matches := fuzzy.New(choices.Options).Find(query)
	at = max(min(at, len(matches)-1), 0)
	page := optionPage{From: at - at%optionsPerPage, Total: len(matches), Options: []rowView{}}
	for _, index := range matches[page.From:min(page.From+optionsPerPage, len(matches))] {
		page.Options = append(page.Options, rowOf(s, choices, index))
	}
	if query != "" && len(matches) > 0 {
		best := markdown.PlainLabel(choices.Options[matches[0]].Label)
		page.Guess = fuzzy.IsGuess(best, query, len(matches))
	}
	return page
}

func optionDetails(r *http.Request, request store.Request) (any, error) {
	q, err := indexIn(r, "question", len(request.Form.Questions))
	if err != nil {
		return nil, err
	}
	options := request.Form.Questions[q].Options
	index, err := indexIn(r, "option", len(options))
	if err != nil {
		return nil, err
	}
	details := markdown.HTML(options[index].Details) + markdown.PreviewHTML(options[index].Preview)
	return map[string]string{"detailsHTML": details}, nil
}
