package form_test

import (
	"errors"
	"testing"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/safe"
)

func FuzzParse(f *testing.F) {
	for _, c := range readCases(f) {
		if input := c.bytes(); len(input) < 2000 {
			f.Add(input)
		}
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		parsed, warnings, err := form.Parse(input)
		if err == nil {
			checkStable(t, parsed)
			checkPromises(t, parsed)
		} else if refused, ok := errors.AsType[*form.Error](err); !ok || len(refused.Problems) == 0 || safe.Text(err.Error()) != err.Error() {
			t.Fatalf("%q", err)
		}
		for _, w := range warnings {
			if text := w.Path + w.Message; safe.Line(text) != text {
				t.Fatalf("%q", text)
			}
		}
	})
}
