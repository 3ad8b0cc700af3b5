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

func TestExtrasAreBoundedAndSaySo(t *testing.T) {
	long := `"notes":"` + strings.Repeat("é", 100_000) + `",`
	parsed, _, err := form.Parse([]byte(`[{` + strings.Repeat(long, 30) + `"prompt":"Q"},{"prompt":"Q","notes":"n"}]`))
	if err != nil {
		t.Fatal(err)
	}
	if size := len(checkStable(t, parsed)); size > 1200<<10 {
		t.Errorf("the form takes %d bytes", size)
	}
	for _, q := range parsed.Questions {
		for _, extra := range q.Extras {
			if !strings.Contains(extra.Text, "left out") {
				t.Errorf("%s does not say that it was cut", extra.Name)
			}
		}
	}
	if len(parsed.Questions[1].Extras) != 1 {
		t.Errorf("the second question has %v", parsed.Questions[1].Extras)
	}
}

func TestASmallSchemaCannotGrowWithoutEnd(t *testing.T) {
	references := strings.Repeat(`{"$ref":"#/$defs/A"},`, 100)
	input := `{"requestedSchema":{"properties":{"a":{"$ref":"#/$defs/A"}},"$defs":{"A":{"allOf":[` + references + `]}}}}`
	if _, _, err := form.Parse([]byte(input)); err == nil || !strings.Contains(err.Error(), "too often") {
		t.Error(err)
	}
}
