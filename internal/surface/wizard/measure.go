package wizard

import (
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/sheet"
)

// spareRows leaves room for a notice, or for a field with its caption.
const spareRows = 3

// Rows is how many rows of a width show each page of a sheet whole, but at most limit.
// It counts hidden questions too, because a pane keeps its size when a follow-up appears.
func Rows(s *sheet.Sheet, width, limit int) int {
	compact := tallestPage(s, width, roomyHeight-1) + spareRows
	// A picture shrinks to fit a low pane, where it would show too little.
	if compact < roomyHeight && len(files.Shown(s.Form)) == 0 {
		return min(compact, limit)
	}
	return min(max(tallestPage(s, width, limit)+spareRows, roomyHeight), limit)
}

func tallestPage(s *sheet.Sheet, width, height int) int {
	// A form that opens by itself has a row that says who asks.
	w := New(s, Options{Inline: true, Origin: "agent"})
	tallest := 0
	for page := sheet.ReviewPage; page < len(s.Form.Questions); page++ {
		w.goTo(sheet.Position{Page: page})
		tallest = max(tallest, len(w.View(width, height).Lines))
		if tallest >= height {
			break
		}
	}
	return tallest
}
