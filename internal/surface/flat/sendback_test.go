package flat_test

import (
	"strings"
	"testing"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/flat"
	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

const pickAndWhy = `[{"id":"pick","prompt":"Which?","options":["a","b"]},{"id":"why","prompt":"Why?","required":false}]`

func TestACommandInATextSendsTheFormBack(t *testing.T) {
	for want, reply := range map[string]flat.Reply{
		"returned too vague; unanswered; unanswered":                 {"remark": "/return too vague"},
		"returned 2 is odd; unanswered; unanswered":                  {"remark": "/return 2 is odd"},
		"returned what is b? about pick; unanswered; unanswered":     {"remark": "/return1 what is b?"},
		"returned why what? about why; answered user +b; unanswered": {"q001": "2. b", "q002": "/return why what?"},
		"submitted /returns is a path; answered user +b; skipped":    {"q001": "2. b", "remark": "/returns is a path"},
	} {
		result, err := flat.Submit(sheet.New("id", Parse(t, pickAndWhy), nil), reply, flat.Showing{})
		Must(t, err)
		Equal(t, typists.Brief(result), want)
	}
}

func TestAMessageThatCannotGoBackIsKeptAndShown(t *testing.T) {
	for problem, reply := range map[string]flat.Reply{
		"There is no question 7": {"remark": "/return7 my words"},
		"Only one message":       {"q002": "/return my words", "remark": "/return1 others"},
	} {
		s := sheet.New("id", Parse(t, pickAndWhy), nil)
		_, err := flat.Submit(s, reply, flat.Showing{})
		Contains(t, err.Error(), problem)
		drawn, _ := flat.Draw(s, flat.Screen{})
		Contains(t, drawn.Message, "my words")
		Contains(t, drawn.Schema.Properties["remark"].Description, "/return")
	}
	_, err := flat.Submit(sheet.New("id", Parse(t, pickAndWhy), nil), flat.Reply{"remark": "/return"}, flat.Showing{})
	Is(t, err, sheet.ErrNoMessage)
}

func TestADialogSaysWhatHasChanged(t *testing.T) {
	first := sheet.New("id", Parse(t, pickAndWhy), nil)
	result, err := flat.Submit(first, flat.Reply{"q001": "2. b", "remark": "/return1 what is a?"}, flat.Showing{})
	Must(t, err)
	second := sheet.New("id", Parse(t, strings.Replace(pickAndWhy, `"options"`, `"context":"A is an ant.","options"`, 1)), nil)
	second.CarryOver(first, result)
	drawn, _ := flat.Draw(second, flat.Screen{})
	Contains(t, drawn.Message, "Asked again", "You wrote about this question: what is a?", "Context (changed): A is an ant.", "Filled in: b")
	Contains(t, drawn.Schema.Properties["q001"].Description, "(changed)")
	result, err = flat.Submit(second, flat.Reply{}, flat.Showing{})
	Must(t, err)
	Equal(t, typists.Brief(result), "submitted; answered user +b; skipped")
}
