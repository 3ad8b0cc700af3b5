package safe

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// JSON encodes v so that it is safe to print: every character that is [Unsafe]
// is escaped, including those that encoding/json leaves raw. The output ends in
// a newline, and an empty indent gives one line.
func JSON(v any, indent string) ([]byte, error) {
	var raw bytes.Buffer
	encoder := json.NewEncoder(&raw)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(v); err != nil {
		return nil, err
	}
	if bytes.IndexFunc(raw.Bytes(), Unsafe) < 0 {
		return raw.Bytes(), nil
	}
	var out bytes.Buffer
	for _, r := range raw.String() {
		if Unsafe(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.Bytes(), nil
}
