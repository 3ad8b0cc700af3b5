package testkit

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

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
