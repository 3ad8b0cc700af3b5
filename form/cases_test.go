package form_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/parley/parley/form"
)

// inputCase is a line of testdata/*.jsonl. In want, null stands for a field
// that is absent, false or empty.
type inputCase struct {
	Name, Raw, Encoding string
	Input               json.RawMessage
	Want                any
	Refuse              []string
	Warns               *bool
}

func (c inputCase) bytes() []byte {
	switch {
	case c.Input != nil:
		return c.Input
	case c.Encoding == "utf-16":
		data, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+c.Raw)))
		return data
	case c.Encoding == "latin-1":
		var data []byte
		for _, r := range c.Raw {
			data = append(data, byte(r))
		}
		return data
	}
	return []byte(c.Raw)
}

func readCases(t testing.TB) (cases []inputCase) {
	files, _ := filepath.Glob("testdata/*.jsonl")
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range bytes.Lines(data) {
			var c inputCase
			if err := json.Unmarshal(line, &c); err != nil {
				t.Fatalf("%s: %v in %s", file, err, line)
			}
			cases = append(cases, c)
		}
	}
	if len(cases) == 0 {
		t.Fatal("no cases found")
	}
	return cases
}

func TestCases(t *testing.T) {
	for _, c := range readCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			parsed, warnings, err := form.Parse(c.bytes())
			if (err != nil) != (c.Refuse != nil) {
				t.Fatalf("error: %v; form: %+v", err, parsed)
			}
			for _, word := range c.Refuse {
				if !strings.Contains(err.Error(), word) {
					t.Errorf("want %q in:\n%v", word, err)
				}
			}
			if err != nil {
				return
			}
			if c.Warns != nil && *c.Warns != (len(warnings) > 0) {
				t.Errorf("warnings: %v", warnings)
			}
			var got any
			if err := json.Unmarshal(checkStable(t, parsed), &got); err != nil {
				t.Fatal(err)
			}
			if diff := difference(c.Want, got, "form"); diff != "" {
				t.Error(diff)
			}
		})
	}
}

// checkStable checks that a parsed form survives JSON, through Parse and through Unmarshal.
func checkStable(t interface{ Fatalf(string, ...any) }, parsed form.Form) []byte {
	data, err := json.Marshal(parsed)
	if err != nil {
		t.Fatalf("%v", err)
	}
	again, _, err := form.Parse(data)
	if err != nil || !reflect.DeepEqual(again, parsed) {
		t.Fatalf("checking again gave %v\n%+v\nwant\n%+v", err, again, parsed)
	}
	var decoded form.Form
	if err := json.Unmarshal(data, &decoded); err != nil || !reflect.DeepEqual(decoded, parsed) {
		t.Fatalf("decoding gave %v\n%+v\nwant\n%+v", err, decoded, parsed)
	}
	return data
}

func difference(want, got any, path string) string {
	mismatch := fmt.Sprintf("%s: want %v, got %v\n", path, want, got)
	diff := ""
	switch want := want.(type) {
	case nil:
		if got != nil && got != false && got != "" {
			return mismatch
		}
	case map[string]any:
		object, _ := got.(map[string]any)
		for key := range want {
			diff += difference(want[key], object[key], path+"."+key)
		}
	case []any:
		list, _ := got.([]any)
		if len(list) != len(want) {
			return mismatch
		}
		for i := range want {
			diff += difference(want[i], list[i], fmt.Sprintf("%s[%d]", path, i))
		}
	default:
		if want != got {
			return mismatch
		}
	}
	return diff
}
