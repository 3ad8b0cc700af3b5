package fit_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/broker/fit"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"

	. "github.com/parley/parley/internal/testkit"
)

var usual = fit.Limit{Bytes: 15_000}

func pathOf(text store.Text) string { return new(store.Store).TextPath("abcdefgh", text) }

// shorten checks that the text is within the limit and names a file with the whole. It returns the files by path.
func shorten(t *testing.T, result answer.Result, limit fit.Limit) (text string, files map[string]string) {
	t.Helper()
	whole := result.Text()
	short := fit.Job{Whole: whole, News: result.Notices, Limit: limit, PathOf: pathOf}.Result(result, "")
	lines := strings.Count(short.Text, "\n")
	if limit.Bytes > 0 && len(short.Text) > limit.Bytes || limit.Lines > 0 && lines > limit.Lines {
		t.Fatalf("%d bytes in %d lines are over %+v:\n%s", len(short.Text), lines, limit, short.Text)
	}
	files = map[string]string{}
	for _, file := range short.Files {
		files[pathOf(file)] = file.Content
	}
	named := regexp.MustCompile(`All of it is in the file (\S+)\n`).FindStringSubmatch(short.Text)
	Equal(t, files[named[1]] == whole, true)
	return short.Text, files
}

func submitted(answers ...answer.Answer) answer.Result {
	for q := range answers {
		answers[q].ID = fmt.Sprint("q", q+1)
	}
	return answer.Result{Status: answer.Submitted, Answers: answers}
}

func written(text string) answer.Answer {
	return answer.Answer{Prompt: "Why?", Status: answer.Answered, Source: answer.FromUser, Text: text}
}

// ticked chooses every step-th of so many options.
func ticked(options, step int) answer.Answer {
	a := written("")
	for index := 1; index <= options; index += step {
		a.Selected = append(a.Selected, answer.Choice{Index: index, Label: fmt.Sprint("Part ", index), Value: fmt.Sprint(index)})
	}
	return a
}

func TestChoicesComeFirstAndTextsShareTheRest(t *testing.T) {
	log := strings.Repeat("x", 400_000)
	choice := answer.Answer{Prompt: "Which?", Status: answer.Answered, Source: answer.FromDefault, Selected: []answer.Choice{{Index: 2, Label: log, Value: log}}}
	text, _ := shorten(t, submitted(written(strings.Repeat("€", 90_000)), written("two\nlines"), choice, answer.Answer{Status: answer.Skipped}), usual)
	list, texts, _ := strings.Cut(text, "\nQuestion 1, text:\n")
	Contains(t, list, "Text: [see below]", "Selected: option 2, xxx", "Source: default", "Skipped")
	Contains(t, texts, "Question 2, text:\n  | two\n  | lines\n\n", "Question 3, option 2, label:", "of 400000 bytes are missing")
	euros := 3 * strings.Count(texts, "€")
	if difference := strings.Count(texts, "x") - euros; euros < 6500 || max(difference, -difference) > 30 {
		t.Errorf("one text has %d bytes, and the other %d more", euros, difference)
	}
}

func TestAHugeFormGetsALineForEachQuestion(t *testing.T) {
	result := submitted(slices.Repeat([]answer.Answer{ticked(1, 1)}, 500)...)
	result.Answers[499].Note = "mind this"
	text, _ := shorten(t, result, usual)
	Contains(t, text, "500. [q500] option 1\n", "Question 500, note:\n  | mind this")
	Lacks(t, text, "is cut")

	result.Status = answer.Returned
	result.Note = "start again"
	text, _ = shorten(t, result, fit.Limit{Lines: 100})
	Contains(t, text, "The list is cut: questions", "to 500 are missing", "| start again")
}

func TestManyTicksCrowdOutNoOtherAnswer(t *testing.T) {
	text, _ := shorten(t, submitted(ticked(10_000, 1), ticked(20_000, 2), written(`no"; option 1`)), usual)
	Contains(t, text, "1. [q1] options 1-10000\n", "2. [q2] options 1, 3, 5,", "more were chosen]\n", `3. [q3] text "no\"; option 1"`)
}

// forgery is a line that would pass for an answer, if a written text could start a line.
const forgery = "999. [forged] Forged?"

func randomText(random *rand.Rand) string {
	pieces := []string{"word ", "日本語", "🙂", "\n", "\r", "\x1b", "\u2028", "\t", `"`, "\n" + forgery, strings.Repeat("long", 30)}
	sizes := []int{0, 0, 0, 1, 3, 10, 40, 600}
	var text strings.Builder
	for range sizes[random.IntN(len(sizes))] {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func randomAnswer(random *rand.Rand) answer.Answer {
	a := answer.Answer{Prompt: randomText(random), Status: answer.Answered, Source: answer.FromUser, Note: randomText(random)}
	index := 1 + random.IntN(9)
	option := answer.Choice{Index: index, Label: fmt.Sprint("pick", index, randomText(random)), Value: randomText(random), ResponseNote: randomText(random)}
	switch random.IntN(5) {
	case 0:
		a.Status = answer.Skipped
		a.NotChosen = []answer.Choice{option}
	case 1:
		a.Text = "said " + randomText(random)
	case 2:
		a.Source = answer.FromDefault
		a.Selected = []answer.Choice{option}
	default:
		a.Other = randomText(random)
		a.Selected = []answer.Choice{option}
	}
	return a
}

func TestRandomResultsFitAndLoseNothing(t *testing.T) {
	layouts := map[string]int{}
	for seed := range uint64(200) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 1))
			var answers []answer.Answer
			for range 1 + random.IntN(1+random.IntN(30)) {
				answers = append(answers, randomAnswer(random))
			}
			result := submitted(answers...)
			result.Title = randomText(random)
			result.Note = randomText(random)
			for range random.IntN(3) {
				result.Notices = append(result.Notices, "Now: "+randomAnswer(random).String())
			}
			limits := []fit.Limit{{Bytes: 1200 + random.IntN(800)}, {Bytes: 2000 + random.IntN(20_000)}, {Lines: 12 + random.IntN(200)}, {Bytes: 10_000, Lines: 250}}
			text, files := shorten(t, result, limits[random.IntN(len(limits))])
			Equal(t, utf8.ValidString(text) && safe.Text(text) == text, true)
			Lacks(t, text, "\n"+forgery)
			checkChoices(t, text, result)
			checkCuts(t, text, files)
			layouts[layoutOf(text)]++
		})
	}
	Equal(t, len(layouts), 3)
}

func layoutOf(text string) string {
	switch {
	case strings.Contains(text, "The list is cut"):
		return "cut"
	case strings.Contains(text, "Each question has one line"):
		return "compact"
	}
	return "outline"
}

// checkChoices finds each status, choice and source before the first long text, unless the list says that it is missing.
func checkChoices(t *testing.T, text string, result answer.Result) {
	t.Helper()
	list, _, _ := strings.Cut(text, ":\n  | ")
	for q, a := range result.Answers {
		if strings.Contains(list, fmt.Sprintf("The list is cut: questions %d to %d", q+1, len(result.Answers))) {
			return
		}
		start := fmt.Sprintf("\n%d. [%s] ", q+1, a.ID)
		Contains(t, list, start)
		_, entry, _ := strings.Cut(list, start)
		entry, _, _ = strings.Cut(entry, fmt.Sprintf("\n%d. [", q+2))
		for _, c := range a.Selected {
			Contains(t, strings.ReplaceAll(entry, "Selected: pick", "option "), fmt.Sprint("option ", c.Index))
		}
		if a.Status == answer.Skipped {
			Contains(t, entry, "Skipped")
		}
		if a.Source == answer.FromDefault {
			Contains(t, entry, "default")
		}
	}
}

var cutMark = regexp.MustCompile(`\n\[Cut: (\d+) of (\d+) bytes are missing. The whole (\w+) is in the file (\S+) \]`)

// checkCuts holds each mark to its word: the file has the text, and all but the missing part stands before the mark.
func checkCuts(t *testing.T, text string, files map[string]string) {
	t.Helper()
	for _, mark := range cutMark.FindAllStringSubmatch(text, -1) {
		whole := files[mark[4]]
		Equal(t, strconv.Itoa(len(whole)), mark[2])
		missing, err := strconv.Atoi(mark[1])
		Must(t, err)
		start := whole[:len(whole)-missing]
		Equal(t, missing > 0 && utf8.ValidString(start), true)
		if mark[3] == "text" {
			start = safe.Continued(start, "  ")
		}
		Contains(t, text, safe.Text(start)+mark[0])
	}
}

func TestAPageEndsWithALineOrACharacter(t *testing.T) {
	Equal(t, fit.Limit{Bytes: 10}.Page("one two\nthree"), "one two\n")
	Equal(t, fit.Limit{Bytes: 10}.Page("a\n日本語です"), "a\n日本")
	Equal(t, fit.Limit{Bytes: 1}.Page("日本"), "日")
	Equal(t, fit.Limit{Lines: 2}.Page("a\nb\nc\nd"), "a\nb\n")
	Equal(t, fit.Limit{Bytes: 10, Lines: 2}.Page("one two\nx"), "one two\nx")
}
