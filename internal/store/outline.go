package store

import (
	"bytes"
	"encoding/json"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/osutil"
)

// Outline is a record whose questions and answers are decoded one at a time, for
// a reader that looks at a few of them in each of many records.
type Outline struct {
	Amends  string
	Decided time.Time
	// HasFollowUps says that some question has a showIf.
	HasFollowUps bool
	MayShowFiles bool // MayShowFiles says that the record's format has room for files.

	asked     gjson.Result
	questions []gjson.Result
	answers   []gjson.Result
}

// Outline returns nil if the record is not whole.
func (raw RawRecord) Outline() *Outline {
	firstLine, secondLine, _ := bytes.Cut(raw, []byte("\n"))
	record := gjson.ParseBytes(firstLine)
	outline := &Outline{
		Amends:       record.Get("amends").Str,
		Decided:      record.Get("decided").Time(),
		HasFollowUps: record.Get("followUps").Int() > 0,
		MayShowFiles: record.Get("version").Int() >= thirdFormat,
		asked:        gjson.ParseBytes(secondLine),
		answers:      record.Get("result.answers").Array(),
	}
	if !isReadable(record.Get("version").Int()) || len(outline.answers) == 0 {
		return nil
	}
	return outline
}

// Len is the number of questions.
func (o *Outline) Len() int { return len(o.answers) }

// Heading is as much of the form as it takes to tell its questions from others. That is
// its title and description, and its questions only if some of them depend on others or on files.
func (o *Outline) Heading() form.Form {
	var whole form.Form
	if (o.HasFollowUps || o.MayShowFiles) && json.Unmarshal([]byte(o.asked.Raw), &whole) == nil {
		return whole
	}
	return form.Form{Title: o.asked.Get("title").Str, Description: o.asked.Get("description").Str}
}

// Prompt is the prompt of a question.
func (o *Outline) Prompt(q int) string { return o.answers[q].Get("prompt").Str }

// Numbered is the index of the question that had a number on screen, or -1 if none had.
func (o *Outline) Numbered(number int) int {
	for q, a := range o.answers {
		if a.Get("status").Str == string(answer.Hidden) {
			continue
		}
		number--
		if number == 0 {
			return q
		}
	}
	return -1
}

// Answer decodes an answer. It has no status if that fails.
func (o *Outline) Answer(q int) answer.Answer {
	var a answer.Answer
	if json.Unmarshal([]byte(o.answers[q].Raw), &a) != nil {
		return answer.Answer{}
	}
	return a
}

// Question decodes a question, and reports whether it could.
func (o *Outline) Question(q int) (question form.Question, ok bool) {
	if o.questions == nil {
		o.questions = o.asked.Get("questions").Array()
	}
	ok = q < len(o.questions) && json.Unmarshal([]byte(o.questions[q].Raw), &question) == nil
	return question, ok
}

const memoSuffix = ".memo"

// Memo is what a forgotten form showed about another form's answer. It holds nothing of what was forgotten but an id.
type Memo struct {
	Since      time.Time `json:"since,omitzero"`       // Since is when an amendment's answer was first given.
	ReplacedBy string    `json:"replacedBy,omitempty"` // ReplacedBy is the form that answered the question again.
}

// Memos returns the memos on a form, by the index of the question. It is never nil.
func (sh Shelf) Memos(id string) map[int]Memo {
	var memos map[int]Memo
	content, _ := osutil.ReadFile(sh.path(id + memoSuffix))
	if json.Unmarshal(content, &memos) != nil || memos == nil {
		return map[int]Memo{}
	}
	return memos
}

// SetMemos replaces the memos on a form.
func (sh Shelf) SetMemos(id string, memos map[int]Memo) error {
	return write(sh.path(id+memoSuffix), memos)
}
