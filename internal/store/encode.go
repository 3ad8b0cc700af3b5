package store

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/safe"
)

// This file gives exactly the bytes that json.Marshal would, since a form's key is a hash of them. It differs only in speed.
// json.Marshal copies a question's JSON several times and parses it again, which took a third of the start of a form with
// 100,000 options. So it gets the form with a gap in place of each list of options, and the lists are then written into the gaps.

// gapJSON is a list of one empty option. No text in a form can look like it, because the quotes in a text are escaped.
const gapJSON = `"options":[{"value":"","label":""}]`

// encodeForm is json.Marshal for a form.
func encodeForm(f form.Form) ([]byte, error) {
	outline, err := json.Marshal(withGaps(f))
	if err != nil {
		return nil, err
	}
	return fillGaps(outline, f), nil
}

// encodeRequest returns a line of JSON for the header and one for the body.
func encodeRequest(r Request) ([]byte, error) {
	body := r.Body
	body.Form = withGaps(r.Form)
	outline, err := jsonLines(r.Header, body)
	if err != nil {
		return nil, err
	}
	return fillGaps(outline, r.Form), nil
}

func withGaps(f form.Form) form.Form {
	f.Questions = slices.Clone(f.Questions)
	for q := range f.Questions {
		if len(f.Questions[q].Options) > 0 {
			f.Questions[q].Options = []form.Option{{}}
		}
	}
	return f
}

func fillGaps(outline []byte, f form.Form) []byte {
	var out bytes.Buffer
	out.Grow(len(outline) + roomForOptions(f))
	for _, question := range f.Questions {
		if len(question.Options) == 0 {
			continue
		}
		before, after, _ := bytes.Cut(outline, []byte(gapJSON))
		out.Write(before)
		writeOptions(&out, question.Options)
		outline = after
	}
	out.Write(outline)
	return out.Bytes()
}

// roomForOptions is enough bytes for options that have only a value and a label.
func roomForOptions(f form.Form) (size int) {
	for _, question := range f.Questions {
		for _, o := range question.Options {
			size += len(`{"value":"","label":""},`) + len(o.Value) + len(o.Label)
		}
	}
	return size
}

func writeOptions(out *bytes.Buffer, options []form.Option) {
	out.WriteString(`"options":[`)
	for i, o := range options {
		if i > 0 {
			out.WriteByte(',')
		}
		writeOption(out, o)
	}
	out.WriteByte(']')
}

// writeOption has a short way for an option that was sent as a simple string, as those of long lists mostly are.
func writeOption(out *bytes.Buffer, o form.Option) {
	if o == (form.Option{Value: o.Value, Label: o.Label}) && needsNoEscape(o.Value) && needsNoEscape(o.Label) {
		out.WriteString(`{"value":"`)
		out.WriteString(o.Value)
		out.WriteString(`","label":"`)
		out.WriteString(o.Label)
		out.WriteString(`"}`)
		return
	}
	// These are the two steps that a question goes through: its own MarshalJSON, and then json.Marshal's escaping.
	line, _ := safe.JSON(o, "") // Strings and a flag cannot fail.
	json.HTMLEscape(out, bytes.TrimSuffix(line, []byte("\n")))
}

func needsNoEscape(text string) bool {
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			return false
		}
	}
	return true
}

// WarmUp has encoding/json study the types of a request, as it does on their first use.
func WarmUp() {
	_, _ = encodeRequest(Request{Body: Body{Form: form.Form{Questions: []form.Question{{}}}}})
}
