package files

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/files/picture"
	"github.com/parley/parley/internal/text/typed"
)

const (
	hashDigits        = 24
	maxExtensionBytes = 10
	// sniffedBytes is how much of a file has to read as text.
	sniffedBytes = 8 << 10
)

// refusal says what is wrong with a file, in words that follow its name, and what to do about it. It never quotes the content.
type refusal struct{ fault, hint string }

func (r refusal) Error() string { return r.fault }

// describe says what a file is by its content, and checks it against the limits for that kind.
func describe(name string, data []byte) (form.Copy, error) {
	described := form.Copy{Name: name, Bytes: int64(len(data))}
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(name), "."))
	facts, err := picture.Inspect(data)
	switch {
	case err == nil:
		described.MediaType = facts.MediaType
		described.Width = facts.Width
		described.Height = facts.Height
		extension = strings.TrimPrefix(facts.MediaType, "image/")
	case errors.Is(err, picture.ErrTooLarge):
		return form.Copy{}, refusal{err.Error(), "scale it down or crop it"}
	case !errors.Is(err, picture.ErrOtherKind):
		return form.Copy{}, refusal{err.Error(), "save it again"}
	case slices.Contains([]string{"png", "jpg", "jpeg", "gif", "webp"}, extension):
		return form.Copy{}, refusal{"has the name of a picture, but " + err.Error(), "save it again in one of those formats"}
	case extension == "svg" && !isSVG(data):
		return form.Copy{}, refusal{"is a damaged or unfinished SVG picture", `it must be well-formed XML that starts with <svg xmlns="http://www.w3.org/2000/svg">`}
	case extension == "svg":
		described.MediaType = "image/svg+xml"
	case !isText(data):
		described.MediaType = binaryType(data)
	case len(data) > form.MaxTextFileBytes:
		return form.Copy{}, refusal{"is " + sizePast(described.Bytes, form.MaxTextFileBytes) + " of text, and the limit is 1 MiB", "put the part that matters into a smaller file"}
	default:
		described.MediaType = textType(extension)
	}
	described.ID = idOf(data, extension)
	return described, nil
}

// idOf keeps the extension, because an agent's tools go by it.
func idOf(data []byte, extension string) string {
	sum := sha256.Sum256(data)
	id := hex.EncodeToString(sum[:])[:hashDigits]
	if isPlainExtension(extension) {
		id += "." + extension
	}
	return id
}

func isPlainExtension(extension string) bool {
	isPlain := strings.Trim(extension, "abcdefghijklmnopqrstuvwxyz0123456789") == ""
	return isPlain && extension != "" && len(extension) <= maxExtensionBytes && "."+extension != originSuffix
}

// decodeText reads UTF-8, or what a byte order mark says.
func decodeText(data []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // What does not decode is replaced.
	return string(text)
}

func isText(data []byte) bool {
	start := decodeText(data[:min(len(data), sniffedBytes)])
	return !strings.Contains(start, "\x00") && !strings.HasPrefix(start, "%PDF-")
}

func textType(extension string) string {
	switch extension {
	case "md", "markdown":
		return "text/markdown"
	case "diff", "patch":
		return "text/x-diff"
	}
	return "text/plain"
}

func binaryType(data []byte) string {
	sniffed := http.DetectContentType(data)
	if strings.HasPrefix(sniffed, "text/") {
		return "application/octet-stream"
	}
	return sniffed
}

// isSVG reports whether a browser would take a file for an SVG picture.
func isSVG(data []byte) bool {
	decoder := xml.NewDecoder(strings.NewReader(decodeText(data)))
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	// Drawing programs declare entities of their own, which a strict decoder refuses.
	decoder.Strict = !bytes.Contains(data, []byte("<!ENTITY"))
	var root xml.Name
	for {
		token, err := decoder.Token()
		if err != nil {
			hasNamespace := root.Space == "http://www.w3.org/2000/svg" || !decoder.Strict
			return errors.Is(err, io.EOF) && root.Local == "svg" && hasNamespace
		}
		if element, starts := token.(xml.StartElement); starts && root.Local == "" {
			root = element.Name
		}
	}
}

// sizePast spells a size so that it does not read as the limit which it is over.
func sizePast(size, limit int64) string {
	if typed.Size(size) == typed.Size(limit) {
		return "just over " + typed.Size(limit)
	}
	return typed.Size(size)
}

func tooLarge(size string) refusal {
	return refusal{fmt.Sprintf("is %s, and the limit is 20 MiB, or 1 MiB for text", size), "make it smaller"}
}
