package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"io"

	"golang.org/x/image/riff"
)

// Each function here follows the parts of a file to its end mark, which finds a file that was cut short or
// overwritten. It picks up the EXIF block on the way. Decoding a 4K screenshot would hold its form up far longer.

// maxDeflateRatio is the most that PNG's compression can shrink anything.
const maxDeflateRatio = 1032

func walkPNG(data []byte, config image.Config) (exif []byte, whole bool) {
	const signatureBytes, framingBytes = 8, 12
	pixelBytes := 0
	for rest := data[signatureBytes:]; len(rest) >= framingBytes; {
		size := int(binary.BigEndian.Uint32(rest))
		if size < 0 || size > len(rest)-framingBytes {
			return nil, false
		}
		chunk := rest[4 : 8+size]
		if crc32.ChecksumIEEE(chunk) != binary.BigEndian.Uint32(rest[8+size:]) {
			return nil, false
		}
		switch string(chunk[:4]) {
		case "IDAT":
			pixelBytes += size
		case "eXIf":
			exif = chunk[4:]
		case "IEND":
			// A pixel takes one bit at the least.
			return exif, pixelBytes > 0 && int64(pixelBytes)*maxDeflateRatio*8 >= int64(config.Width)*int64(config.Height)
		}
		rest = rest[framingBytes+size:]
	}
	return nil, false
}

func walkJPEG(data []byte) (exif []byte, whole bool) {
	const startOfScan, endOfImage, app1 = 0xDA, 0xD9, 0xE1
	scanned := false
	for rest := data[2:]; ; {
		at := bytes.IndexByte(rest, 0xFF)
		if at < 0 || at+1 == len(rest) {
			return nil, false
		}
		marker := rest[at+1]
		rest = rest[at+1:]
		switch {
		case marker == endOfImage:
			return exif, scanned
		case marker == 0 || marker == 0xFF || marker >= 0xD0 && marker <= 0xD8:
			continue // This is a byte of pixel data, padding or a restart, and has no length.
		case len(rest) < 3:
			return nil, false
		}
		end := 1 + int(binary.BigEndian.Uint16(rest[1:]))
		if end < 3 || end > len(rest) {
			return nil, false
		}
		if marker == app1 && bytes.HasPrefix(rest[3:end], []byte(exifMark)) {
			exif = rest[3:end]
		}
		scanned = scanned || marker == startOfScan
		rest = rest[end:]
	}
}

func walkGIF(data []byte) (whole bool) {
	const headerBytes, frameBytes = 13, 10
	const extension, frame, trailer = 0x21, 0x2C, 0x3B
	frames := 0
	at := headerBytes + paletteBytes(data[10])
	for at < len(data) && data[at] != trailer {
		switch {
		case data[at] == extension:
			at += 2
		case data[at] == frame && at+frameBytes < len(data):
			at += frameBytes + paletteBytes(data[at+frameBytes-1]) + 1
			frames++
		default:
			return false
		}
		for at < len(data) && data[at] != 0 {
			at += 1 + int(data[at])
		}
		at++
	}
	// Some programs leave the trailer out, and browsers show such a file whole.
	return frames > 0 && at <= len(data)
}

// paletteBytes reads the length of a GIF's colour table from the flags before it.
func paletteBytes(flags byte) int {
	if flags&0x80 == 0 {
		return 0
	}
	return 3 << (flags&7 + 1)
}

func walkWebP(data []byte) (exif []byte, whole bool) {
	_, chunks, err := riff.NewReader(bytes.NewReader(data))
	hasPixels := false
	for err == nil {
		var id riff.FourCC
		var content io.Reader
		id, _, content, err = chunks.Next()
		switch string(id[:]) {
		case "EXIF":
			exif, _ = io.ReadAll(content) // The next turn fails if the chunk is cut short.
		case "VP8 ", "VP8L", "ANMF":
			hasPixels = true
		}
	}
	return exif, errors.Is(err, io.EOF) && hasPixels
}
