// Package picture checks, decodes and scales PNG, JPEG, GIF and WebP pictures. It does no I/O.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // Each of these imports adds a format to package image.
	_ "image/jpeg"
	_ "image/png"

	_ "golang.org/x/image/webp"

	"github.com/parley/parley/form"
)

// The errors never quote the data, since they may reach a model.
var (
	ErrOtherKind = errors.New("is not a PNG, JPEG, GIF or WebP picture")
	ErrDamaged   = errors.New("is a damaged or unfinished picture")
	ErrTooLarge  = fmt.Errorf("the limit is %d megapixels", form.MaxPicturePixels/1_000_000)
)

// Facts are what is known of a picture without decoding it.
type Facts struct {
	MediaType     string
	Width, Height int // These are of the picture when it is upright.
	orientation   orientation
}

// Inspect checks a picture's size and structure. It decodes no pixels, so it takes little time and no memory.
func Inspect(data []byte) (Facts, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		return Facts{}, ErrOtherKind
	case err != nil || config.Width <= 0 || config.Height <= 0:
		return Facts{}, ErrDamaged
	case int64(config.Width)*int64(config.Height) > form.MaxPicturePixels:
		return Facts{}, fmt.Errorf("is a picture of %d x %d pixels, and %w", config.Width, config.Height, ErrTooLarge)
	}
	var exif []byte
	whole := false
	switch format {
	case "png":
		exif, whole = walkPNG(data, config)
	case "jpeg":
		exif, whole = walkJPEG(data)
	case "gif":
		whole = walkGIF(data)
	case "webp":
		exif, whole = walkWebP(data)
	default:
		return Facts{}, ErrOtherKind // A program that uses parley as a library may know more formats.
	}
	if !whole {
		return Facts{}, ErrDamaged
	}
	facts := Facts{MediaType: "image/" + format, orientation: orientationIn(exif)}
	facts.Width, facts.Height = facts.orientation.upright(config.Width, config.Height)
	return facts, nil
}
