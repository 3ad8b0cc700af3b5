package safe

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf16"
)

// JSON encodes v so that it is safe to print: every character that is [Hidden]
// is escaped, including those that encoding/json leaves raw. The output ends in
// a newline, and an empty indent gives one line.
func JSON(v any, indent string) ([]byte, error) {
	var raw strings.Builder
	encoder := json.NewEncoder(&raw)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(v); err != nil {
		return nil, err
	}
	return []byte(spellOut(raw.String(), escape)), nil
}

func escape(r rune) string {
	var escaped strings.Builder
	for _, unit := range utf16.AppendRune(nil, r) {
		fmt.Fprintf(&escaped, `\u%04x`, unit)
	}
	return escaped.String()
}
