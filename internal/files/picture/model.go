package picture

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
)

// The bounds of a picture that a model is given.
const (
	ModelPixels = 2000 // ModelPixels holds for each side.
	ModelBytes  = 1_000_000
)

const jpegQuality = 85

// ForModel encodes a picture anew: upright, within the bounds, and with none of its metadata.
func ForModel(data []byte) (encoded []byte, mediaType string, err error) {
	decoded, err := Decode(data, ModelPixels, ModelPixels)
	if err != nil {
		return nil, "", err
	}
	var out bytes.Buffer
	// A screenshot's text stays sharp as a PNG. A photograph would only grow.
	if isPhotograph := data[0] == 0xFF; !isPhotograph {
		err = png.Encode(&out, decoded)
		if err != nil || out.Len() <= ModelBytes {
			return out.Bytes(), "image/png", err
		}
	}
	for flat := onWhite(decoded); ; flat = Scale(flat, max(1, flat.Rect.Dx()*4/5), max(1, flat.Rect.Dy()*4/5)) {
		out.Reset()
		err = jpeg.Encode(&out, flat, &jpeg.Options{Quality: jpegQuality})
		if err != nil || out.Len() <= ModelBytes {
			return out.Bytes(), "image/jpeg", err
		}
	}
}

// onWhite fills in what is transparent, which a JPEG would make black.
func onWhite(picture *image.RGBA) *image.RGBA {
	flat := image.NewRGBA(picture.Rect)
	draw.Draw(flat, flat.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, picture, image.Point{}, draw.Over)
	return flat
}
