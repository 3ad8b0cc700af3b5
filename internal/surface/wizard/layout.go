package wizard

import (
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/tui/screen"
)

// The wizard's tuning numbers.
const (
	margin              = 1  // columns left of everything
	gutter              = 2  // columns right of a pane, for its arrows
	wideWidth           = 90 // from here details stand beside the list
	roomyHeight         = 16 // from here blocks are set apart by a row
	headerAndFooterRows = 6  // with the gaps, on a roomy screen
	minListWidth        = 36
	maxProseWidth       = 100
	maxTabLabel         = 20
	maxNoticeRows       = 4
	maxBoldPromptRows   = 4
	textAnswerRows      = 3
	wheelRows           = 3
	sampledOptions      = 50 // the options that the layout is fitted to
	maxRemembered       = 1024
	readingWeight       = 40
)

type paneID int

// The panes, in reading order.
const (
	noPane paneID = iota
	textPane
	listPane
	detailsPane
	fieldPane
	paneCount
)

// weights say how the rows are shared when not everything fits.
var weights = [paneCount]int{textPane: 4, listPane: 5, detailsPane: 3, fieldPane: 5}

// pane is an area that scrolls by itself.
type pane struct {
	list                screen.List
	want                int // 0 if the page has no such pane
	x, y, width, height int
	window              screen.Window
}

// layout is where everything stands for the current state and size.
type layout struct {
	header, footer []screen.Line
	tabs           []tabSpot
	panes          [paneCount]pane
	beside         bool // details share the list's rows
	promptRow      int
	field          *field
	caption        screen.Line
	tail           []screen.Line
	tailY, bottom  int
}

func (w *Wizard) roomy() bool { return w.height >= roomyHeight }

func (w *Wizard) innerWidth() int { return max(w.width-margin-gutter, 1) }

func (w *Wizard) arrange() *layout {
	w.refilter()
	l := &layout{}
	l.header, l.tabs = w.header()
	notice := w.noticeRows()
	w.fill(l)

	gap := 0
	if w.roomy() {
		gap = 1
	}
	leads := w.leadRows(l)
	room := w.height - len(l.header) - len(notice) - 1 - len(l.tail) - leads[listPane] - leads[fieldPane]
	stacked := l.stacked()
	w.share(l, stacked, room-gap*len(stacked))

	y := len(l.header)
	for id := textPane; id < paneCount; id++ {
		p := &l.panes[id]
		if id == detailsPane && l.beside {
			p.y, p.height = l.panes[listPane].y, l.panes[listPane].height
		} else if y += leads[id]; p.want > 0 {
			p.y, y = y, y+p.height+gap
		} else {
			p.y = y
		}
		w.openWindow(l, id)
	}
	l.tailY, l.bottom = y, y+len(l.tail)
	l.footer = append(notice, w.hints(l))
	return l
}

// leadRows counts the row that stands above a pane: the filter, or a field's caption.
func (w *Wizard) leadRows(l *layout) (rows [paneCount]int) {
	if w.filter != nil && w.overlay != helpOverlay {
		rows[listPane] = 1
	}
	if l.caption != nil {
		rows[fieldPane] = 1
	}
	return rows
}

// fill gives each pane its content, its width and the rows it would like.
func (w *Wizard) fill(l *layout) {
	width := w.innerWidth()
	for id := range l.panes {
		l.panes[id].x, l.panes[id].width = margin, width
	}
	text, list := &l.panes[textPane], &l.panes[listPane]
	switch {
	case w.overlay == helpOverlay:
		text.list = screen.Block(w.remember(memoKey{pane: noPane}, func() []screen.Line { return w.help(width) }))
	case w.onReview():
		if list.list = w.reviewList(min(width, maxProseWidth)); w.field == nil {
			l.tail = []screen.Line{w.submitButton()}
		}
	default:
		var rows []screen.Line
		rows, l.promptRow = w.questionText(width)
		text.list, l.tail = screen.Block(rows), w.remarks()
		if !w.sheet.IsText(w.page) {
			w.fillChoices(l)
		}
	}
	text.want, list.want = text.list.Height(w.height), max(list.want, list.list.Height(w.height))
	if f := w.shownField(); f != nil && w.overlay != helpOverlay {
		f.editor.SetWidth(width - 2)
		l.field, l.caption, l.panes[fieldPane].want = f, w.caption(f), f.editor.Height(w.height)
		if f.slot.Kind == sheet.TextAnswer {
			l.panes[fieldPane].want = max(l.panes[fieldPane].want, textAnswerRows)
		}
	}
}

func (w *Wizard) fillChoices(l *layout) {
	list, details := &l.panes[listPane], &l.panes[detailsPane]
	if l.beside = w.width >= wideWidth && w.detailsEstimate(list.width) > 0; l.beside {
		list.width = max(minListWidth, min(list.width*2/5, maxProseWidth*3/5))
		details.x = list.x + list.width + gutter
		details.width -= list.width + gutter
	}
	list.list, list.want = w.optionList(list.width), 1
	details.list = screen.Block(w.details(details.width - 2))
	details.want = max(details.list.Height(w.height), w.detailsEstimate(details.width-2))
	if l.beside {
		list.want = details.want
	} else if w.field != nil && !w.roomy() {
		details.want = 0
	}
}

// stacked lists the panes that take rows of their own.
func (l *layout) stacked() []paneID {
	var ids []paneID
	for id := textPane; id < paneCount; id++ {
		if l.panes[id].want > 0 && (id != detailsPane || !l.beside) {
			ids = append(ids, id)
		}
	}
	return ids
}

// share gives every pane a row, then each further row to the pane that is
// furthest below its share.
func (w *Wizard) share(l *layout, ids []paneID, rows int) {
	weight := weights
	if weight[w.reading] = readingWeight; w.reading == detailsPane && l.beside {
		weight[listPane] = readingWeight
	}
	for _, id := range ids {
		l.panes[id].height = 1
	}
	for rows -= len(ids); rows > 0; rows-- {
		neediest := noPane
		for _, id := range ids {
			p := &l.panes[id]
			if p.height < p.want && (neediest == noPane || p.height*weight[neediest] < l.panes[neediest].height*weight[id]) {
				neediest = id
			}
		}
		if neediest == noPane {
			return
		}
		l.panes[neediest].height++
	}
}

func (w *Wizard) top(id paneID) *screen.Position {
	if w.overlay == helpOverlay {
		return &w.helpTop
	}
	return &w.here().tops[id]
}

func (w *Wizard) openWindow(l *layout, id paneID) {
	p, top := &l.panes[id], w.top(id)
	if id == listPane && w.reading != listPane && p.list.Count > 0 && w.focusedItem() != submitRow {
		*top = p.list.Reveal(*top, w.focusedItem(), p.height)
	}
	p.window = p.list.Window(*top, p.height)
}
