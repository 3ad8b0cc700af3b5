package flat

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/dialog"
	"github.com/parley/parley/internal/text/safe"
)

// These sizes hold on a terminal of 80 by 24.
const (
	lineWidth = 74
	// clippedLines and clippedWidth are what a Clipped host shows of the message, and of a title or an entry.
	clippedLines = 4
	clippedWidth = 46
	// steppedLines is the room for the message and a field's description together.
	steppedLines = 10
	// steppedLeast is what the message keeps of that room beside a long description.
	steppedLeast = 2

	quotedRunes = 200
)

// opening is what a dialog says before its questions.
type opening struct{ state, heading string }

// arrange puts what there is to read where the host shows it, and returns the message.
func arrange(s *sheet.Sheet, asked []int, first opening, screen Screen, all fields) string {
	sections := map[int]string{}
	var numbered []string
	for _, q := range asked {
		if lines := reading(s, q, all); lines != nil {
			sections[q] = strings.Join(lines, "\n")
			numbered = append(numbered, fmt.Sprintf("%d. %s", s.Page(q).Number, sections[q]))
		}
	}
	start := strings.TrimSpace(first.state + "\n" + first.heading)
	questions := strings.Join(numbered, "\n\n")
	message := strings.TrimSpace(start + "\n\n" + questions)
	overflows := screen.Style == Clipped && len(packed(message)) > clippedLines
	switch {
	case overflows && all.addOptionRows(s, asked):
		// Those options have left the message, which may fit now.
		return arrange(s, asked, first, screen, all)
	case overflows:
		// Few lines will be seen, so they say how to read the rest, and then what bears on the answers.
		return strings.Join(packed(screen.ReadAll+"\n"+first.state+"\n"+questions+"\n"+first.heading), "\n")
	case screen.Style == Clipped:
		return strings.Join(packed(message), "\n")
	case screen.Style == Stepped && len(wrapped(message)) > steppedLines:
		return stepped(s, start, sections, screen, all)
	}
	return message
}

func wrapped(text string) []string {
	return strings.Split(ansi.Wrap(safe.Text(text), lineWidth, ""), "\n")
}

// packed is wrapped without blank lines.
func packed(text string) []string {
	return slices.DeleteFunc(wrapped(text), func(line string) bool { return strings.TrimSpace(line) == "" })
}

// stepped moves each question's text to its own field, since a long message would push every field's title off the screen.
func stepped(s *sheet.Sheet, opening string, sections map[int]string, screen Screen, all fields) string {
	tallest := 0
	for q, section := range sections {
		field := all.byKey[answerKey(q)]
		// The title is right above the description.
		section = strings.TrimPrefix(section+"\n", s.Page(q).Prompt+"\n")
		// The hint comes first, because the end of a long text is out of sight.
		field.Description = strings.TrimSpace(field.Description + "\n" + safe.Text(section))
		tallest = max(tallest, len(wrapped(section)))
	}
	lines := wrapped(opening)
	if len(lines)+tallest <= steppedLines {
		return opening
	}
	if room := min(steppedLines/2, max(steppedLeast, steppedLines-tallest)); len(lines) > room {
		lines = lines[:room]
		lines[room-1] += " …"
	}
	return screen.ReadAll + "\n" + strings.Join(lines, "\n")
}

// stateOf says how a form stands that has been written in before. It is "" for a fresh one.
func stateOf(s *sheet.Sheet, refusal string) string {
	var lines []string
	switch {
	case refusal != "":
		lines = append(lines, "Your reply is kept, but not sent: "+refusal)
	case s.Revised():
		lines = append(lines, s.RoundLine().String())
	case s.Touched():
		lines = append(lines, fmt.Sprint("What you entered is kept. ", cmp.Or[error](stillOpen(s), sheet.Refusal("Please look it over."))))
	}
	if attached := attachedNames(s); attached != "" {
		lines = append(lines, attached)
	}
	for _, q := range s.Visible() {
		page := s.Page(q)
		if problem := problemOf(s, page); problem != "" {
			lines = append(lines, fmt.Sprintf("Question %d: %s", page.Number, problem))
		}
	}
	if note := s.Read(formNote); note != "" {
		lines = append(lines, "Your note on the form goes with these answers: "+note)
	}
	for _, spare := range s.SpareLines(sheet.ReviewPage) {
		lines = append(lines, spare.Label+": "+safe.Brief(spare.Text, quotedRunes))
	}
	return strings.Join(lines, "\n")
}

// reading is all that a question has to say. It is nil if the question's field shows all of that.
func reading(s *sheet.Sheet, q int, all fields) []string {
	page := s.Page(q)
	described := dialog.Describe(page)
	lines := []string{page.Prompt}
	if prompt := slices.Index(described, page.Prompt); prompt >= 0 {
		described = slices.Delete(described, prompt, prompt+1)
	}
	for _, line := range page.Recap {
		// The dialog opens with the line on the whole form.
		if !s.Revised() || line != s.RoundLine() {
			lines = append(lines, line.String())
		}
	}
	lines = append(lines, described...)
	lines = append(lines, listedRows(page, all)...)
	if page.Offer != nil {
		lines = append(lines, byRowNumbers(dialog.OfferText(page.Offer), page.Offer.Answer.Ranked))
	}
	lines = append(lines, entered(s, page)...)
	if page.Extras != nil {
		// A dialog has no key that could ask for them.
		lines = append(lines, dialog.ExtrasText(page))
	}
	fieldHasPrompt := strings.HasSuffix(title(page), page.Prompt) && all.showsWhole(all.restOfTitle(page))
	switch {
	case fieldHasPrompt && len(lines) == 1:
		return nil
	case fieldHasPrompt && all.style == Clipped:
		return lines[1:]
	}
	return lines
}

// showsWhole reports whether the host shows all of a title or an entry.
func (f fields) showsWhole(text string) bool {
	return f.style != Clipped || ansi.StringWidth(text) <= clippedWidth
}

// restOfTitle is the end of a question's title that the host cuts off, from the start of a word. It is "" if there is none.
func (f fields) restOfTitle(page sheet.Page) string {
	whole := title(page)
	if f.showsWhole(whole) {
		return ""
	}
	_, rest, _ := strings.Cut(ansi.Wrap(whole, clippedWidth, ""), "\n")
	return "…" + safe.Line(rest)
}

// listedRows are the rows that the question's field does not show, or not whole.
func listedRows(page sheet.Page, all fields) []string {
	if page.Choices == nil || all.listsRows[page.Question] {
		return nil
	}
	isTyped := all.typesTicks(page) || page.IsRank()
	// One row a line would leave most of the list out of sight.
	runsOn := isTyped && (all.style == Clipped || all.style == Stepped && page.Choices.Len() > steppedLines/2)
	var lines []string
	for index, listed := range rowEntries(page.Choices) {
		switch {
		case runsOn:
			// The no-break space keeps a number from ending the line of the row before it.
			lines = append(lines, fmt.Sprintf("[%d]\u00a0%s", index+1, listed.title))
		case isTyped:
			lines = append(lines, fmt.Sprintf("  [%d] %s", index+1, listed.title))
		case !all.showsWhole(listed.title):
			lines = append(lines, "- "+listed.title)
		}
	}
	if runsOn {
		lines = []string{strings.Join(lines, "  ")}
	}
	return append(lines, suggestedOrders(page)...)
}

// suggestedOrders are for the person to type, since a blank field is never an order.
func suggestedOrders(page sheet.Page) []string {
	var lines []string
	if advised := page.Choices.AdvisedOrder; advised != nil {
		lines = append(lines, "Recommended order: "+dialog.Spelled(advised))
	}
	if start := page.Choices.Order; len(page.Choices.Chosen()) == 0 && !slices.IsSorted(start) {
		lines = append(lines, "The form's default order: "+dialog.Spelled(start))
	}
	return lines
}

// entered is what the sheet already holds for a question, all of which is sent unless it is changed.
func entered(s *sheet.Sheet, page sheet.Page) []string {
	var lines []string
	review := s.Review(page.Question)
	switch {
	case awaitsOther(page):
		lines = append(lines, "Filled in: "+tickedLabels(page.Choices))
		for _, line := range review {
			if line.Label != "" {
				lines = append(lines, line.String())
			}
		}
	case page.State == answer.Answered:
		lines = append(lines, "Filled in: "+filledIn(s, page))
	case len(review) > 1:
		// The first line only says that there is no answer, or why.
		lines = append(lines, sheet.Joined(review[1:]))
	}
	if page.Problem != "" && page.Choices != nil && !awaitsOther(page) {
		lines = append(lines, "Ticked: "+tickedLabels(page.Choices))
	}
	for _, spare := range s.SpareLines(page.Question) {
		lines = append(lines, spare.Label+": "+safe.Brief(spare.Text, quotedRunes))
	}
	if page.Choices != nil {
		lines = append(lines, howToChange(page)...)
	}
	return lines
}

func tickedLabels(choices *sheet.Choices) string {
	var labels []string
	for _, row := range choices.Chosen() {
		labels = append(labels, choices.Row(row).Label)
	}
	if choices.AwaitsOther() {
		labels = append(labels, otherEntry)
	}
	return strings.Join(labels, ", ")
}

// howToChange says what a new reply does to the choices that are already there.
func howToChange(page sheet.Page) []string {
	_, hasNone := page.Choices.Find(sheet.NoneRow)
	holdsOther := chosenOther(page.Choices) != ""
	var lines []string
	if hasOwnTicks(page) {
		lines = append(lines, "New ticks replace these ticks.")
	}
	switch {
	case holdsOther && !page.Choices.Several:
		lines = append(lines, "If you choose an option, Other becomes the note.")
	case holdsOther && hasNone:
		lines = append(lines, `Ticks are added to Other. With only "`+noneEntry+`", Other becomes the note.`)
	case holdsOther:
		lines = append(lines, "Ticks are added to Other.")
	}
	if holdsOther && page.Choices.Limits.Max > 0 {
		lines = append(lines, "If they leave no room for Other, it becomes the note.")
	}
	return lines
}
