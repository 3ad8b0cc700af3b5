package screen

// Hint names a key and what it does.
type Hint struct{ Key, Does string }

// Hints is a footer of the hints that fit in width, in order. The last one
// always has a place.
func Hints(hints []Hint, width int) Line {
	const gap = 2
	size := func(h Hint) int { return Width(h.Key) + 1 + Width(h.Does) }
	var line Line
	last := len(hints) - 1
	room := width - size(hints[last])
	for i, h := range hints {
		if i == last || size(h)+gap <= room {
			room -= size(h) + gap
			line = append(line, Span{h.Key, Bold}, Span{" " + h.Does, Dim}, Spaces(gap)[0])
		}
	}
	return line[:len(line)-1]
}
