package plain_test

import (
	"testing"

	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

func TestEachPromptCanSendTheFormBack(t *testing.T) {
	asked := Parse(t, `[{"id":"pet","prompt":"Pet?","required":false,"options":["ant","bee"]},{"id":"why","prompt":"Why?"}]`)
	for typed, want := range map[string]string{
		"6\nwhich ant?\n":            "returned which ant? about pet; unanswered; unanswered",
		"return\n\n2\n/return\nhm\n": "returned hm about why; answered user +bee; unanswered",
		"2\n /Return: why what?\n":   "returned why what? about why; answered user +bee; unanswered",
	} {
		result, _, shown := typeInto(t, asked, typed)
		Contains(t, shown, "3. Other...\n4. Add a note...\n5. Skip this question\n6. Send back with a message...")
		Equal(t, typists.Brief(result), want)
	}
}

func TestAWordTicksEveryOption(t *testing.T) {
	boxes := Parse(t, `{"prompt":"C?","type":"checkbox","options":["ant","bee"]}`)
	for typed, want := range map[string]string{
		"all\n":               "+ant +bee",
		"*\n":                 "+ant +bee",
		"all other\ncat\n":    "+ant +bee cat",
		"* 2\nall of it\n1\n": "+ant",
	} {
		result, _, _ := typeInto(t, boxes, typed)
		Equal(t, typists.Brief(result), "submitted; answered user "+want)
	}
	result, _, shown := typeInto(t, Parse(t, `{"prompt":"C?","type":"checkbox","options":["All users","admins"]}`), "all\n1\n")
	Contains(t, shown, "For every option, type *.")
	Equal(t, typists.Brief(result), "submitted; answered user +All users")
}
