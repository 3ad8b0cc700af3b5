package terminal

import (
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/parley/parley/internal/tui/screen"
)

// legacyEncoding is the locale's encoding, or nil for UTF-8 and for the C
// locale, whose terminal is most often UTF-8 all the same.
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

// Reader is the terminal's input as UTF-8.
func (t *Terminal) Reader() io.Reader { return decoded(t.In) }

// Writer takes UTF-8. A character that the locale lacks is written as &#N;.
func (t *Terminal) Writer() io.Writer {
	if legacy := legacyEncoding(); legacy != nil {
		return encoding.HTMLEscapeUnsupported(legacy.NewEncoder()).Writer(t.Out)
	}
	return t.Out
}
