// Package wizard is the terminal form as a value: events go in, and a frame
// for a size comes out. It does no I/O, so it can be drawn inside another program.
package wizard

import (
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
	"github.com/parley/parley/internal/tui/textfield"
)

// QuietTime is how long the keyboard must rest before a guarded form takes keys.
const QuietTime = 400 * time.Millisecond

// Options say what the place where the wizard is drawn can do.
type Options struct {
	Theme    screen.Theme
	Origin   string        // who asks, shown beside the title
	Review   bool          // show the review even for one question
	Editor   bool          // offer Ctrl+G
	Inline   bool          // take only the rows needed
	Later    bool          // Esc may leave the form waiting
	HostKeys []screen.Hint // keys that a host handles; a host also keeps PgUp and PgDn
}

type overlay int

const (
	noOverlay overlay = iota
	helpOverlay
	cancelOverlay
)

// Wizard is one form on screen. It is not safe for concurrent use.
type Wizard struct {
	sheet  *sheet.Sheet
	opts   Options
	glyphs *screen.Glyphs

	page       int // a question's index, or sheet.Len() for the review
	pages      []page
	fromReview bool // a commit goes back to the review
	overlay    overlay
	helpTop    screen.Position
	field      *field
	editors    map[sheet.Slot]*textfield.Field
	filter     *filter
	notice     string
	quietUntil time.Time
	wantsEdit  bool

	result answer.Result
	done   bool

	width, height int
	reading       paneID // the pane being scrolled, which gets most of the rows
	promptRow     int    // in the remembered text of the page
	tallest       int    // an inline form does not shrink, so that the host does not jump
	memo          map[memoKey][]screen.Line
}

type page struct {
	visited bool
	focus   int // a row of the list; on the review, submitRow or a question
	tops    [paneCount]screen.Position
}

// New opens a sheet at its first question.
func New(s *sheet.Sheet, opts Options) *Wizard {
	w := &Wizard{
		sheet: s, opts: opts, glyphs: opts.Theme.Glyphs(), pages: make([]page, s.Len()+1),
		editors: map[sheet.Slot]*textfield.Field{}, memo: map[memoKey][]screen.Line{}, width: 80, height: 24,
	}
	w.goTo(0)
	return w
}

// Guard ignores keys until none has come for QuietTime. Call it when the form
// appears before someone who may be typing something else.
func (w *Wizard) Guard(now time.Time) { w.quietUntil = now.Add(QuietTime) }

// Notify shows a message until the next key.
func (w *Wizard) Notify(message string) { w.notice = message }

// Done reports whether the wizard has ended.
func (w *Wizard) Done() bool { return w.done }

// Result is valid once Done. It is pending if the form was left for later.
func (w *Wizard) Result() answer.Result { return w.result }

// Wake redraws from the sheet, after something else has changed it.
func (w *Wizard) Wake() {
	clear(w.memo)
	if w.field != nil {
		w.field.editor.Adopt(w.sheet.Read(w.field.slot))
	}
}

// Update applies one event.
func (w *Wizard) Update(event keys.Event) {
	if w.done {
		return
	}
	if event.At.Before(w.quietUntil) {
		w.Guard(event.At)
		w.notice = "Keys were ignored as this form opened. Pause, then answer."
		return
	}
	if w.overlay != cancelOverlay && (w.scrollKey(event) || w.mouse(event)) {
		return
	}
	w.notice, w.reading = "", noPane
	switch {
	case event.Name == "ctrl+c":
		w.cancel()
	case w.overlay == cancelOverlay:
		w.confirmKey(event.Name)
	case w.overlay == helpOverlay:
		w.helpKey(event.Name)
	case event.Name == "tab":
		w.turn(1)
	case event.Name == "shift+tab":
		w.turn(-1)
	case event.Name == "alt+p" && !w.onReview():
		w.takeOffer()
	case w.field != nil:
		w.fieldKey(event)
	case w.filter != nil:
		w.filterKey(event)
	case w.pageKey(event):
	case w.onReview():
		w.reviewKey(event.Name)
	default:
		w.questionKey(event.Name)
	}
}

// pageKey handles the keys that a question and the review share.
func (w *Wizard) pageKey(event keys.Event) bool {
	switch event.Name {
	case "right":
		w.turn(1)
	case "left":
		w.turn(-1)
	case "?":
		w.overlay, w.helpTop = helpOverlay, screen.Position{}
	case "R":
		w.acceptRecommended()
	case "esc":
		if w.overlay = cancelOverlay; !w.sheet.Touched() && !w.opts.Later {
			w.cancel()
		}
	case keys.Paste:
		w.pasteOutsideField(event)
	default:
		return false
	}
	return true
}

func (w *Wizard) confirmKey(key string) {
	w.overlay = noOverlay
	switch {
	case key == "y" || key == "Y":
		w.cancel()
	case key == "l" && w.opts.Later:
		w.finish(w.sheet.Pending(), nil)
	}
}

func (w *Wizard) cancel() { w.finish(w.sheet.Cancel(answer.ViaTerminal, answer.ByUser), nil) }

func (w *Wizard) finish(result answer.Result, err error) {
	if w.ok(err) {
		w.result, w.done = result, true
	}
}

// ok shows a refusal to the person.
func (w *Wizard) ok(err error) bool {
	if err != nil {
		w.notice = err.Error()
	}
	return err == nil
}

func (w *Wizard) onReview() bool { return w.page == w.sheet.Len() }

func (w *Wizard) here() *page { return &w.pages[w.page] }

func (w *Wizard) turn(pages int) { w.goTo((w.page + pages + len(w.pages)) % len(w.pages)) }

func (w *Wizard) goTo(target int) {
	w.closeFilter()
	clear(w.memo)
	w.page, w.field, w.fromReview, w.reading = target, nil, false, noPane
	switch {
	case w.onReview():
		w.here().focus = submitRow
	case w.sheet.IsText(target):
		w.openField(sheet.TextAnswer)
	case !w.here().visited:
		w.focusAnswer()
	}
	w.here().visited = true
}

// submitsOnCommit reports whether settling the question ends the form.
func (w *Wizard) submitsOnCommit() bool {
	return w.sheet.EndsOnCommit() && !w.opts.Review && !w.fromReview
}

// advance leaves a question that has just been settled.
func (w *Wizard) advance() {
	switch {
	case w.submitsOnCommit():
		w.finish(w.sheet.Submit(answer.ViaTerminal))
	case w.fromReview:
		w.goTo(w.sheet.Len())
	default:
		w.goTo(w.page + 1)
	}
}

func digit(key string) (index int, ok bool) {
	if len(key) == 1 && key[0] >= '1' && key[0] <= '9' {
		return int(key[0] - '1'), true
	}
	return 0, false
}

// moved is where a movement key takes the focus among count rows.
func moved(key string, focus, count int) (to int, ok bool) {
	switch key {
	case "up", "k", "ctrl+p":
		return max(focus-1, 0), true
	case "down", "j", "ctrl+n":
		return max(min(focus+1, count-1), 0), true
	case "home":
		return 0, true
	case "end":
		return max(count-1, 0), true
	}
	return focus, false
}
