package picture_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/parley/parley/internal/files/picture"
	. "github.com/parley/parley/internal/testkit"
)

// redWebP is a lossless picture of 4 x 2 red pixels.
const redWebP = "UklGRhwAAABXRUJQVlA4TA8AAAAvA0AAAAcQ/Y/+ByKi/wEA"

// corners is white, with red at the top left and blue at the top right.
func corners(width, height int) *image.RGBA {
	made := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(made, made.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(made, image.Rect(0, 0, width/2, height/2), image.NewUniform(RedPixel), image.Point{}, draw.Src)
	draw.Draw(made, image.Rect(width/2, 0, width, height/2), image.NewUniform(BluePixel), image.Point{}, draw.Src)
	return made
}

func samples(t testing.TB) map[string][]byte {
	var asPNG, asJPEG, asGIF bytes.Buffer
	Must(t, png.Encode(&asPNG, corners(4, 2)))
	Must(t, jpeg.Encode(&asJPEG, corners(4, 2), nil))
	Must(t, gif.Encode(&asGIF, corners(4, 2), nil))
	asWebP, err := base64.StdEncoding.DecodeString(redWebP)
	Must(t, err)
	return map[string][]byte{"image/png": asPNG.Bytes(), "image/jpeg": asJPEG.Bytes(), "image/gif": asGIF.Bytes(), "image/webp": asWebP}
}

// photograph is a JPEG as a camera writes it, with an orientation and a place in its EXIF block.
func photograph(t testing.TB, pixels image.Image, order binary.AppendByteOrder, orientation uint16) []byte {
	var plain bytes.Buffer
	Must(t, jpeg.Encode(&plain, pixels, nil))
	exif := []byte("Exif\x00\x00MM")
	if order == binary.LittleEndian {
		exif = []byte("Exif\x00\x00II")
	}
	exif = order.AppendUint32(order.AppendUint16(exif, 42), 8)
	exif = order.AppendUint16(order.AppendUint16(order.AppendUint16(exif, 1), 0x0112), 3)
	exif = order.AppendUint16(order.AppendUint32(exif, 1), orientation)
	exif = append(exif, "\x00\x00\x00\x00\x00\x00 GPS 52N"...)
	header := binary.BigEndian.AppendUint16([]byte{0xFF, 0xD8, 0xFF, 0xE1}, uint16(len(exif)+2))
	return slices.Concat(header, exif, plain.Bytes()[2:])
}

// claiming rewrites the size in a PNG's header, and its checksum with it.
func claiming(width, height uint32) []byte {
	data := PNG(4, 2, RedPixel)
	binary.BigEndian.PutUint32(data[16:], width)
	binary.BigEndian.PutUint32(data[20:], height)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return data
}

func TestEachFormatIsKnownAndDecoded(t *testing.T) {
	for mediaType, data := range samples(t) {
		facts, err := picture.Inspect(data)
		Must(t, err)
		Equal(t, facts.MediaType, mediaType)
		Equal(t, image.Pt(facts.Width, facts.Height), image.Pt(4, 2))
		decoded, err := picture.Decode(data, 2, 2)
		Must(t, err)
		Equal(t, decoded.Rect.Size(), image.Pt(2, 1))
	}
}

func TestAPictureThatIsCutShortIsRefused(t *testing.T) {
	for mediaType, data := range samples(t) {
		// The last byte of a GIF or a WebP may be a mark or padding that nothing needs.
		for size := range len(data) - 1 {
			if _, err := picture.Inspect(data[:size]); err == nil {
				t.Errorf("%s is taken with %d of its %d bytes", mediaType, size, len(data))
			}
		}
	}
}

func TestAPNGThatIsOverwrittenOrClaimsTooMuchIsRefused(t *testing.T) {
	overwritten := PNG(40, 20, RedPixel)
	overwritten[50] ^= 1
	_, err := picture.Inspect(overwritten)
	Is(t, err, picture.ErrDamaged)
	_, err = picture.Inspect(claiming(7000, 7000))
	Is(t, err, picture.ErrDamaged)
	_, err = picture.Decode(claiming(60_000, 60_000), 10, 10)
	Is(t, err, picture.ErrTooLarge)
	Contains(t, err.Error(), "60000 x 60000", "50 megapixels")
}

func cornerOf(decoded *image.RGBA, isIt func(color.RGBA) bool) string {
	size := decoded.Rect.Size()
	for name, at := range map[string]image.Point{"top left": {1, 1}, "top right": {3, 1}, "bottom left": {1, 3}, "bottom right": {3, 3}} {
		if isIt(decoded.RGBAAt(at.X*size.X/4, at.Y*size.Y/4)) {
			return name
		}
	}
	return "nowhere"
}

func TestEveryOrientationIsTurnedUpright(t *testing.T) {
	isRed := func(c color.RGBA) bool { return c.R > 200 && c.B < 60 }
	isBlue := func(c color.RGBA) bool { return c.B > 200 && c.R < 60 }
	for orientation, want := range map[uint16]string{
		1: "top left, top right", 2: "top right, top left", 3: "bottom right, bottom left", 4: "bottom left, bottom right",
		5: "top left, bottom left", 6: "top right, bottom right", 7: "bottom right, top right", 8: "bottom left, top left",
		77: "top left, top right",
	} {
		for _, order := range []binary.AppendByteOrder{binary.BigEndian, binary.LittleEndian} {
			decoded, err := picture.Decode(photograph(t, corners(128, 64), order, orientation), 64, 64)
			Must(t, err)
			Equal(t, cornerOf(decoded, isRed)+", "+cornerOf(decoded, isBlue), want)
			Equal(t, decoded.Rect.Dx() < decoded.Rect.Dy(), orientation >= 5 && orientation <= 8)
		}
	}
}

func TestAModelGetsAPhotographUprightSmallAndWithoutMetadata(t *testing.T) {
	encoded, mediaType, err := picture.ForModel(photograph(t, corners(2400, 200), binary.BigEndian, 6))
	Must(t, err)
	facts, err := picture.Inspect(encoded)
	Must(t, err)
	Equal(t, mediaType, "image/jpeg")
	Equal(t, image.Pt(facts.Width, facts.Height), image.Pt(167, 2000))
	Equal(t, bytes.Contains(encoded, []byte("GPS")) || bytes.Contains(encoded, []byte("Exif")), false)
}

func TestAModelGetsASmallScreenshotPixelForPixel(t *testing.T) {
	encoded, mediaType, err := picture.ForModel(samples(t)["image/png"])
	Must(t, err)
	decoded, err := picture.Decode(encoded, 4, 2)
	Must(t, err)
	Equal(t, mediaType, "image/png")
	Equal(t, string(decoded.Pix), string(corners(4, 2).Pix))
}

func TestAPictureThatWillNotCompressIsShrunkUntilItFits(t *testing.T) {
	noise := image.NewGray(image.Rect(0, 0, 1300, 1300))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	var data bytes.Buffer
	Must(t, png.Encode(&data, noise))
	encoded, mediaType, err := picture.ForModel(data.Bytes())
	Must(t, err)
	Equal(t, mediaType, "image/jpeg")
	Equal(t, len(encoded) <= picture.ModelBytes, true)
}

func FuzzDecode(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	f.Add(photograph(f, corners(4, 2), binary.LittleEndian, 6))
	f.Fuzz(func(t *testing.T, data []byte) {
		facts, err := picture.Inspect(data)
		if err != nil || facts.Width*facts.Height > 1<<16 {
			return
		}
		if decoded, err := picture.Decode(data, 8, 8); err == nil && (decoded.Rect.Empty() || decoded.Rect.Dx() > 8 || decoded.Rect.Dy() > 8) {
			t.Fatalf("the picture is %v", decoded.Rect)
		}
	})
}
