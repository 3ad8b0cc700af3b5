package wizard_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/wizard"
	"github.com/parley/parley/internal/tui/keys"
)

// BenchmarkAKeyInAList times a key and its frame. Watch the bytes too: until the first garbage collection, each 4 KiB is a page fault.
func BenchmarkAKeyInAList(b *testing.B) {
	for _, count := range []int{8, 200} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			options := make([]string, count)
			for i := range options {
				options[i] = fmt.Sprintf(`"item %d"`, i)
			}
			parsed, _, err := form.Parse([]byte(`{"prompt":"Which?","options":[` + strings.Join(options, ",") + `]}`))
			if err != nil {
				b.Fatal(err)
			}
			w := wizard.New(sheet.New(sheet.NewID(), parsed, nil), wizard.Options{})
			var decoder keys.Decoder
			presses := [][]byte{[]byte("\x1b[B"), []byte("\x1b[A")}
			b.ReportAllocs()
			for turn := 0; b.Loop(); turn++ {
				w.Update(decoder.Feed(presses[turn%2])[0])
				w.View(100, 30)
			}
		})
	}
}
