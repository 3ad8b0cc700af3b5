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

// What a form says, for the page; page/types.js has the same shapes. A field
// whose name ends in HTML is the only kind that the page treats as markup.

const (
	optionsPerPage = 50
	maxQueryBytes  = 200
)

type formView struct {
	Title           string         `json:"title"`
	Origin          string         `json:"origin"`
	DescriptionHTML string         `json:"descriptionHTML"`
	Questions       []questionView `json:"questions"`
}

type questionView struct {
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

type offerView struct {
	Heading string       `json:"heading"`
	Items   []sheet.Item `json:"items"`
}

func (s *server) describeForm(_ *http.Request, request store.Request) (any, error) {
	blank := request.Sheet()
	s.store.Recall(request, blank)
	view := formView{Title: safe.Line(blank.Form.Title), Origin: dotted(request.Parts()), DescriptionHTML: markdown.HTML(blank.Form.Description)}
	for i, q := range blank.Form.Questions {
		view.Questions = append(view.Questions, questionView{
			markdown.LabelHTML(q.Label), markdown.HTML(q.Prompt), markdown.HTML(q.Context), markdown.HTML(q.Body),
			markdown.HTML(q.Recommendation), markdown.HTML(q.Caveats), safe.Text(q.Placeholder),
			len(q.Options), append([]int{}, blank.Recommended(i)...), blank.IsText(i), blank.Several(i), blank.HasOther(i), blank.HasNone(i), blank.CanSkip(i),
			offerOf(blank.Offer(i)),
		})
	}
	return view, nil
}

func offerOf(offer *sheet.Offer) *offerView {
	if offer == nil {
		return nil
	}
	return &offerView{safe.Line(offer.Heading()), safeItems(offer.Items())}
}

func safeItems(items []sheet.Item) []sheet.Item {
	for i, item := range items {
		items[i].Label, items[i].Text = safe.Line(item.Label), safe.Text(item.Text)
	}
	return items
}

type optionView struct {
	Index           int    `json:"index"`
	LabelHTML       string `json:"labelHTML"`
	DescriptionHTML string `json:"descriptionHTML"`
	Note            string `json:"note"`
	Recommended     bool   `json:"recommended"`
	HasDetails      bool   `json:"hasDetails"`
}

type optionPage struct {
	From    int          `json:"from"`
	Total   int          `json:"total"`
	Options []optionView `json:"options"`
}

// indexIn reads a query parameter that must be below count.
func indexIn(r *http.Request, name string, count int) (int, error) {
	index, err := strconv.Atoi(r.URL.Query().Get(name))
	if err != nil || index < 0 || index >= count {
		return 0, errBadRequest
	}
	return index, nil
}

func optionsOf(r *http.Request, request store.Request) ([]form.Option, error) {
	q, err := indexIn(r, "question", len(request.Form.Questions))
	return request.Form.Questions[q].Options, err
}

// listOptions gives the page of matches that holds the position "at".
func listOptions(r *http.Request, request store.Request) (any, error) {
	options, err := optionsOf(r, request)
	at, badPosition := indexIn(r, "at", form.MaxOptions)
	query := r.URL.Query().Get("query")
	if err != nil || badPosition != nil || len(query) > 4*maxQueryBytes {
		return nil, errBadRequest
	}
	matches := fuzzy.New(options).Find(query)
	at = max(min(at, len(matches)-1), 0)
	page := optionPage{From: at - at%optionsPerPage, Total: len(matches), Options: []optionView{}}
	for _, i := range matches[page.From:min(page.From+optionsPerPage, len(matches))] {
		o := options[i]
		page.Options = append(page.Options, optionView{
			i, markdown.LabelHTML(o.Label), markdown.HTML(o.Description), safe.Text(o.Note), o.Recommended, o.Details+o.Preview != "",
		})
	}
	return page, nil
}

func optionDetails(r *http.Request, request store.Request) (any, error) {
	options, err := optionsOf(r, request)
	option, badOption := indexIn(r, "option", len(options))
	if err != nil || badOption != nil {
		return nil, errBadRequest
	}
	return map[string]string{"detailsHTML": markdown.HTML(options[option].Details) + markdown.PreviewHTML(options[option].Preview)}, nil
}
