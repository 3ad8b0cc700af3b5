package generate

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/testkit/typists"
)

// firstWords start with every kind of key: commands, digits, and keys without a meaning.
var firstWords = strings.Fields(`use yes no No nope not sure skip so sorry stop something could cancel continue but both
	just keep ok please Remove Run really pick rather go the I'd what? 1st 2nd 10x 3.5 100% ?huh [draft] ２つ はい почему`)

var laterWords = append(strings.Fields(`it s n c b R p j k / ? 1 2 3 12 green can none , .`), firstWords...)

// Prose is a script for package typists: a few lines of words, each line ending in
// one or more Enters, with pauses between any two keys.
var Prose = rapid.Custom(func(t *rapid.T) string {
	var script strings.Builder
	for range rapid.IntRange(1, 3).Draw(t, "lines") {
		words := []string{rapid.SampledFrom(firstWords).Draw(t, "first word")}
		words = append(words, rapid.SliceOfN(rapid.SampledFrom(laterWords), 0, 5).Draw(t, "words")...)
		line := strings.Join(words, " ") + strings.Repeat("⏎", rapid.IntRange(1, 3).Draw(t, "enters"))
		for i, key := range []rune(line) {
			// After j or k alone, a rest shows that the key was a move.
			afterMove := i == 1 && strings.ContainsRune("jk", rune(line[0]))
			if !afterMove && rapid.IntRange(0, 5).Draw(t, "pause") == 5 {
				script.WriteString("<" + typists.Pause + ">")
			}
			script.WriteRune(key)
		}
	}
	return script.String()
})

// Lists is a plain form that starts with a list. Its other questions are of any type.
var Lists = rapid.Custom(func(t *rapid.T) form.Form {
	var questions []string
	for q := range rapid.IntRange(1, 3).Draw(t, "questions") {
		types := []form.Type{form.Radio, form.Checkbox, form.Text}
		if q == 0 {
			types = types[:2]
		}
		kind := rapid.SampledFrom(types).Draw(t, "type")
		members := fmt.Sprintf(`"prompt":"Question %d?","type":%q,"required":%t`, q+1, kind, rapid.Bool().Draw(t, "required"))
		if kind != form.Text {
			options := typists.Numbered(rapid.SampledFrom([]int{3, 4, 13}).Draw(t, "options"))
			members += fmt.Sprintf(`,"options":[%s,"last (Recommended)"],"allowOther":%t`, options, rapid.Bool().Draw(t, "other"))
		}
		if rapid.Bool().Draw(t, "default") {
			members += `,"default":"item 2"`
		}
		questions = append(questions, "{"+members+"}")
	}
	parsed, _, err := form.Parse([]byte("[" + strings.Join(questions, ",") + "]"))
	if err != nil {
		t.Fatal(err)
	}
	return parsed
})
