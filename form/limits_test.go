package form_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parley/parley/form"
)

type endless struct{ read int }

func (e *endless) Read(buffer []byte) (int, error) {
	e.read += len(buffer)
	return copy(buffer, strings.Repeat(" ", len(buffer))), nil
}

func TestReadingStopsAtTheLimit(t *testing.T) {
	var input endless
	if _, _, err := form.Read(&input); err == nil || !strings.Contains(err.Error(), "16 MiB") || input.read > form.MaxBytes+1 {
		t.Errorf("read %d bytes: %v", input.read, err)
	}
}

func equalOptions(count int) []byte {
	return []byte(`{"prompt":"Q","default":"a_9","options":[` + strings.Repeat(`"a",`, count) + `]}`)
}

func TestOptionsAtAndPastTheLimit(t *testing.T) {
	parsed, warnings, err := form.Parse(equalOptions(form.MaxOptions))
	if err != nil || parsed.Questions[0].Options[form.MaxOptions-1].Value != "a_100000" || len(warnings) != 21 {
		t.Fatal(err, len(warnings))
	}
	tooMany := equalOptions(form.MaxOptions + 1)
	allocations := testing.AllocsPerRun(1, func() { _, _, err = form.Parse(tooMany) })
	if err == nil || !strings.Contains(err.Error(), "100,000") || allocations > 1000 {
		t.Errorf("%v, after %v allocations", err, allocations)
	}
}

func BenchmarkParseEqualValues(b *testing.B) {
	for _, count := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			input := equalOptions(count)
			b.ReportAllocs()
			for b.Loop() {
				if _, _, err := form.Parse(input); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
