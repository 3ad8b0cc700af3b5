package sheet

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/parley/parley/form"
)

// This file says on which files an answer rests. "Approve the plan?" may come a question after the
// plan itself, and a yes to one plan must not pass for a yes to the next.

// wordsForShown are words with which a prompt points at something that is shown elsewhere.
const wordsForShown = ` this these those that it them above below following shown attached
	plan plans diff diffs patch change changes file files code document draft proposal spec design designs layout
	picture pictures image images screenshot screenshots mock mockup mockups diagram `

// Grounds lists, for each question, the files on which its answer rests. Those are the images of the description, and its
// own files. A question that has none, and that may be about another's, rests on them all. It is nil for a form without files.
func Grounds(f *form.Form) [][]form.Copy {
	ofQuestions := copiesOfQuestions(f)
	if len(f.Copies)+len(ofQuestions) == 0 {
		return nil
	}
	grounds := make([][]form.Copy, len(f.Questions))
	hasGrounds := map[string]bool{}
	for q := range f.Questions {
		question := &f.Questions[q]
		shown := question.Copies
		followsFiles := question.ShowIf != nil && hasGrounds[question.ShowIf.Question]
		if len(shown) == 0 && (followsFiles || mayBeAbout(question, ofQuestions)) {
			shown = ofQuestions
		}
		hasGrounds[question.ID] = len(shown) > 0
		grounds[q] = slices.Concat(f.Copies, shown)
	}
	return grounds
}

func copiesOfQuestions(f *form.Form) []form.Copy {
	var copies []form.Copy
	for q := range f.Questions {
		copies = append(copies, f.Questions[q].Copies...)
	}
	return copies
}

// mayBeAbout is false only for a question that says by itself what it asks, and names none of some files.
func mayBeAbout(question *form.Question, copies []form.Copy) bool {
	isVerdict := func(option form.Option) bool { return isStock(option.Label) || letterLabel().MatchString(option.Label) }
	if isStock(question.Prompt) || slices.ContainsFunc(question.Options, isVerdict) {
		return true
	}
	pointers := strings.Fields(wordsForShown)
	for _, shown := range copies {
		name := filepath.Base(shown.Name)
		pointers = append(pointers, lowerWords(strings.TrimSuffix(name, filepath.Ext(name)))...)
	}
	points := func(word string) bool { return len(word) > 1 && slices.Contains(pointers, word) }
	return slices.ContainsFunc(lowerWords(question.Prompt), points)
}

func lowerWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

// groundsOf takes the list that [Grounds] gives.
func groundsOf(grounds [][]form.Copy, q int) []form.Copy {
	if grounds == nil {
		return nil
	}
	return grounds[q]
}
