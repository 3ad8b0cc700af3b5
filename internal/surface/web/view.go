package web

import (
	"html"
	"net/http"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/store/live"
	"github.com/parley/parley/internal/surface"
	"github.com/parley/parley/internal/surface/listing"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/text/safe"
)

// This file holds what a form says, for the page. page/types.js has the same
// shapes. Only a field whose name ends in HTML is treated as markup.

// maxOptionsAhead bounds the options that are sent with the form, before the page asks for them.
const maxOptionsAhead = 1000

// heading is what stands above every page of a form.
type heading struct {
	Title           string `json:"title"`
	Origin          string `json:"origin"`
	DescriptionHTML string `json:"descriptionHTML"`
}

type formView struct {
	heading
	Pages    []pageView        `json:"pages"`
	FormNote fieldView         `json:"formNote"`
	Message  fieldView         `json:"message"`
	Keys     []scopeView       `json:"keys"`
	Words    map[string]string `json:"words"`
	QuietMS  int64             `json:"quietMS"`
	Typing   typingView        `json:"typing"`
	// MayEndOnCommit says that the form has one question and can end without its review.
	MayEndOnCommit bool `json:"mayEndOnCommit"`
	OpenedByItself bool `json:"openedByItself"`
	// Start is the question at which the form opens.
	Start int `json:"start"`
	// Round says what has changed in a form that is asked again. It is empty in any other.
	Round []answer.Line `json:"round"`
	// These limits let the page refuse a file without sending it.
	MaxFiles     int `json:"maxFiles"`
	MaxFileBytes int `json:"maxFileBytes"`
}

// typingView is what package surface knows about telling typing from commands.
type typingView struct {
	PauseMS            int64    `json:"pauseMS"`
	LongPauseMS        int64    `json:"longPauseMS"`
	MinPhraseBytes     int      `json:"minPhraseBytes"`
	QuickestKeyMS      int64    `json:"quickestKeyMS"`
	MaxRowsForOneDigit int      `json:"maxRowsForOneDigit"`
	Openers            []string `json:"openers"`
	HurriedOpeners     []string `json:"hurriedOpeners"`
	WordWithB          string   `json:"wordWithB"`
	MessageOpeners     []string `json:"messageOpeners"`
	NewLetters         string   `json:"newLetters"`
	MoveLetters        string   `json:"moveLetters"`
}

type pageView struct {
	Question    int           `json:"question"`
	Number      int           `json:"number"`
	LabelHTML   string        `json:"labelHTML"`
	Subtitle    string        `json:"subtitle"`
	Name        string        `json:"name"` // Name heads the question's text where the question is not shown.
	Mark        string        `json:"mark"`
	Recap       []answer.Line `json:"recap"`
	Blocks      []blockView   `json:"blocks"`
	FilesHTML   string        `json:"filesHTML"`
	Offer       *offerView    `json:"offer"`
	Choices     *choicesView  `json:"choices"`
	Input       *fieldView    `json:"input"`
	Note        fieldView     `json:"note"`
	Message     fieldView     `json:"message"`
	Placeholder string        `json:"placeholder"`
	CanSkip     bool          `json:"canSkip"`
	// Number and Subtitle hold only until an answer changes. The page makes them anew from these.
	ShowIf      *conditionView `json:"showIf"`
	HasOwnLabel bool           `json:"hasOwnLabel"`
	Remarks     []string       `json:"remarks"`

	Value  *valueView  `json:"value"` // Value is set if the input is read as a number or a date.
	Extras *extrasView `json:"extras"`
}

// conditionView says when a follow-up is asked. Without Rows, any answer to the question will do.
type conditionView struct {
	Question int   `json:"question"`
	Rows     []int `json:"rows"`
}

type valueView struct {
	Type    form.Type `json:"type"`
	Wanted  string    `json:"wanted"`
	Example string    `json:"example"`
}

type extrasView struct {
	Remark string        `json:"remark"`
	Texts  []answer.Line `json:"texts"`
}

type blockView struct {
	Label    string `json:"label"`
	TextHTML string `json:"textHTML"`
	Changed  bool   `json:"changed"`
}

type offerView struct {
	Key     string        `json:"key"`
	Heading string        `json:"heading"`
	Items   []answer.Line `json:"items"`
}

// choicesView has only the first options. The page fetches the rest a few at a time.
type choicesView struct {
	Several     bool      `json:"several"`
	OptionCount int       `json:"optionCount"`
	Recommended []int     `json:"recommended"`
	LastRows    []rowView `json:"lastRows"` // These rows stand after the options.
	// First saves the page a wait when it turns to the question. It is nil far into a very large form.
	First  *optionPage `json:"first"`
	Limits *limitsView `json:"limits"`
	Rank   *rankView   `json:"rank"`
}

// limitsView says how many ticks a checkbox takes. A limit of 0 is none.
type limitsView struct {
	Min   int    `json:"min"`
	Max   int    `json:"max"`
	Words string `json:"words"`
}

// rankView has every row, by its index, since any of them can be moved into view.
type rankView struct {
	Rows    []rowView `json:"rows"`
	Start   []int     `json:"start"` // Start is the order that shows until the person gives one.
	Advised []int     `json:"advised"`
}

type fieldView struct {
	Slot        sheet.Slot `json:"slot"`
	CaptionHTML string     `json:"captionHTML"`
	IsNote      bool       `json:"isNote"`
}

type scopeView struct {
	Scope    config.Scope  `json:"scope"`
	Title    string        `json:"title"`
	Bindings []bindingView `json:"bindings"`
}

type bindingView struct {
	Command config.Command `json:"command"`
	Keys    []string       `json:"keys"`
	Names   []string       `json:"names"`
	Help    string         `json:"help"`
}

func headingOf(request store.Request) heading {
	return heading{
		Title:           safe.Line(markdown.Plain(request.Form.Title)),
		Origin:          dotted(listing.Origin(request.Origin)),
		DescriptionHTML: markdown.HTML(request.Form.Description),
	}
}

func (s *server) describePages(_ *http.Request, request store.Request) (any, error) {
	// The server outlives changes to the file, so each page that loads gets today's keys.
	config.UseKeys(s.settings.Read().Keys)
	filled := live.Sheet(s.store, request)
	view := formView{
		heading:  headingOf(request),
		FormNote: fieldOf(filled, sheet.Slot{Kind: sheet.FormNote}),
		Message:  fieldOf(filled, sheet.Slot{Kind: sheet.Message}),
		Keys:     pageKeys(),
		QuietMS:  surface.QuietTime.Milliseconds(),
		Typing: typingView{
			PauseMS:            surface.Pause.Milliseconds(),
			LongPauseMS:        surface.LongPause.Milliseconds(),
			MinPhraseBytes:     sheet.MinPhraseBytes,
			QuickestKeyMS:      surface.QuickestKey.Milliseconds(),
			MaxRowsForOneDigit: surface.MaxRowsForOneDigit,
			Openers:            surface.OpenersInForce(),
			HurriedOpeners:     surface.HurriedOpeners,
			WordWithB:          surface.WordWithB().String(),
			MessageOpeners:     surface.MessageOpeners,
			NewLetters:         strings.Join(config.NewLetters(), ""),
			MoveLetters:        surface.MoveLetters(),
		},
		MayEndOnCommit: len(request.Form.Questions) == 1 && !filled.NeedsReview(),
		Start:          filled.Start().Page,
		Round:          []answer.Line{},
		MaxFiles:       form.MaxFiles,
		MaxFileBytes:   form.MaxFileBytes,
		OpenedByItself: s.store.SeenIn(request.ID) == place.Browser,
		Words: map[string]string{
			"review":             sheet.ReviewTitle,
			"skipped":            sheet.SkippedRemark,
			"draftRestored":      sheet.DraftRestored,
			"cancelQuestion":     sheet.CancelQuestion,
			"cancelWarning":      sheet.CancelWarning,
			"noneRecommended":    sheet.ErrNoneRecommended.Error(),
			"noRowNote":          surface.Explain(sheet.ErrNoRowNote, false),
			"keysIgnored":        surface.KeysIgnored,
			"otherBlank":         sheet.ErrOtherBlank.Error(),
			"alreadyTicked":      sheet.AlreadyTicked,
			"nowTicked":          sheet.NowTicked,
			"openedByItself":     surface.OpenedByItself,
			"noSuchRow":          surface.NoSuchRow,
			"bothKept":           sheet.BothKept,
			"changedElsewhere":   sheet.ChangedElsewhere,
			"unsentTitle":        sheet.UnsentTitle,
			"notStored":          sheet.NotStored,
			"loose":              filled.Caption(sheet.Slot{Kind: sheet.Loose}),
			"afterwards":         filled.Caption(sheet.Slot{Kind: sheet.Afterwards}),
			"notTicked":          surface.NotTicked,
			"isRowNumber":        surface.IsRowNumber,
			"openedMessage":      surface.OpenedMessage,
			"openedNote":         surface.OpenedNote,
			"takenAsCommands":    surface.TakenAsCommands,
			"hidden":             sheet.ErrHidden.Error(),
			"hiddenHeading":      sheet.HiddenHeading,
			"noSuchPlace":        surface.NoSuchPlace,
			"noOrderRecommended": surface.NoOrderRecommended,
			"ledToOther":         surface.LedToOther,
		},
	}
	if filled.Revised() {
		view.Round = append(view.Round, filled.RoundLine())
	}
	if request.Form.Copies != nil {
		shown := figuresOf(request, introFiles(filled))
		view.DescriptionHTML = shown.prose(request.Form.Description)
		view.DescriptionHTML += shown.whole()
	}
	sentAhead := 0
	textRoom := int64(maxTextAhead)
	blank := sheet.New(request.ID, request.Form, nil)
	for q := range request.Form.Questions {
		page := filled.Page(q)
		drawn := pageOf(request, filled, page, &textRoom)
		if page.IsRank() {
			drawn.Choices.Rank = rankOf(request, filled, page.Choices, blank.Page(q).Choices.Order)
		} else if page.Choices != nil && sentAhead < maxOptionsAhead {
			drawn.Choices.First = new(pageOfMatches(request, filled, page.Choices, "", 0))
			sentAhead += len(drawn.Choices.First.Options)
		}
		view.Pages = append(view.Pages, drawn)
	}
	return view, nil
}

// introFiles are the images of the form's description.
func introFiles(s *sheet.Sheet) []sheet.File {
	var shown []sheet.File
	for _, image := range s.Form.Copies {
		shown = append(shown, sheet.File{Copy: image})
	}
	return shown
}

func pageOf(request store.Request, s *sheet.Sheet, page sheet.Page, textRoom *int64) pageView {
	view := pageView{
		Question:    page.Question,
		Number:      page.Number,
		LabelHTML:   markdown.LabelHTML(page.Label),
		Subtitle:    dotted(append([]string{page.Heading}, page.Remarks()...)),
		Name:        s.Heading(sheet.Slot{Kind: sheet.TextAnswer, Question: page.Question}),
		Mark:        page.Mark,
		Recap:       safeLines(append([]answer.Line{}, page.Recap...)),
		Offer:       offerOf(page.Offer),
		Note:        fieldOf(s, sheet.Slot{Kind: sheet.QuestionNote, Question: page.Question}),
		Message:     fieldOf(s, sheet.MessageAbout(page.Question)),
		Placeholder: safe.Text(page.Placeholder),
		CanSkip:     page.CanSkip,
		HasOwnLabel: page.HasOwnLabel(),
		Remarks:     append([]string{}, page.Remarks()...),
	}
	if parent, rows, isFollowUp := s.Opener(page.Question); isFollowUp {
		view.ShowIf = &conditionView{parent, rows}
	}
	if value := page.Value(); value != nil {
		view.Value = &valueView{value.Type, value.Wanted, value.Example}
	}
	if len(page.Extras) > 0 {
		view.Extras = &extrasView{page.ExtrasRemark(), safeLines(page.Extras)}
	}
	shown := figuresOf(request, page.Files)
	for _, block := range page.Blocks {
		view.Blocks = append(view.Blocks, blockView{block.Label, shown.prose(block.Text), page.HasChanged(block)})
	}
	view.FilesHTML = shown.ofQuestion(page.Question, textRoom)
	if page.Input != nil {
		view.Input = new(fieldOf(s, page.Input.Slot))
		view.Blocks = append(view.Blocks, unseenIn(page.Input.Text)...)
	}
	if page.Choices != nil {
		view.Choices = choicesOf(request, s, page.Choices)
	}
	return view
}

// unseenIn spells out a text that a browser's field would show only in part.
func unseenIn(text string) []blockView {
	if safe.Hidden(text, len(text)) < 0 {
		return nil
	}
	return []blockView{{Label: "The filled-in text holds unseen characters", TextHTML: "<p>" + html.EscapeString(safe.Text(text)) + "</p>"}}
}

func choicesOf(request store.Request, s *sheet.Sheet, choices *sheet.Choices) *choicesView {
	view := &choicesView{
		Several:     choices.Several,
		OptionCount: len(choices.Options),
		Recommended: append([]int{}, choices.Recommended()...),
		LastRows:    []rowView{},
	}
	for index := len(choices.Options); index < choices.Len(); index++ {
		view.LastRows = append(view.LastRows, rowOf(request, s, choices, index))
	}
	if limits := choices.Limits; limits != (sheet.TickLimits{}) {
		view.Limits = &limitsView{limits.Min, limits.Max, limits.String()}
	}
	return view
}

func rankOf(request store.Request, s *sheet.Sheet, choices *sheet.Choices, start []int) *rankView {
	view := &rankView{Start: start, Advised: choices.AdvisedOrder}
	for index := range choices.Len() {
		view.Rows = append(view.Rows, rowOf(request, s, choices, index))
	}
	return view
}

func fieldOf(s *sheet.Sheet, slot sheet.Slot) fieldView {
	return fieldView{Slot: slot, CaptionHTML: markdown.LabelHTML(s.Caption(slot)), IsNote: slot.IsNote()}
}

// currentOffer is for a follow-up, whose earlier answer depends on the answers that lead to it. It is null if there is none.
func (s *server) currentOffer(r *http.Request, request store.Request) (any, error) {
	q, err := indexIn(r, "question", len(request.Form.Questions))
	if err != nil {
		return nil, err
	}
	return offerOf(live.Sheet(s.store, request).Page(q).Offer), nil
}

func offerOf(offer *sheet.Offer) *offerView {
	if offer == nil {
		return nil
	}
	return &offerView{offer.Key(), safe.Line(offer.Heading()), safeLines(offer.Lines())}
}

func safeLines(lines []answer.Line) []answer.Line {
	for i, line := range lines {
		lines[i].Label = safe.Line(line.Label)
		lines[i].Text = safe.Text(line.Text)
	}
	return lines
}

// pageKeys is the part of the key table that holds on the page.
func pageKeys() []scopeView {
	var scopes []scopeView
	for _, scope := range config.Scopes() {
		view := scopeView{Scope: scope, Title: scope.Title()}
		for _, binding := range config.Bindings(scope) {
			if scope == config.OnPage && binding.Command == config.OpenInBrowser {
				// The key that leads from a terminal to the pictures leads on to a closer look.
				binding.Command = "enlarge"
				binding.Help = "Enlarge the option's picture, or the first on the page"
				binding.TerminalOnly = false
			}
			binding.Keys = binding.KeysOnPage()
			if len(binding.Keys) == 0 {
				continue
			}
			view.Bindings = append(view.Bindings, bindingView{
				Command: binding.Command,
				Keys:    binding.Keys,
				Names:   binding.Names(config.Name),
				Help:    binding.Help,
			})
		}
		if view.Bindings != nil {
			scopes = append(scopes, view)
		}
	}
	return scopes
}
