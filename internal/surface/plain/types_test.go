package plain_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/store/live"
	"github.com/parley/parley/internal/surface/plain"

	. "github.com/parley/parley/internal/testkit"
)

const animals = `{"prompt":"Order?","type":"rank","options":["ant","big bee","cat"],"recommended":["cat","big bee","ant"],"default":["big bee","ant","cat"]}`

func summaries(result answer.Result) string {
	text := string(result.Status)
	for _, a := range result.Answers {
		text += fmt.Sprint(" ", a.Summary())
	}
	return text
}

func pipeInto(t *testing.T, source, lines string) answer.Result {
	open := live.Open(nil, store.NewRequest(store.Body{Form: Parse(t, source)}, store.Origin{}), nil)
	result, err := plain.New(strings.NewReader(lines), &strings.Builder{}, false).Ask(t.Context(), open)
	Must(t, err)
	return result
}

func TestAnOrderAsPeopleTypeIt(t *testing.T) {
	for _, typed := range []string{"3 1 2", "3,1,2", " 3, 1, 2. ", "312", "３１２", "３　１　２", "3 > 1 > 2", "3->1->2", "Cat, ant, Big Bee", "[3] [1] [2]"} {
		result, _, _ := typeInto(t, Parse(t, animals), typed+"\n")
		Equal(t, summaries(result), "submitted [1. cat 2. ant 3. big bee]")
	}
}

func TestAnOrderThatIsNotWholeChangesNothing(t *testing.T) {
	for typed, told := range map[string]string{
		"":            "Nothing was typed",
		"3":           "The order lacks 1 (ant), 2 (big bee).",
		"3 1":         "The order lacks 2 (big bee).",
		"3 1 1":       "The order repeats 1 (ant) and lacks 2 (big bee).",
		"3 1 2 4":     `"4" is not one of the options`,
		"3 < 1 < 2":   `"<" is not one of the options`,
		"keep it low": `"keep" is not one of the options`,
	} {
		result, touched, shown := typeInto(t, Parse(t, animals), typed+"\n")
		Contains(t, shown, told)
		Equal(t, touched, false)
		Equal(t, result.Status, answer.Cancelled)
	}
}

func TestARanksRowsGiveAWholeOrder(t *testing.T) {
	for typed, want := range map[string]string{"keep": "[1. big bee 2. ant 3. cat]", "recommended": "[1. cat 2. big bee 3. ant]", "5": "[1. cat 2. big bee 3. ant]"} {
		result, _, shown := typeInto(t, Parse(t, animals), typed+"\n")
		Contains(t, shown, "1. ant (recommended place: 3)", "4. Answer with the order 2 1 3", "5. Take the recommended order 3 2 1")
		Equal(t, summaries(result), "submitted "+want)
	}
}

func TestARanksNumbersDoNotShift(t *testing.T) {
	result, _, shown := typeInto(t, Parse(t, "["+animals+`,{"prompt":"Why?"}]`), "3 1 2\n/back\n3 2 1\nso\nsubmit\n")
	Contains(t, shown, "Keep your order 3 1 2")
	Equal(t, summaries(result), "submitted [1. cat 2. big bee 3. ant] [so]")
}

func TestAnOrderThatCouldNameLabelsIsAskedAbout(t *testing.T) {
	const workers = `{"prompt":"Order?","type":"rank","options":["2 workers","1 worker"]}`
	result, _, shown := typeInto(t, Parse(t, workers), "1 2\n[2] [1]\n")
	Contains(t, shown, "Type [1] [2] if you mean the rows, or [2] [1] if you mean the labels.")
	Equal(t, summaries(result), "submitted [1. 1 worker 2. 2 workers]")
	Equal(t, pipeInto(t, workers, "1 2\n").Answers[0].Ranked[0].Label, "2 workers")
}

func TestAWrongValueIsShownAndAskedAgain(t *testing.T) {
	workers := Parse(t, `{"prompt":"Workers?","type":"number","integer":true,"min":1,"max":8,"required":false}`)
	result, _, shown := typeInto(t, workers, "9\n\n4\n")
	Contains(t, shown, "(a whole number from 1 to 8)", "9 is too large.", "You typed: 9\nReply /skip")
	Equal(t, summaries(result), "submitted [4]")

	result, _, shown = typeInto(t, workers, "ask Bob\n/skip\nsubmit\n")
	Contains(t, shown, "Written but not sent: ask Bob")
	Equal(t, summaries(result), "submitted [Skipped]")
}

func TestAPersonSeesHowAValueWasReadBeforeItIsSent(t *testing.T) {
	const day = `{"prompt":"When?","type":"date"}`
	result, _, shown := typeInto(t, Parse(t, day), "Mar 4, 2027\n")
	Contains(t, shown, "Answer 1 was read as", "4 March 2027.", "1. Submit")
	Equal(t, result.Status, answer.Cancelled)

	result, _, _ = typeInto(t, Parse(t, day), "2027-03-04\n")
	Equal(t, result.Answers[0].Date, "2027-03-04")
	Equal(t, pipeInto(t, day, "Mar 4, 2027\n").Answers[0].Date, "2027-03-04")
}

func TestAScriptThatNeverGivesAValueIsAborted(t *testing.T) {
	result := pipeInto(t, `{"prompt":"How many?","type":"number"}`, strings.Repeat("y\n", 1000)+"1\n")
	Equal(t, result.Reason, answer.Aborted)
}

func TestTicksPastALimitAreKeptAndRefused(t *testing.T) {
	boxes := Parse(t, `{"prompt":"C?","type":"checkbox","max":2,"options":["ant","bee","cat"]}`)
	result, _, shown := typeInto(t, boxes, "1 2 3\n1 3\n")
	Contains(t, shown, "(choose at most 2)", "You have ticked 3.", "3. cat [chosen]")
	Lacks(t, shown, "For every option")
	Equal(t, summaries(result), "submitted [ant cat]")
}

func TestRefusedTicksRenumberNoRow(t *testing.T) {
	for preset, row := range map[string]string{"": "5. Add a note", `"default":["ant"],`: "6. Add a note"} {
		_, _, shown := typeInto(t, Parse(t, `{"prompt":"C?","type":"checkbox","max":2,`+preset+`"options":["ant","bee","cat"]}`), "1 2 3\n")
		Equal(t, strings.Count(shown, row), 2)
	}
}

func TestAListTakesLabels(t *testing.T) {
	const regions = `{"prompt":"Where?","type":"checkbox","options":["EU","US","South Asia","30 islands","Note","Here, there"]}`
	for typed, want := range map[string]string{
		"EU, US": "[EU US]", "us eu": "[EU US]", "south asia, 1": "[EU South Asia]", "2, 30 islands": "[US 30 islands]", "here, there": "[Here, there]",
	} {
		result, _, _ := typeInto(t, Parse(t, regions), typed+"\n")
		Equal(t, summaries(result), "submitted "+want)
	}
	_, touched, shown := typeInto(t, Parse(t, regions), "EU, UK\n30\nnote\n")
	Contains(t, shown, `"UK" is not in the list`, `"30" is not in the list`, "What is the note on?")
	Equal(t, touched, false)
	Equal(t, summaries(pipeInto(t, `{"prompt":"Which?","options":["2","1","red"]}`, "1\n")), "submitted [2 (given by a script)]")
}

func TestACommandAtAValueIsNoText(t *testing.T) {
	result, _, shown := typeInto(t, Parse(t, `[{"prompt":"When?","type":"date"},{"prompt":"N?","type":"number","required":false}]`),
		"skip\n/skip\nback\n2027-03-04\nback\n\nskip\nsubmit\n")
	Contains(t, shown, "cannot be skipped", "no question before")
	Lacks(t, shown, "not sent")
	Equal(t, summaries(result), "submitted [Thursday, 4 March 2027] [Skipped]")
}

func TestFollowUpsComeAndGo(t *testing.T) {
	asked := Parse(t, `[{"id":"db","prompt":"DB?","options":["pg","lite"]},
		{"prompt":"Version?","showIf":{"question":"db","is":["pg"]}},{"prompt":"Why?"}]`)
	result, _, shown := typeInto(t, asked, "2\n/back\n1\nsixteen\nso\n2\n2\nsubmit\n")
	Contains(t, shown, "Question 2 of 2\n\nWhy?", "Question 2 of 3\n\nVersion?", `Written in the hidden "Version?" (not sent): sixteen`)
	Equal(t, summaries(result), "submitted [lite] [Not asked] [so]")
}

func TestExtrasAreShownOnRequest(t *testing.T) {
	for source, typed := range map[string]string{`{"prompt":"Why?"}`: "/more\n", `{"prompt":"Which?","options":["a"]}`: "more\n", animals: "/more\n"} {
		asked := Parse(t, source)
		asked.Questions[0].Extras = []form.Extra{{Name: "aside", Text: "mind\x1b[2J the gap"}}
		_, touched, shown := typeInto(t, asked, typed+typed)
		Equal(t, strings.Count(shown, "the gap"), 2)
		before, after, _ := strings.Cut(shown, "> ")
		Contains(t, before, "a field that parley does not know")
		Lacks(t, before, "the gap")
		Contains(t, after, "aside: mind", "the gap")
		Lacks(t, after, "\x1b")
		Equal(t, touched, false)
	}
}
