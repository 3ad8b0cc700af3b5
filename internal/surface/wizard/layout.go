package wizard

import (
	"github.com/parley/parley/internal/tui/screen"
)

// The wizard's sizes, in columns and rows.
const (
	margin              = 1  // The margin stands left of everything.
	gutter              = 2  // The gutter stands right of a pane, and holds its arrows.
	wideWidth           = 90 // From this width, details stand beside the list.
	roomyHeight         = 16 // From this height, blocks are set apart by a blank row.
	headerAndFooterRows = 6  // This includes the blank rows of a roomy screen.
	minListWidth        = 36
	maxProseWidth       = 100
	maxTabLabel         = 20
	maxNoticeRows       = 4
	maxBoldPromptRows   = 4
	promptOnlyRows      = 2 // Up to this height, a question's text shows its prompt before its context.
	textAnswerRows      = 3
	wheelRows           = 3
)

const (
	// sampledOptions is how many options the layout is fitted to.
	sampledOptions = 50
	// maxRemembered bounds the rendered pieces that are kept between frames.
	maxRemembered = 1024
	// readingWeight gives the pane that is being scrolled nearly all the rows.
	readingWeight = 40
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
	want                int // These are the rows it would like, or 0 if the page has no such pane.
	x, y, width, height int
	window              screen.Window
}

// layout is where everything stands for the current state and size.
type layout struct {
	header, footer []screen.Line
	tabs           []tabSpot
	panes          [paneCount]pane
	beside         bool // The details stand beside the list, on the same rows.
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
	stacked := l.stacked()
	room := w.height - len(l.header) - len(notice) - 1 - len(l.tail) - leads[listPane] - leads[fieldPane] - gap*len(stacked)
	status := w.status(room - len(stacked))
	w.share(l, stacked, room-len(status))

	y := len(l.header)
	for id := textPane; id < paneCount; id++ {
		p := &l.panes[id]
		y += leads[id]
		p.y = y
		if id == detailsPane && l.beside {
			p.y = l.panes[listPane].y
			p.height = l.panes[listPane].height
		} else if p.want > 0 {
			y += p.height + gap
		}
		w.openWindow(l, id)
	}
	if len(status) > 0 && w.page().Input != nil {
		y -= gap // A reading belongs to its field.
	}
	l.tail = append(status, l.tail...)
	l.tailY = y
	l.bottom = y + len(l.tail)
	w.hidesSome = w.overlay == noOverlay && w.hides(l)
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
		l.panes[id].x = margin
		l.panes[id].width = width
	}
	text := &l.panes[textPane]
	list := &l.panes[listPane]
	switch {
	case w.overlay == helpOverlay:
		text.list = screen.Block(w.remember(memoKey{pane: noPane}, func() []screen.Line { return w.help(width) }))
	case w.overlay == attachmentsOverlay:
		text.list = screen.Block(w.remember(attachmentsKey, func() []screen.Line { return w.attachmentsScreen(width) }))
	case w.noticeCoversPage():
		text.list = screen.Block(screen.WrapText(w.notice, screen.Yellow|screen.Bold, width))
	case w.at.OnReview():
		if recap := w.reviewRecap(min(width, maxProseWidth)); recap != nil {
			text.list = screen.Block(recap)
		}
		list.list = w.reviewList(min(width, maxProseWidth))
		if w.field == nil {
			l.tail = []screen.Line{w.buttonRow()}
		}
	default:
		var rows []screen.Line
		rows, l.promptRow = w.questionText(width)
		text.list = screen.Block(rows)
		l.tail = w.remarks()
		if w.page().Choices != nil {
			w.fillChoices(l)
		}
	}
	text.want = text.list.Height(w.height)
	list.want = max(list.want, list.list.Height(w.height))
	if f := w.shownField(); f != nil && (f == w.path || !w.coversPage()) {
		f.editor.SetWidth(width - 2)
		l.field = f
		l.caption = w.caption(f)
		l.panes[fieldPane].want = f.editor.Height(w.height)
		if w.isInput(f) && !w.isValue(f) {
			l.panes[fieldPane].want = max(l.panes[fieldPane].want, textAnswerRows)
		}
	}
}

func (w *Wizard) fillChoices(l *layout) {
	list := &l.panes[listPane]
	details := &l.panes[detailsPane]
	l.beside = w.width >= wideWidth && (w.page().Choices.HasFiles || w.detailsEstimate(list.width) > 0)
	if l.beside {
		list.width = max(minListWidth, min(list.width*2/5, maxProseWidth*3/5))
		details.x = list.x + list.width + gutter
		details.width -= list.width + gutter
	}
	list.list = w.optionList(list.width)
	list.want = 1
	details.list = screen.Block(w.details(w.here().focus, details.width-2))
	details.want = max(details.list.Height(w.height), w.detailsEstimate(details.width-2))
	if w.page().Choices.HasFiles {
		details.want = max(details.want, 1)
	}
	if l.beside {
		list.want = details.want
	} else if (w.field != nil || w.path != nil || w.holding) && !w.roomy() {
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
	if w.holdsOnLowScreen() && w.reading == noPane {
		weight[listPane] = readingWeight
	}
	weight[w.reading] = readingWeight
	if w.reading == detailsPane && l.beside {
		weight[listPane] = readingWeight
	}
	for _, id := range ids {
		l.panes[id].height = 1
	}
	for range rows - len(ids) {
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
	if w.coversPage() {
		return &w.overlayTop
	}
	return &w.here().tops[id]
}

func (w *Wizard) openWindow(l *layout, id paneID) {
	p := &l.panes[id]
	top := w.top(id)
	if id == listPane && w.reading != listPane && p.list.Count > 0 && w.focusedItem() >= 0 {
		if w.holding {
			*top = p.list.Reveal(*top, max(w.focusedItem()-1, 0), p.height)
			*top = p.list.Reveal(*top, min(w.focusedItem()+1, p.list.Count-1), p.height)
		}
		*top = p.list.Reveal(*top, w.focusedItem(), p.height)
	}
	p.window = p.list.Window(*top, p.height)
}
