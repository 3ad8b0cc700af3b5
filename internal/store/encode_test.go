package store_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

// awkwardText is made of pieces that JSON escapes, that are hidden beside some neighbours, or that look like a part of the file.
var awkwardText = rapid.Custom(func(t *rapid.T) string {
	pieces := []string{
		"a", " ", "~", "\x7f", "\n", `"`, `\`, "<", ">", "&", "é", "日", "\xff", "\u2028", "\u200e", "\u200d", "\ufe0f", "\U000e0041",
		`"options":[{"value":"","label":""}]`,
	}
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 3).Draw(t, "pieces"), "")
})

var awkwardOption = rapid.Custom(func(t *rapid.T) form.Option {
	o := form.Option{Value: awkwardText.Draw(t, "value"), Label: awkwardText.Draw(t, "label")}
	if rapid.Bool().Draw(t, "has more") {
		o.Description = awkwardText.Draw(t, "description")
		o.Recommended = rapid.Bool().Draw(t, "recommended")
	}
	return o
})

var awkwardQuestion = rapid.Custom(func(t *rapid.T) form.Question {
	return form.Question{Type: form.Radio, Prompt: awkwardText.Draw(t, "prompt"), Options: rapid.SliceOfN(awkwardOption, 0, 40).Draw(t, "options")}
})

// A released parley hashes and stores what json.Marshal gives, and a retry must find its forms.
func TestAFormsKeyAndFileAreThoseOfJSONMarshal(t *testing.T) {
	st := &store.Store{Dir: t.TempDir()}
	marshal := func(value any) string {
		data, err := json.Marshal(value)
		Must(t, err)
		return string(data)
	}
	rapid.Check(t, func(r *rapid.T) {
		f := form.Form{Title: awkwardText.Draw(r, "title"), Questions: rapid.SliceOfN(awkwardQuestion, 1, 4).Draw(r, "questions")}
		request := store.NewRequest(store.Body{Form: f}, store.Origin{})
		if want := store.Key(marshal(f), ""); request.FormKey != want {
			r.Fatalf("the key is %s, not %s", request.FormKey, want)
		}
		claim, err := st.Ask(request, store.AskOptions{Fresh: true})
		Must(t, err)
		claim.Release()
		stored, err := os.ReadFile(st.Path("requests", request.ID+".jsonl"))
		Must(t, err)
		if want := marshal(request.Header) + "\n" + marshal(request.Body) + "\n"; string(stored) != want {
			r.Fatalf("the file holds\n%s\nand not\n%s", stored, want)
		}
	})
}

func BenchmarkAskingManyOptions(b *testing.B) {
	for _, option := range []string{`"item %d"`, `"élément %d"`, `{"label":"item %d","description":"Some words"}`} {
		b.Run(option, func(b *testing.B) {
			options := make([]string, form.MaxOptions)
			for i := range options {
				options[i] = fmt.Sprintf(option, i)
			}
			input := []byte(`{"prompt":"Which?","options":[` + strings.Join(options, ",") + `]}`)
			st := &store.Store{Dir: b.TempDir()}
			b.ReportAllocs()
			for b.Loop() {
				parsed, _, err := form.Parse(input)
				Must(b, err)
				claim, err := st.Ask(store.NewRequest(store.Body{Form: parsed}, store.Origin{}), store.AskOptions{Fresh: true})
				Must(b, err)
				claim.Release()
			}
		})
	}
}
