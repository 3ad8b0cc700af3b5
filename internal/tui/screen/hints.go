package screen

import "slices"

// Hint names a key and what it does.
type Hint struct{ Key, Does string }

// Hints returns a footer of the hints that fit in width, in order. The last hint
// is always shown, and there must be at least one.
func Hints(hints []Hint, width int) Line {
	const gap = "  "
	// The settings file can leave a command without a key.
	hints = slices.DeleteFunc(slices.Clone(hints), func(h Hint) bool { return h.Key == "" })
	if len(hints) == 0 {
		return nil
	}
	size := func(h Hint) int { return Width(h.Key) + 1 + Width(h.Does) }
	line := make(Line, 0, 3*len(hints))
	last := len(hints) - 1
	room := width - size(hints[last])
	for i, h := range hints {
		if i == last || size(h)+len(gap) <= room {
			room -= size(h) + len(gap)
			line = append(line, Span{Text: h.Key, Style: Bold}, Span{Text: " " + h.Does, Style: Dim}, Span{Text: gap})
		}
	}
	return line[:len(line)-1] // No gap follows the last hint.
}
