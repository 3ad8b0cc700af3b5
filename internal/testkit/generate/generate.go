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

var question = rapid.Custom(func(t *rapid.T) map[string]any {
	q := filled(t, "id", "label", "body", "context", "recommendation", "caveats", "placeholder")
	options := rapid.SliceOfN(option, 1, 12).Draw(t, "options")
	q["prompt"] = words(t)
	q["options"] = options
	q["type"] = rapid.SampledFrom([]form.Type{form.Radio, form.Checkbox, form.Text}).Draw(t, "type")
	q["required"] = rapid.Bool().Draw(t, "required")
	q["allowOther"] = rapid.Bool().Draw(t, "allowOther")
	if rapid.Bool().Draw(t, "has default") {
		q["default"] = options[0]["label"]
	}
	return q
})

// Form is a parsed form.
var Form = rapid.Custom(func(t *rapid.T) form.Form {
	f := filled(t, "title", "description")
	f["questions"] = rapid.SliceOfN(question, 1, 5).Draw(t, "questions")
	data, _ := json.Marshal(f)
	parsed, _, err := form.Parse(data)
	if err != nil {
		t.Fatalf("%v\n%s", err, data)
	}
	return parsed
})
