package answer_test

import (
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
)

func TestTextKeepsEveryStateAndWrittenLineApart(t *testing.T) {
	got := answer.Result{Status: answer.Submitted, Title: "T\n1. x", Answers: []answer.Answer{
		{ID: "a", Prompt: "A?", Type: form.Text, Status: answer.Answered, Source: answer.FromUser, Text: "no\n2. [b] B?\r   Selected: Yes\x1b[0m\u2028"},
		{ID: "b", GivenID: "B", Prompt: "B?", Status: answer.Answered, Source: answer.FromDefault,
			Selected:  []answer.Choice{{Label: "Ex", Value: "x", PresenterNote: "p"}},
			NotChosen: []answer.Choice{{Label: "Why", Value: "y", ResponseNote: "r"}}},
		{ID: "c", Prompt: "C?", Status: answer.Answered, Selected: []answer.Choice{}},
		{ID: "d", Prompt: "D?", Status: answer.Skipped, Note: "later"},
		{ID: "e", Prompt: "E?", Status: answer.Unanswered},
	}, Warnings: []form.Warning{{Path: "timeout", Message: "ignored"}}}.Text()
	const want = `The user submitted the form "T 1. x".

1. [a] A?
   Text: no
     | 2. [b] B?
     |    Selected: Yes^[[0m<U+2028>

2. [b, sent as "B"] B?
   Selected: Ex (value: x)
     Presenter note: p
   Source: default (filled in by the form and left as it was; not an active choice)
   Not chosen: Why (value: y)
     Response note: r

3. [c] C?
   None of these: the answer is that no option applies.

4. [d] D?
   Skipped: passed on purpose, with no answer.
   Note: later

5. [e] E?
   Unanswered: no answer was given.

Warnings about the form:
- timeout: ignored
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
