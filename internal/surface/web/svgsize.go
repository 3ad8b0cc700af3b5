package web

import (
	"bytes"
	"encoding/xml"
	"io"
	"math"
	"strconv"
	"strings"
)

// This file finds the size of an SVG. A browser knows none for one that has only a viewBox, or a width in per cent.

// A longer side outside these bounds is in units of the drawing's own, and not in pixels.
const minSVGSide, maxSVGSide = 8, 100_000

// svgSize is the size that an SVG states, in CSS pixels, or 0 by 0.
func svgSize(content []byte) (width, height int) {
	root := rootAttributes(content)
	across, down := pixels(root["width"]), pixels(root["height"])
	var boxWidth, boxHeight float64
	if box := strings.Fields(strings.ReplaceAll(root["viewBox"], ",", " ")); len(box) == 4 {
		boxWidth, boxHeight = pixels(box[2]), pixels(box[3])
	}
	switch {
	case across > 0 && down > 0:
	case boxWidth == 0 || boxHeight == 0:
		return 0, 0
	case across > 0:
		down = across * boxHeight / boxWidth
	case down > 0:
		across = down * boxWidth / boxHeight
	default:
		across, down = boxWidth, boxHeight
	}
	if max(across, down) > maxSVGSide || max(across, down) < minSVGSide {
		return 0, 0
	}
	return int(math.Ceil(across)), int(math.Ceil(down))
}

func rootAttributes(content []byte) map[string]string {
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.Strict = false
	// Sizes are in ASCII, whatever encoding the file declares.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return nil
		}
		if root, isElement := token.(xml.StartElement); isElement {
			attributes := map[string]string{}
			for _, attribute := range root.Attr {
				attributes[attribute.Name.Local] = attribute.Value
			}
			return attributes
		}
	}
}

// pixels reads a length. It gives 0 for one that is relative or no length.
func pixels(length string) float64 {
	length = strings.TrimSpace(length)
	number := strings.TrimRight(length, "abcdefghijklmnopqrstuvwxyz")
	perUnit := map[string]float64{"": 1, "px": 1, "pt": 96.0 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "em": 16}
	value, err := strconv.ParseFloat(number, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) || value <= 0 {
		return 0
	}
	return value * perUnit[length[len(number):]]
}
