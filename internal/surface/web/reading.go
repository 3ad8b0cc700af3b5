package web

import (
	"encoding/json"
	"errors"
	"net/http"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
)

// readingView has the members of an [entryState] that follow from a number or a date. They are "" for a text that is no answer.
type readingView struct {
	Reading string `json:"reading"`
	Plain   string `json:"plain"`
}

// readValue says how a text would be read, and stores nothing. So the page can ask while a batch is on its way.
// The text comes in the body, since a proxy may log addresses.
func readValue(r *http.Request, request store.Request) (any, error) {
	var asked struct {
		Question int    `json:"question"`
		Text     string `json:"text"`
	}
	err := json.NewDecoder(r.Body).Decode(&asked)
	if err != nil || asked.Question < 0 || asked.Question >= len(request.Form.Questions) {
		return nil, errors.Join(errBadRequest, err)
	}
	scratch := request.Sheet()
	slot := sheet.Slot{Kind: sheet.TextAnswer, Question: asked.Question}
	_, refusal := scratch.Do(sheet.Action{Op: sheet.Write, At: sheet.Position{Page: asked.Question}, Slot: slot, Text: asked.Text})
	value := scratch.Page(asked.Question).Value()
	if refusal != nil || value == nil {
		return readingView{}, nil //nolint:nilerr // The batch that holds the text brings the refusal.
	}
	return readingView{Reading: value.Reading, Plain: value.Plain}, nil
}
