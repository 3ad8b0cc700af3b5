package testkit

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"
)

// The colours of test pictures.
var (
	RedPixel   = color.RGBA{R: 255, A: 255}
	GreenPixel = color.RGBA{G: 255, A: 255}
	BluePixel  = color.RGBA{B: 255, A: 255}
)

// PNG is a picture of one colour.
func PNG(width, height int, colour color.Color) []byte {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Rect, image.NewUniform(colour), image.Point{}, draw.Src)
	var out bytes.Buffer
	_ = png.Encode(&out, picture) // A buffer takes any picture that has pixels.
	return out.Bytes()
}

// SidewaysPhoto is a JPEG as a camera stores it, with its maker's name in the metadata.
// Turned upright it has this size, and is red above blue.
func SidewaysPhoto(width, height int) []byte {
	stored := image.NewRGBA(image.Rect(0, 0, height, width))
	draw.Draw(stored, stored.Rect, image.NewUniform(BluePixel), image.Point{}, draw.Src)
	draw.Draw(stored, image.Rect(0, 0, height/2, width), image.NewUniform(RedPixel), image.Point{}, draw.Src)
	var plain bytes.Buffer
	_ = jpeg.Encode(&plain, stored, nil)
	const turnClockwise = "\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00"
	const exif = "Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01" + turnClockwise + "\x00\x00\x00\x00" + CameraMaker
	segment := append([]byte{0xFF, 0xE1, 0, byte(len(exif) + 2)}, exif...)
	return slices.Insert(plain.Bytes(), 2, segment...)
}

// CameraMaker is in the metadata of a [SidewaysPhoto].
const CameraMaker = "Pinhole Works"

// Looks decodes a picture, and gives its size and the colours of its upper and lower half, as in "30x20 red/blue".
func Looks(data []byte) string {
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return err.Error()
	}
	size := picture.Bounds().Size()
	return fmt.Sprintf("%dx%d %s/%s", size.X, size.Y, nameOf(picture.At(size.X/4, size.Y/4)), nameOf(picture.At(size.X/4, size.Y*3/4)))
}

// nameOf allows for what a JPEG loses.
func nameOf(colour color.Color) string {
	r, g, b, _ := colour.RGBA()
	const low, high = 0x2000, 0xE000
	switch {
	case r > high && max(g, b) < low:
		return "red"
	case g > high && max(r, b) < low:
		return "green"
	case b > high && max(r, g) < low:
		return "blue"
	}
	return "other"
}

// AnswerWithFiles submits a stored form with nothing but files, which it attaches to the first question.
func AnswerWithFiles(t testing.TB, st *store.Store, id string, attached ...NamedFile) {
	t.Helper()
	request, err := st.Request(id)
	Must(t, err)
	filled := request.Sheet()
	for _, file := range attached {
		Attach(t, request, filled, 0, file.Name, file.Content)
	}
	_, err = decisions.Finish(st, request, Submitted(t, filled))
	Must(t, err)
}

// NamedFile is a file that the person pastes.
type NamedFile struct {
	Name    string
	Content []byte
}

// PutFile writes a file under a directory, and returns its path.
func PutFile(t testing.TB, directory, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(directory, name)
	Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	Must(t, os.WriteFile(path, content, 0o600))
	return path
}

// Attach adds a file to a question of a request's sheet, and returns the id of its copy.
func Attach(t testing.TB, request store.Request, s *sheet.Sheet, q int, name string, content []byte) string {
	t.Helper()
	attached, err := request.Files.Attach(name, bytes.NewReader(content))
	Must(t, err)
	_, err = s.Do(sheet.Action{Op: sheet.Attach, At: sheet.Position{Page: q}, File: attached})
	Must(t, err)
	return attached.ID
}
