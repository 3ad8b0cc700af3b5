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
	PictureHTML     string     `json:"pictureHTML"`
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

func rowOf(request store.Request, s *sheet.Sheet, choices *sheet.Choices, index int) rowView {
	row := choices.Row(index)
	shown := figuresOf(request, choices.Files(index))
	picture, description := shown.card(fileOf(choices, index), row.Description)
	view := rowView{
		Index:           index,
		LabelHTML:       markdown.LabelHTML(row.Label),
		DescriptionHTML: description,
		PictureHTML:     picture,
		Note:            safe.Text(row.Note),
		Recommended:     row.Recommended,
		Changed:         row.Changed,
		HasDetails:      row.Details+row.Preview != "" || shown.hasMore(),
		OpensField:      row.OpensField,
	}
	if row.Slot.Kind != "" {
		view.Field = new(fieldOf(s, row.Slot))
	}
	return view
}

// fileOf is the path of a row's file, or "".
func fileOf(choices *sheet.Choices, index int) string {
	if index >= len(choices.Options) {
		return ""
	}
	return choices.Options[index].File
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
	page := pageOfMatches(request, blank, choices, query, at)
	if r.URL.Query().Has("every") {
		page.Matches = fuzzy.New(choices.Options).Find(query)
		page.Guess = fuzzy.HasGuess(choices.Options, page.Matches, query)
	}
	return page, nil
}

func pageOfMatches(request store.Request, s *sheet.Sheet, choices *sheet.Choices, query string, at int) optionPage {
	matches := fuzzy.New(choices.Options).Find(query)
	at = max(min(at, len(matches)-1), 0)
	page := optionPage{From: at - at%optionsPerPage, Total: len(matches), Options: []rowView{}}
	for _, index := range matches[page.From:min(page.From+optionsPerPage, len(matches))] {
		page.Options = append(page.Options, rowOf(request, s, choices, index))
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
	option := options[index]
	shown := figuresOf(request, nil)
	if request.Form.Questions[q].Copies != nil {
		shown.files = request.Sheet().Page(q).Choices.Files(index)
		shown.card(option.File, option.Description) // What the card holds is not repeated.
	}
	details := shown.prose(option.Details) + markdown.PreviewHTML(option.Preview)
	details += shown.whole()
	return map[string]string{"detailsHTML": details}, nil
}
