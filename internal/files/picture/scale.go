package picture

import (
	"bytes"
	"errors"
	"image"
	"runtime"
	"runtime/debug"
	"sync"

	"golang.org/x/image/draw"
)

// ErrUndecodable is for a picture whose structure is whole, such as a WebP animation or one with damaged pixel data.
var ErrUndecodable = errors.New("has pixels that parley cannot read")

const (
	// smallPixels is the size up to which a picture is decoded at once, beside any other.
	smallPixels = 1_000_000
	// hugePixels is the size from which the memory is given back straight away. A 4K screenshot is below it.
	hugePixels = 10_000_000
)

// decoding lets only one large picture at a time be in memory at its full size.
var decoding sync.Mutex

// leaveRoomForKeys lets Go run enough threads. With two, a decoder and the garbage collector take both, and a key waits 10 ms for its turn.
func leaveRoomForKeys() {
	const enough = 4
	if runtime.GOMAXPROCS(0) < enough {
		runtime.GOMAXPROCS(enough)
	}
}

// IsSmall reports whether the picture takes next to no time to decode.
func (f Facts) IsSmall() bool { return f.Width*f.Height <= smallPixels }

// Decode returns a picture upright, and shrunk where it would not fit a size. Of an animation it
// takes the first frame. It can take seconds, so it must not run where a key would wait for it.
func Decode(data []byte, maxWidth, maxHeight int) (*image.RGBA, error) {
	facts, err := Inspect(data)
	if err != nil {
		return nil, err
	}
	if !facts.IsSmall() {
		leaveRoomForKeys()
		decoding.Lock()
		defer decoding.Unlock()
	}
	if facts.Width*facts.Height >= hugePixels {
		defer debug.FreeOSMemory()
	}
	return decode(data, facts, maxWidth, maxHeight)
}

func decode(data []byte, facts Facts, maxWidth, maxHeight int) (*image.RGBA, error) {
	stored, _, err := image.Decode(bytes.NewReader(data))
	if err != nil || stored.Bounds().Empty() {
		return nil, ErrUndecodable
	}
	width, height := Fit(facts.Width, facts.Height, maxWidth, maxHeight)
	storedWidth, storedHeight := facts.orientation.upright(facts.Width, facts.Height)
	return transformed(stored, image.Pt(storedWidth, storedHeight), facts.orientation, image.Pt(width, height)), nil
}

// Fit is the largest size of the same shape that is within a bound. It never enlarges.
func Fit(width, height, maxWidth, maxHeight int) (int, int) {
	scale := min(1, float64(maxWidth)/float64(width), float64(maxHeight)/float64(height))
	return max(1, int(float64(width)*scale+0.5)), max(1, int(float64(height)*scale+0.5))
}

// Scale returns a decoded picture in another size.
func Scale(picture *image.RGBA, width, height int) *image.RGBA {
	return transformed(picture, picture.Bounds().Size(), 1, image.Pt(width, height))
}

// transformed uses Transform, because Scale needs a buffer of several times the picture.
func transformed(stored image.Image, storedSize image.Point, turn orientation, size image.Point) *image.RGBA {
	result := image.NewRGBA(image.Rectangle{Max: size})
	matrix := turn.transform(storedSize.X, storedSize.Y, size.X, size.Y)
	draw.BiLinear.Transform(result, matrix, stored, stored.Bounds(), draw.Src, nil)
	return result
}
