package typed

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/parley/parley/internal/text/lazy"
)

// IsRemote reports whether a text is an address, or names a file on another machine, as \\host\share does.
func IsRemote(path string) bool {
	if isFileAddress(path) {
		local, err := url.Parse(path)
		return err == nil && (local.Host != "" && local.Host != "localhost" || IsRemote(local.Path))
	}
	scheme, _, hasSlashes := strings.Cut(path, "://")
	isAddress := hasSlashes && len(scheme) > 1 && !strings.ContainsAny(scheme, `/\ `)
	startsWithTwoSlashes := len(path) > 1 && strings.Trim(path[:2], `/\`) == ""
	return isAddress || startsWithTwoSlashes || strings.HasPrefix(path, "data:")
}

func isFileAddress(path string) bool { return strings.HasPrefix(strings.ToLower(path), "file:/") }

// Path is the path in a file: address, and any other text as it is.
func Path(text string) string {
	address, err := url.Parse(text)
	if err != nil || !isFileAddress(text) {
		return text
	}
	if hasDrive := len(address.Path) > 2 && address.Path[2] == ':'; hasDrive {
		return address.Path[1:]
	}
	return address.Path
}

// placeInFile matches an ending such as :12, :12-30 or #L1-L3.
var placeInFile = lazy.Pattern(`(:\d+([:-]\d+)?|#L\d+(-L?\d+)?)$`)

// OtherReadings lists what a path that names no file may stand for, as chats, editors and shells write paths.
func OtherReadings(path string) []string {
	bare := strings.Trim(strings.TrimSuffix(path, ","), "`'\"")
	bare = placeInFile().ReplaceAllString(strings.TrimPrefix(bare, "@"), "")
	if rest, underHome := strings.CutPrefix(bare, "$HOME/"); underHome {
		bare = "~/" + rest
	}
	// macOS puts a narrow space into the name of a screenshot, which nobody types.
	narrowed := strings.NewReplacer(" AM.", "\u202fAM.", " PM.", "\u202fPM.").Replace(bare)
	readings := []string{bare, strings.ReplaceAll(bare, `\ `, " "), narrowed}
	if unescaped, err := url.PathUnescape(bare); err == nil {
		readings = append(readings, unescaped)
	}
	return readings
}

// Words splits a line as a shell would, which is how a terminal writes the paths of files that are dropped on it.
// Nothing in it is expanded. Where a backslash separates folders, it escapes nothing.
func Words(line string, backslashEscapes bool) []string {
	var words []string
	var word strings.Builder
	var quote rune
	escaped := false
	for _, r := range line {
		switch {
		case escaped:
			word.WriteRune(r)
			escaped = false
		case r == '\\' && backslashEscapes && quote != '\'':
			escaped = true
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case quote == 0 && r <= unicode.MaxASCII && unicode.IsSpace(r):
			// macOS puts a narrow space into the name of a screenshot, and does not escape it.
			words = append(words, word.String())
			word.Reset()
		default:
			word.WriteRune(r)
		}
	}
	return slices.DeleteFunc(append(words, word.String()), func(word string) bool { return word == "" })
}

// Size spells a number of bytes for a person.
func Size(bytes int64) string {
	switch {
	case bytes == 1:
		return "1 byte"
	case bytes < 1<<10:
		return fmt.Sprintf("%d bytes", bytes)
	case bytes < 1000<<10:
		return fmt.Sprintf("%.0f KiB", float64(bytes)/(1<<10))
	}
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}
