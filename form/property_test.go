package form_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/testkit/generate"
)

func TestCheckingACheckedFormChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkStable(t, generate.Form.Draw(t, "form")) })
}

func pick[T any](t *rapid.T, from ...T) T { return rapid.SampledFrom(from).Draw(t, "pick") }

// addSome gives the object a random choice of the members.
func addSome(t *rapid.T, object map[string]any, names string, values ...any) {
	for name := range strings.FieldsSeq(names) {
		if rapid.IntRange(0, 3).Draw(t, "has "+name) == 3 {
			object[name] = pick(t, values...)
		}
	}
}

// looseQuestion is written as a model might write one, and always opens. "a" is its first option, if it has any.
func looseQuestion(t *rapid.T, kind string) map[string]any {
	text := generate.Text.Draw(t, "text")
	q := map[string]any{"type": kind, "question": pick(t, "Q", `Q:\n\n- \u00e9`)}
	addSome(t, q, "message content footer recommendation", text, "b", []string{"x", "y"})
	addSome(t, q, "codeBlock media", map[string]any{"source": text + "x", "lang": "go"})
	addSome(t, q, "min", 0, 1, 0.5, "1", "x")
	addSome(t, q, "max", 1, 2.5, "1e3", "2027-03-04")
	addSome(t, q, "unit", "ms", "0", text)
	addSome(t, q, "integer allowOther", true, false)
	addSome(t, q, "default recommended", "a", 1, []int{2, 1}, "1,5", "4 March 2027", []string{"b", "a"}, "Other")
	options := []any{"a"}
	for range rapid.IntRange(0, 3).Draw(t, "options") {
		option := map[string]any{"label": pick(t, "b", "Other", "其他", "(Recommended) c", "d"+text)}
		addSome(t, option, "selected isOther", true)
		addSome(t, option, "description pros disabled recommended", text, "Recommended.")
		options = append(options, option)
	}
	if kind == "radio" || kind == "checkbox" || kind == "rank" {
		q["options"] = options
	}
	return q
}

func TestLooseFormsOpenAndKeepTheirPromises(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		questions := []any{looseQuestion(t, "radio")}
		for i := range rapid.IntRange(0, 5).Draw(t, "questions") {
			q := looseQuestion(t, pick(t, "radio", "checkbox", "rank", "text", "number", "date", "info", "image"))
			if rapid.Bool().Draw(t, "has showIf") {
				q["showIf"] = pick[any](t, "q1", "q1 == a")
			} else {
				addSome(t, q, "when hideIf", map[string]any{fmt.Sprint("q", i+1): pick(t, "a", "b", "Other")})
			}
			questions = append(questions, q)
		}
		input, _ := json.Marshal(map[string]any{"questions": questions, "footer": generate.Text.Draw(t, "footer")})
		parsed, _, err := form.Parse(input)
		if err != nil {
			t.Fatalf("%v\n%s", err, input)
		}
		checkStable(t, parsed)
		checkPromises(t, parsed)
	})
}

// checkPromises checks what the surfaces rely on: an order is whole, and a condition names what came before it.
func checkPromises(t interface{ Fatalf(string, ...any) }, parsed form.Form) {
	valuesByID := map[string]map[string]bool{}
	for _, q := range parsed.Questions {
		if q.ShowIf != nil {
			values, found := valuesByID[q.ShowIf.Question]
			for _, value := range q.ShowIf.Is {
				found = found && values[value]
			}
			if !found {
				t.Fatalf("%s has the condition %+v", q.ID, q.ShowIf)
			}
		}
		valuesByID[q.ID] = map[string]bool{}
		for _, o := range q.Options {
			valuesByID[q.ID][o.Value] = true
		}
		for _, order := range [][]string{q.Default, q.RecommendedOrder} {
			if q.Type == form.Rank && order != nil && len(order) != len(q.Options) {
				t.Fatalf("%s has the order %q", q.ID, order)
			}
		}
	}
}
