package flat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/dialog"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/text/safe"
)

// This file words how an answer stands. It reads only the sheet, so another process says the same.

// problemOf says why what the person gave a question is no answer. It is "" if there is nothing wrong.
func problemOf(s *sheet.Sheet, page sheet.Page) string {
	switch {
	case page.State != answer.Unanswered, awaitsOther(page):
		return ""
	case page.Problem != "" && page.Missing:
		return page.Problem
	case page.Choices == nil, isRadio(page):
		return ""
	}
	for _, spare := range slices.Backward(s.Spares(page.Question)) {
		if err := mistakeIn(page, spare.Text); spare.Refused && err != nil {
			return withTyped(err, spare.Text)
		}
	}
	return ""
}

// mistakeIn says why a text is no order for a rank, or no ticks for a checkbox.
func mistakeIn(page sheet.Page, typed string) (err error) {
	if page.IsRank() {
		_, err = typedOrder(page.Choices, typed)
	} else {
		_, err = typedRows(page.Choices, typed)
	}
	return err
}

func withTyped(mistake error, typed string) string {
	if typed == "" {
		return mistake.Error()
	}
	return fmt.Sprintf("%s %s%s", mistake, dialog.TypedLabel, safe.Brief(typed, typedRunes))
}

// needsConfirming reports whether a number or a date may have been meant otherwise than it was read.
func needsConfirming(page sheet.Page) bool {
	return page.State == answer.Answered && page.IsInterpreted()
}

// filledIn is the review of a question that has an answer.
func filledIn(s *sheet.Sheet, page sheet.Page) string {
	review := s.Review(page.Question)
	if needsConfirming(page) {
		review[0].Text = page.Input.Value.Reading
	}
	var ranked []answer.Choice
	if page.IsRank() {
		for _, option := range page.Choices.Chosen() {
			ranked = append(ranked, answer.Choice{Index: option + 1, Label: page.Choices.Options[option].Label})
		}
	}
	return byRowNumbers(sheet.Joined(review), ranked)
}

// byRowNumbers puts each option's own number where a text has its place in an order, since those are the numbers that are typed.
func byRowNumbers(text string, ranked []answer.Choice) string {
	var done strings.Builder
	for place, choice := range ranked {
		label := markdown.PlainLabel(choice.Label)
		if before, after, found := strings.Cut(text, fmt.Sprintf("%d. %s", place+1, label)); found {
			fmt.Fprintf(&done, "%s[%d] %s", before, choice.Index, label)
			text = after
		}
	}
	return done.String() + text
}
