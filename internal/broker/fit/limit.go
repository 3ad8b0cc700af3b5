package fit

import (
	"cmp"
	"math"
	"strings"
)

// Limit is how much text a reader is given. A field that is zero sets no limit.
type Limit struct{ Bytes, Lines int }

// Holds reports whether a text is within the limit.
func (l Limit) Holds(text string) bool { return l.room().holds(text) }

// Less is the limit once some of it is set aside. A field that sets no limit stays so.
func (l Limit) Less(aside Limit) Limit {
	if l.Bytes > 0 {
		l.Bytes = max(1, l.Bytes-aside.Bytes)
	}
	if l.Lines > 0 {
		l.Lines = max(1, l.Lines-aside.Lines)
	}
	return l
}

// unlimited is more than any text needs, and leaves room for arithmetic.
const unlimited = math.MaxInt32 / 2

func (l Limit) room() room { return room{cmp.Or(l.Bytes, unlimited), cmp.Or(l.Lines, unlimited)} }

// room is what is left of a limit. Here zero means none, and less than zero means that the limit is broken.
type room struct{ bytes, lines int }

func (r room) after(text string) room {
	return room{r.bytes - len(text), r.lines - strings.Count(text, "\n")}
}

func (r room) isOverrun() bool { return r.bytes < 0 || r.lines < 0 }

func (r room) holds(text string) bool { return !r.after(text).isOverrun() }
