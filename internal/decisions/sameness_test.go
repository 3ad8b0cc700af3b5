package decisions_test

import (
	"slices"
	"testing"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/decisions"
)

func TestWhichQuestionsAreTheSame(t *testing.T) {
	t.Parallel()
	keys := func(source string) []string {
		parsed, _, err := form.Parse([]byte("{" + source + "}"))
		if err != nil {
			t.Fatal(err)
		}
		return decisions.MatcherOf(&parsed).Keys(0)
	}
	const dbs, yesNo = `,"options":["Postgres","SQLite"]`, `,"type":"yesno"`
	for _, c := range []struct {
		first, second string
		same          bool
	}{
		{`"prompt":"Which database?"` + dbs, `"question":" which  DATABASE ?","options":["sqlite",{"value":"pg","label":"Postgres (Recommended)"}]`, true},
		{`"id":"db","prompt":"Which database?"` + dbs, `"id":"DB","prompt":"Where do we store it?"` + dbs, true},
		{`"id":"db","prompt":"Which database?"` + dbs, `"id":"db","prompt":"Which database?","options":["Postgres"]`, false},
		{`"prompt":"Which database?"` + dbs, `"prompt":"Which database?","type":"checkbox"` + dbs, false},
		{`"prompt":"For tests?"` + dbs, `"prompt":"For production?"` + dbs, false},
		{`"id":"question_2","prompt":"Run tests?"` + yesNo, `"id":"question_2","prompt":"Drop the table?"` + yesNo, false},
		{`"id":"confirm","prompt":"Run tests?"` + yesNo, `"id":"confirm","prompt":"Drop the table?"` + yesNo, false},
		{`"prompt":"Proceed?","context":"Run tests."` + yesNo, `"prompt":"Proceed?","context":"Drop the table."` + yesNo, false},
		{`"prompt":"Layout?","options":[{"label":"Option A","description":"Grid"}]`, `"prompt":"Layout?","options":[{"label":"Option A","description":"List"}]`, false},
		{`"prompt":"続行しますか","context":"Fix a typo."` + yesNo, `"prompt":"続行しますか","context":"Drop the table."` + yesNo, false},
		{`"prompt":"保存先は?"`, `"prompt":"保存先は?","context":"other"`, true},
	} {
		first := keys(c.first)
		if same := slices.ContainsFunc(keys(c.second), func(key string) bool { return slices.Contains(first, key) }); same != c.same {
			t.Errorf("same is %v for\n%s\n%s", same, c.first, c.second)
		}
	}
}
