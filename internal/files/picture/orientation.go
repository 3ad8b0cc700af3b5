package picture

import (
	"bytes"
	"encoding/binary"

	"golang.org/x/image/math/f64"
)

// exifMark starts an EXIF block in a JPEG, and in some other files.
const exifMark = "Exif\x00\x00"

// orientation is EXIF's number, from 1 to 8, for how a camera's pixels have to be turned. Any other leaves them as they are.
type orientation uint16

// orientationIn reads the one EXIF field that matters here. Linking an EXIF library added 0.8 ms to every start.
func orientationIn(exif []byte) orientation {
	const headerBytes, fieldBytes, orientationTag = 8, 12, 0x0112
	tiff := bytes.TrimPrefix(exif, []byte(exifMark))
	if len(tiff) < headerBytes {
		return 1
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	start := uint64(order.Uint32(tiff[4:]))
	if start+2 > uint64(len(tiff)) {
		return 1
	}
	fields := tiff[start+2:]
	for count := order.Uint16(tiff[start:]); count > 0 && len(fields) >= fieldBytes; count-- {
		if order.Uint16(fields) == orientationTag {
			return orientation(order.Uint16(fields[8:]))
		}
		fields = fields[fieldBytes:]
	}
	return 1
}

func (o orientation) isSideways() bool { return o >= 5 && o <= 8 }

func (o orientation) upright(width, height int) (int, int) {
	if o.isSideways() {
		return height, width
	}
	return width, height
}

// transform maps the stored pixels onto an upright picture of some size.
func (o orientation) transform(storedWidth, storedHeight, width, height int) f64.Aff3 {
	fullWidth, fullHeight := o.upright(storedWidth, storedHeight)
	scaleX := float64(width) / float64(fullWidth)
	scaleY := float64(height) / float64(fullHeight)
	var shiftX, shiftY float64
	if mirrorsX := o == 2 || o == 3 || o == 6 || o == 7; mirrorsX {
		scaleX = -scaleX
		shiftX = float64(width)
	}
	if mirrorsY := o == 3 || o == 4 || o == 7 || o == 8; mirrorsY {
		scaleY = -scaleY
		shiftY = float64(height)
	}
	if o.isSideways() {
		return [6]float64{0, scaleX, shiftX, scaleY, 0, shiftY}
	}
	return [6]float64{scaleX, 0, shiftX, 0, scaleY, shiftY}
}
