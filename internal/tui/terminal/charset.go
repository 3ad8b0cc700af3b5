package terminal

import (
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/parley/parley/internal/tui/screen"
)

// legacyEncoding returns the locale's encoding, or nil if no conversion is needed.
// It is nil for the C locale too, because its terminal most often speaks UTF-8.
func legacyEncoding() encoding.Encoding {
	charset := strings.Replace(screen.Charset(os.Getenv), "eucjp", "euc-jp", 1)
	if strings.HasPrefix(charset, "utf") || strings.Contains(charset, "ascii") {
		return nil
	}
	found, _ := htmlindex.Get(charset)
	return found
}

func decoded(in io.Reader) io.Reader {
	if legacy := legacyEncoding(); legacy != nil {
		return legacy.NewDecoder().Reader(in)
	}
	return in
}

// Reader is the terminal's input as UTF-8, until Close. It is for a caller that does not use Run, and is called once.
func (t *Terminal) Reader() (io.Reader, error) {
	lines, err := newInput(t.In)
	if err != nil {
		return nil, err
	}
	t.lines = lines
	return decoded(lines), nil
}

// Writer converts UTF-8 to the terminal's encoding. A character that the encoding
// lacks is written as &#N;.
func (t *Terminal) Writer() io.Writer {
	if legacy := legacyEncoding(); legacy != nil {
		return encoding.HTMLEscapeUnsupported(legacy.NewEncoder()).Writer(t.Out)
	}
	return t.Out
}
