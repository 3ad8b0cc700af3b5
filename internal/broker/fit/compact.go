package fit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
)

const (
	compactIntro     = "\nEach question has one line here, without its prompt. Options count from 1, and notes follow the list.\n"
	listIsCut        = "[The list is cut: questions %d to %d are missing. Read them in the file named at the top, and do not assume their answers.]\n"
	hiddenAreLeftOut = "Hidden questions, whose showIf did not hold, have no number and are left out.\n"
	// narrowest is the room for a choice or a text on the tightest line.
	narrowest = 8
)

// compactList gives each question one line, for a form that is too large for an outline.
func compactList(result answer.Result, free room) (list string, long []passage) {
	intro := compactIntro
	if slices.Contains(sheet.Numbers(result.Answers), 0) {
		intro += hiddenAreLeftOut
	}
	free = free.after(intro)
	width := max(narrowest, free.bytes)
	lines, long := compactLines(result, width)
	for width > narrowest && len(strings.Join(lines, "")) > free.bytes {
		width = max(narrowest, width/2)
		lines, long = compactLines(result, width)
	}
	list = strings.Join(lines, "")
	if !free.holds(list) {
		list = cutList(lines, free)
	}
	return intro + list, long
}

// cutList leaves a quarter of the room free, so that news and the person's message still have some.
func cutList(lines []string, free room) string {
	free = room{free.bytes / 4 * 3, free.lines * 3 / 4}.after(fmt.Sprintf(listIsCut, len(lines), len(lines)))
	count := 0
	for count < len(lines) && free.holds(lines[count]) {
		free = free.after(lines[count])
		count++
	}
	if count == len(lines) {
		return strings.Join(lines, "")
	}
	return strings.Join(lines[:count], "") + fmt.Sprintf(listIsCut, count+1, len(lines))
}

// compactLines gives about width bytes to the choice, or the text, of each answer. A hidden one has no line.
func compactLines(result answer.Result, width int) (lines []string, long []passage) {
	var taken takenOut
	taken.takeFormNote(result)
	for q, number := range sheet.Numbers(result.Answers) {
		a := result.Answers[q]
		if a.Status == answer.Hidden {
			continue
		}
		name := questionName(a, number)
		lines = append(lines, fmt.Sprintf("%d. [%s] %s\n", number, safe.Line(a.ID), taken.gist(a, name, width)))
		taken.takeNotes(a, name)
	}
	return lines, taken.passages
}

// gist is an answer's status, choice and source on one line, in the words of [answer.Answer.Summary].
func (t *takenOut) gist(a answer.Answer, name string, width int) string {
	bare := answer.Answer{Type: a.Type, Status: a.Status, Source: a.Source}
	if a.Other != "" {
		bare.Other = t.quote(name+", Other", a.Other, width)
	}
	switch {
	case len(a.Selected) > 0:
		bare.Selected = []answer.Choice{{Label: choiceList(a.Selected, width, "were chosen")}}
	case len(a.Ranked) > 0:
		bare.Text = "first to last: " + choiceList(a.Ranked, width, "follow")
	case a.Text != "":
		bare.Text = "text " + t.quote(name+", text", a.Text, width)
	case a.Date != "":
		bare.Text = "date " + a.Date
	case a.Number != "":
		bare.Text = "number " + string(t.takeNumber(name, a.Number))
	}
	if a.Unit != "" {
		bare.Text += " in " + t.quote(name+", unit", a.Unit, width)
	}
	var parts []string
	for _, line := range bare.Summary() {
		parts = append(parts, line.String())
	}
	if a.Attachments != nil {
		parts = append(parts, "attachments "+t.takeAttachments(name, a.Attachments))
	}
	return strings.Join(parts, "; ")
}

// takeAttachments takes out the names and paths, which are given whole or not at all. The start of a path would be another path.
func (t *takenOut) takeAttachments(question string, attachments []answer.Attachment) string {
	onlyThese := answer.Answer{Type: form.Text, Status: answer.Answered, Source: answer.FromUser, Attachments: attachments}
	_, items, _ := strings.Cut(onlyThese.String(), "\n") // The first line is for the prompt.
	listed := store.Text{Content: strings.TrimSuffix(items, "\n")}
	t.passages = append(t.passages, passage{Text: listed, heading: question + ", attachments", isValue: true})
	return seeBelow
}

// quote puts a short text in quotation marks, so that it cannot pass for more of the line. It takes a long one out.
func (t *takenOut) quote(heading, text string, width int) string {
	if isWithin(text, min(width, shortBytes)) {
		return strconv.Quote(safe.Text(text))
	}
	return t.take(heading, text)
}

// takeNotes takes out all that the person noted on a question.
func (t *takenOut) takeNotes(a answer.Answer, name string) {
	for _, c := range slices.Concat(a.Selected, a.Ranked) {
		t.take(optionName(name, c)+", response note", c.ResponseNote)
	}
	for _, c := range a.NotChosen {
		t.take(optionName(name, c)+notChosen+", response note", c.ResponseNote)
	}
	t.take(name+", note", a.Note)
}

// choiceList names the chosen options by number, and by label too where there is room.
// more says of those that have no room what is true of them.
func choiceList(chosen []answer.Choice, width int, more string) string {
	noun := "options "
	if len(chosen) == 1 {
		noun = "option "
	}
	if labelled, fit := withLabels(chosen, min(width, shortBytes)); fit {
		return noun + labelled
	}
	return noun + numberRanges(chosen, width, more)
}

func withLabels(chosen []answer.Choice, width int) (list string, fit bool) {
	var names []string
	for _, c := range chosen {
		if !isWithin(c.Label, width) {
			return "", false
		}
		names = append(names, fmt.Sprintf("%d %q", c.Index, safe.Text(c.Label)))
		list = strings.Join(names, ", ")
		if len(list) > width {
			return "", false
		}
	}
	return list, true
}

// numberRanges writes the options' numbers as in "1-3, 7". Past width it says how many are missing.
func numberRanges(chosen []answer.Choice, width int, more string) string {
	var out strings.Builder
	for first := 0; first < len(chosen); {
		if out.Len() > width {
			return fmt.Sprintf("%s [this list is cut: %d more %s]", out.String(), len(chosen)-first, more)
		}
		last := first
		for last+1 < len(chosen) && chosen[last+1].Index == chosen[last].Index+1 {
			last++
		}
		if first > 0 {
			out.WriteString(", ")
		}
		fmt.Fprint(&out, chosen[first].Index)
		if last > first {
			fmt.Fprintf(&out, "-%d", chosen[last].Index)
		}
		first = last + 1
	}
	return out.String()
}
