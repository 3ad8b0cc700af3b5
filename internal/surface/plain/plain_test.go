package plain_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/store/live"
	"github.com/parley/parley/internal/surface/plain"
	"github.com/parley/parley/internal/testkit/generate"
	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

// typeInto answers a form as a person at a terminal, until the lines run out.
func typeInto(t *testing.T, f form.Form, typed string) (result answer.Result, touched bool, shown string) {
	open := live.Open(nil, store.NewRequest(store.Body{Form: f}, store.Origin{}), nil)
	var out strings.Builder
	result, err := plain.New(strings.NewReader(typed), &out, true).Ask(t.Context(), open)
	Must(t, err)
	return result, open.Sheet.Touched(), out.String()
}

func TestProseNeverChoosesOrSkips(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		typed := strings.NewReplacer("<pause>", "", "⏎", "\n").Replace(generate.Prose.Draw(r, "prose"))
		// A line with nothing but the word for a row is that row, typed on purpose.
		namesRow := func(line string) bool { return slices.Contains([]string{"skip", "keep"}, strings.Trim(line, " ,")) }
		lines := slices.DeleteFunc(strings.Split(typed, "\n"), namesRow)
		result, touched, shown := typeInto(t, generate.Lists.Draw(r, "form"), strings.Join(lines, "\n")+"\n")
		if touched || result.Status != answer.Cancelled {
			r.Fatalf("prose gave %s after:\n%s", typists.Brief(result), shown)
		}
	})
}

func TestNumbersAsPeopleTypeThem(t *testing.T) {
	boxes := Parse(t, `{"prompt":"C?","type":"checkbox","options":["ant","bee","cat"]}`)
	for _, typed := range []string{"1 3", "１　３", " 1，3 ", "１、３"} {
		result, _, _ := typeInto(t, boxes, typed+"\n")
		Equal(t, typists.Brief(result), "submitted; answered user +ant +cat")
	}
}

func TestANumberThatNamesAnotherRowIsAskedAbout(t *testing.T) {
	replicas := Parse(t, `{"prompt":"How many?","options":["1","3","5"]}`)
	for typed, want := range map[string]string{"3\n2\n": "+3", "3\n3\n": "+5"} {
		result, _, shown := typeInto(t, replicas, typed)
		Contains(t, shown, "The option of that name is in row 2")
		Equal(t, typists.Brief(result), "submitted; answered user "+want)
	}
}

func TestAScriptThatNeverPicksARowIsAborted(t *testing.T) {
	open := live.Open(nil, store.NewRequest(store.Body{Form: Parse(t, `{"prompt":"A?","options":["ant","bee"]}`)}, store.Origin{}), nil)
	replies := strings.NewReader(strings.Repeat("y\n", 1000) + "1\n")
	result, err := plain.New(replies, &strings.Builder{}, false).Ask(t.Context(), open)
	Must(t, err)
	Equal(t, result.Reason, answer.Aborted)
}
