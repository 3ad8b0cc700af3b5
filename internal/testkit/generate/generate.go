// Package generate makes awkward forms for property tests. Importing it fixes
// the seed; -rapid.seed picks another.
package generate

import (
	"encoding/json"
	"flag"
	"strings"

	"pgregory.net/rapid"

	"github.com/parley/parley/form"
)

func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}

var fragments = []string{
	"a", "A", "a_2", "q1", "Other", " (Recommended)", " ", "\n", "\n\n", "\t", "\r\n", "word ", "日本語のラベル", "👩‍👩‍👧", "🇯🇵", "e\u0301",
	"\x1b[2J", "\x07", "\u202e", "\u009b", "`", "**", "- ", "> ", "# ", "1. ", "<T>", "[x](y)", "\\",
	"```go\nfunc main() {}\n```\n", "| a | b |\n|---|--:|\n| 1 | 2 |\n", strings.Repeat("long", 30), strings.Repeat("many words ", 20),
}

// Text is any mix of Markdown, wide characters and controls; it may be empty.
var Text = rapid.Map(rapid.SliceOfN(rapid.SampledFrom(fragments), 0, 5), func(parts []string) string { return strings.Join(parts, "") })

// filled returns an object in which a random choice of the names have random text.
func filled(t *rapid.T, names ...string) map[string]any {
	object := map[string]any{}
	for _, name := range names {
		if rapid.Bool().Draw(t, "has "+name) {
			object[name] = Text.Draw(t, name)
		}
	}
	return object
}

// words returns random text that is not blank.
func words(t *rapid.T) string {
	if text := Text.Draw(t, "words"); strings.TrimSpace(text) != "" {
		return text
	}
	return "x"
}

var option = rapid.Custom(func(t *rapid.T) map[string]any {
	o := filled(t, "value", "description", "details", "preview", "note")
	o["label"] = words(t)
	o["recommended"] = rapid.Bool().Draw(t, "recommended")
	return o
})

var types = []form.Type{form.Radio, form.Radio, form.Checkbox, form.Checkbox, form.Text, form.Rank, form.Number, form.Date}

var question = rapid.Custom(func(t *rapid.T) map[string]any {
	q := filled(t, "id", "label", "body", "context", "recommendation", "caveats", "placeholder")
	options := rapid.SliceOfN(option, 1, 12).Draw(t, "options")
	q["prompt"] = words(t)
	q["options"] = options
	q["type"] = rapid.SampledFrom(types).Draw(t, "type")
	q["required"] = rapid.Bool().Draw(t, "required")
	q["allowOther"] = rapid.Bool().Draw(t, "allowOther")
	if rapid.Bool().Draw(t, "has default") {
		q["default"] = options[0]["label"]
	}
	addParticulars(t, q)
	return q
})

// addParticulars gives a question what only its type has.
func addParticulars(t *rapid.T, q map[string]any) {
	hasLimits := rapid.Bool().Draw(t, "has limits")
	switch q["type"] {
	case form.Checkbox:
		if hasLimits {
			q["min"] = rapid.IntRange(0, 1).Draw(t, "min")
			q["max"] = rapid.IntRange(1, 3).Draw(t, "max")
		}
	case form.Number:
		delete(q, "options")
		q["unit"] = Text.Draw(t, "unit")
		q["integer"] = rapid.Bool().Draw(t, "integer")
		if hasLimits {
			q["min"] = 1
			q["max"] = 2000
		}
	case form.Date:
		delete(q, "options")
	}
}

// withFollowUps makes some questions of a checked form depend on earlier ones.
func withFollowUps(t *rapid.T, f form.Form) form.Form {
	for q := 1; q < len(f.Questions); q++ {
		if rapid.IntRange(0, 2).Draw(t, "follows") > 0 {
			continue
		}
		parent := rapid.SampledFrom(f.Questions[:q]).Draw(t, "parent")
		condition := form.Condition{Question: parent.ID}
		isPicked := parent.Type == form.Radio || parent.Type == form.Checkbox
		if isPicked && rapid.Bool().Draw(t, "names an option") {
			condition.Is = []string{rapid.SampledFrom(parent.Options).Draw(t, "opener").Value}
		}
		f.Questions[q].ShowIf = &condition
	}
	return f
}

// Form is a checked form, with questions of every type and with follow-ups.
var Form = rapid.Custom(func(t *rapid.T) form.Form {
	f := filled(t, "title", "description")
	f["questions"] = rapid.SliceOfN(question, 1, 5).Draw(t, "questions")
	data, _ := json.Marshal(f)
	parsed, _, err := form.Parse(data)
	if err != nil {
		t.Fatalf("%v\n%s", err, data)
	}
	return withFollowUps(t, parsed)
})
