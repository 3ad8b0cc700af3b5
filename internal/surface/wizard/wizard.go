// Package wizard is the terminal form as a value: events go in, and a frame
// for a size comes out. It does no I/O, so it can be drawn inside another program.
package wizard

import (
	"errors"
	"strings"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/tui/screen"
	"github.com/parley/parley/internal/tui/textfield"
)

// Options say what the place where the wizard is drawn can do.
type Options struct {
	Theme  screen.Theme
	Origin string // Origin says who asks. It is shown beside the title.
	// OwnsTerminal says that parley has the terminal to itself, so it can start an editor or suspend.
	OwnsTerminal bool
	Inline       bool // Inline takes only the rows that are needed.
	Later        bool // Later offers to leave the form waiting.
	// HostScope holds the keys of a host that draws the wizard. Such a host also keeps PgUp and PgDn.
	HostScope config.Scope
	// OuterScope holds further keys for the help, which the program around the wizard takes itself.
	OuterScope config.Scope
	Desk       Desk
}

type overlay int

const (
	noOverlay overlay = iota
	helpOverlay
	cancelOverlay
	leaveOverlay
	pathOverlay
	attachmentsOverlay
)

// Wizard is one form on screen. It is not safe for concurrent use.
type Wizard struct {
	sheet  *sheet.Sheet
	keeper Keeper // This is nil where nothing is kept.
	opts   Options
	glyphs *screen.Glyphs
	title  string

	at          sheet.Position
	views       map[int]*pageView
	overlay     overlay
	overlayTop  screen.Position // This is how far the help or an attachment is scrolled.
	field       *field          // This is the field that has the keyboard, or nil.
	editors     map[sheet.Slot]*textfield.Field
	filter      *filter
	holding     bool // The focused option of a rank is picked up, so the arrows move it.
	midway      bool // The person is still entering the answer, so a problem with it is no cause for alarm.
	notice      string
	guard       surface.Guard
	guardNotice string        // This says why the guard drops keys.
	refusal     surface.Guard // This drops the keys that follow a refused Enter.
	enterGuard  surface.Guard
	enterNotice string // This says why enterGuard drops Enter.
	wantsEdit   bool
	copied      string // This is to go to the clipboard.
	result      *answer.Result

	run           *run          // This is nil unless the last key was a printable one outside a field.
	stray         string        // This is the last sentence that was typed outside a field.
	ignored       string        // This is what the keys that a guard is dropping have typed.
	number        string        // This is the row number that the last keys spelled.
	numberAt      time.Time     // This is when its last digit came.
	digits        []beforeDigit // There is one for each digit that Backspace can take back.
	order         *typedOrder   // This is nil unless the last keys were numbers in a rank.
	movedByLetter bool          // The last key was j or k.
	doubt         string        // This says why the next Enter must not act.
	unnoticed     bool          // The form opened by itself, and no key has shown yet that the person has seen it.
	isMessage     bool          // The form's note was last opened as a message, to send the form back.

	// enteredElsewhere says that the draft holds something from another surface or an earlier asking.
	enteredElsewhere bool
	hidesSome        bool // At the last layout, such a draft had a tick or a text that was out of view.
	mayBeUnmeant     bool // A filter has guessed a match, or digits that were meant as an order were none.
	glance           glance

	jobs     []Job
	shelf    shelf
	spots    map[memoKey][]spot // These say where the files stand in remembered rows.
	browsing browsing

	attaching         *attaching // This is nil unless a file is on its way.
	path              *field     // This is the prompt for a path, while it is open.
	refusedPath       string     // This stood in that prompt when the person went back.
	dropped           string     // This is the path that the last event pasted.
	droppedInto       string     // This is the open field's text straight after that paste, until the prompt closes.
	attachmentInFocus string
	detachFrom        time.Time // Before this, the key that removes an attachment counts as repeated.
	undrawn           []string  // These pictures came from the clipboard, and have not been on screen.
	jumpedTo          *spot     // This is the file that the last key jumped to.

	width, height int
	reading       paneID // The pane that is being scrolled gets most of the rows.
	promptRow     int    // This is where the prompt starts in the page's remembered text.
	tallest       int    // An inline form never shrinks, so that the host's screen does not jump.
	memo          map[memoKey][]screen.Line
	tabs          drawnTabs
	lastHints     drawnHints
	joined        []screen.Line // These are the panes' rows in the last frame.
	current       *sheet.Page   // This is the question in view, until the sheet or the position changes.
}

// pageView is how a page was left, so that it looks the same when the person comes back.
type pageView struct {
	focus       int     // The focus is a row of the list. On the review it is a button or a question.
	paging      *paging // This is nil unless the page was scrolled since a row was last picked.
	showsExtras bool
	knownFiles  []string    // These files have been on screen, or the person has been told of them.
	removed     []form.Copy // These attachments can be put back.
	tops        [paneCount]screen.Position
}

// New opens a sheet where it starts.
func New(s *sheet.Sheet, opts Options) *Wizard {
	w := &Wizard{
		sheet:   s,
		opts:    opts,
		title:   markdown.Plain(s.Form.Title),
		glyphs:  opts.Theme.Glyphs(),
		views:   map[int]*pageView{},
		editors: map[sheet.Slot]*textfield.Field{},
		memo:    map[memoKey][]screen.Line{},
		spots:   map[memoKey][]spot{},
		width:   80,
		height:  24,
	}
	w.goTo(s.Start())
	return w
}

// Guard ignores keys until the keyboard has been quiet. Call it when the form
// appears before someone who may be typing something else.
func (w *Wizard) Guard(now time.Time) {
	w.guard.Start(now)
	w.guardNotice = surface.KeysIgnored
}

// Notify shows a message until the next key.
func (w *Wizard) Notify(message string) { w.notice = message }

// Done reports whether the wizard has ended.
func (w *Wizard) Done() bool { return w.result != nil }

// Result is pending until the wizard is Done, and after that if the form was left for later.
func (w *Wizard) Result() answer.Result {
	if w.result == nil {
		return w.sheet.Pending()
	}
	return *w.result
}

// Wake redraws from the sheet, after something else has changed it.
func (w *Wizard) Wake() {
	w.redraw()
	w.enteredElsewhere = true
	w.glance.drawn = false
	w.digits = nil // Taking a key back must not take back what was entered elsewhere.
	w.order = nil
	if w.filter != nil {
		w.filter.star = nil
	}
}

func (w *Wizard) redraw() {
	clear(w.memo)
	w.tabs = drawnTabs{}
	w.current = nil
	if w.field != nil {
		w.field.editor.Adopt(w.sheet.Read(w.field.slot))
	}
	if w.field != nil && w.field.isUntouched {
		w.selectValue() // The text may be another now, and the person has not begun to type.
	}
	w.holding = w.holding && !w.onHiddenPage()
	w.focus(w.here().focus)
	w.orderMatches()
}

// page is the question in view. It must not be called on the review.
func (w *Wizard) page() *sheet.Page {
	if w.current == nil {
		w.current = new(w.sheet.Page(w.at.Page))
	}
	return w.current
}

// coversPage reports whether the help, the attachments or a long notice stand in place of the page.
func (w *Wizard) coversPage() bool {
	return w.overlay == helpOverlay || w.overlay == attachmentsOverlay || w.noticeCoversPage()
}

func (w *Wizard) here() *pageView { return w.views[w.at.Page] }

// do sends an action to the sheet and follows its step. It reports whether the action was taken.
func (w *Wizard) do(action sheet.Action) bool {
	if w.holdsForFiles(action) || w.holdsForAttachment(action) {
		return false
	}
	action.At = w.at
	action.Via = answer.ViaTerminal
	action.KeepOpen = action.KeepOpen || w.mustBeReviewed()
	isUnseen := w.wouldSubmitUnseen()
	isUndrawn := isUnseen && w.hasUndrawnPicture()
	step, err := w.sheet.Do(action)
	w.current = nil
	if errors.Is(err, sheet.ErrHidden) {
		return false // The page says so already, and keeps the keys that follow from another question.
	}
	w.midway = err == nil
	if step.To != nil {
		w.goTo(*step.To)
	}
	if isUnseen && isCommit(action.Op) && w.at.OnReview() {
		w.guardEnter(w.glance.now, strings.TrimSpace(step.Notice+" "+lookFirst))
	}
	if step.Open != nil {
		w.openField(*step.Open)
	}
	w.result = step.Result
	w.notice = step.Notice
	if isUndrawn && isCommit(action.Op) && w.at.OnReview() {
		w.notice = strings.TrimSpace(w.notice + " " + undrawnNotice())
	}
	w.showRefusal(err)
	if err != nil && isCommit(action.Op) && w.statusSays(err) {
		w.stayToCorrect()
	}
	return err == nil
}

// showRefusal does nothing for a nil error, or for one that stands under the answer.
func (w *Wizard) showRefusal(err error) {
	if err != nil && !w.statusSays(err) {
		w.notice = surface.Explain(err, !w.at.OnReview() && w.page().CanSkip)
	}
}

func (w *Wizard) goTo(target sheet.Position) {
	w.closeFilter()
	clear(w.memo)
	w.at = target
	w.current = nil
	w.field = nil
	w.holding = false
	w.midway = false
	w.doubt = ""
	w.reading = noPane
	firstVisit := w.here() == nil
	if firstVisit {
		w.views[target.Page] = &pageView{}
	}
	switch {
	case target.OnReview():
		w.here().focus = w.buttons()[0]
	case w.page().Input != nil:
		w.openField(w.page().Input.Slot)
	case firstVisit || target.FromReview:
		w.focusAnswer()
	}
}
