package wizard

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface"
	"github.com/parley/parley/internal/tui/keys"
)

// This file tells a sentence from commands. A printable key outside a field acts
// at once, and is taken back if a later key shows that it began a sentence.

// shownRunes is how much of the end of a sentence its notice quotes.
const shownRunes = 24

// run is the printable keys that were pressed outside a field since the last other key.
type run struct {
	text     string
	last     time.Time     // This is when the latest key came.
	opener   int           // This is where the last key that was pressed outside a field stands in the text.
	gap      time.Duration // This is how long after that one the next key came.
	resumed  time.Time     // This is when that next key came.
	bullet   bool          // The first key was a star, and the next came without a rest.
	prose    bool          // The keys are a sentence, so they do nothing.
	spelling surface.Spelling

	// These say how things stood before the first key.
	draft     sheet.Draft
	at        sheet.Position
	focus     int
	unnoticed bool
}

func printable(event keys.Event) bool { return event.Text != "" && event.Name != keys.Paste }

func firstRune(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return text[:size]
}

func isBackspace(event keys.Event) bool {
	return config.Lookup(event.Name, config.Editing) == config.DeleteLeft
}

func (w *Wizard) inProse() bool { return w.run != nil && w.run.prose }

// takesAsTyping reports whether an event was typing, and has then dealt with it.
func (w *Wizard) takesAsTyping(command config.Command, event keys.Event) bool {
	switch {
	case w.inProse():
		return w.continueProse(command, event)
	case w.field != nil:
		return w.watchFirstWord(command, event)
	case w.filter == nil && event.Name == keys.Paste:
		w.run = w.newRun()
		w.run.text = event.Text
		w.beginProse()
		return true
	case w.filter != nil, !printable(event):
		w.run = nil
		return false
	}
	w.extendRun(event)
	switch {
	case w.onOtherRow() && w.followsNumber(event) && event.Text == " ":
		w.beginProse() // A sentence such as "3 replicas" only happened to lead to Other.
	case w.onOtherRow() && w.typesIntoOther(command, event):
		w.typeIntoOther(event)
	case !w.hasMeaning(command, event):
		w.beginProse()
	default:
		return false
	}
	return true
}

// typeInsteadOfConfirming takes a key that is no answer to a question such as "Cancel this form?" as the start of a sentence.
// Otherwise the rest of "ok" would move the focus, and its Enter would choose.
func (w *Wizard) typeInsteadOfConfirming(command config.Command, event keys.Event) {
	isAnswer := command != config.NoCommand && (command != config.Later || w.opts.Later)
	if isAnswer || strings.TrimSpace(event.Text) == "" {
		return
	}
	w.run = w.newRun()
	w.run.text = event.Text
	w.beginProse()
}

func (w *Wizard) extendRun(event keys.Event) {
	if w.run == nil || w.run.settled(event.At) {
		w.run = w.newRun()
	}
	if w.run.text == "*" {
		w.run.bullet = event.At.Sub(w.run.last) < surface.QuietTime
	}
	w.run.add(event)
	w.run.spelling.Add(event.Text, event.At)
	w.run.opener = len(w.run.text) - len(event.Text)
}

func (w *Wizard) newRun() *run {
	return &run{draft: w.sheet.Draft(), at: w.at, focus: w.here().focus, unnoticed: w.unnoticed}
}

// settled reports whether the keys so far were commands, whatever comes next. No
// sentence starts with spaces, stars and moves alone and then rests, or rests long after its first keys.
func (r *run) settled(now time.Time) bool {
	rest := now.Sub(r.last)
	return rest >= surface.LongPause || rest >= surface.Pause && strings.Trim(r.text, " *"+surface.MoveLetters()) == ""
}

func (r *run) hurried() bool { return r.gap < surface.QuietTime }

// pace is the mean time between the keys that came after the gap.
func (r *run) pace() time.Duration {
	steps := utf8.RuneCountInString(r.text[r.opener:]) - 2
	if steps < 1 {
		return 0
	}
	return r.last.Sub(r.resumed) / time.Duration(steps)
}

func (r *run) add(event keys.Event) {
	if utf8.RuneCountInString(r.text[r.opener:]) == 1 {
		r.gap = event.At.Sub(r.last)
		r.resumed = event.At
	}
	r.text += event.Text
	r.last = event.At
}

func (w *Wizard) onOtherRow() bool {
	return w.overlay == noOverlay && !w.at.OnReview() && w.page().Choices != nil && w.focusedRow().OpensField
}

func (w *Wizard) hasOther() bool {
	if w.at.OnReview() || w.page().Choices == nil {
		return false
	}
	_, found := w.page().Choices.Find(sheet.OtherRow)
	return found
}

// typesIntoOther is false for Space, and for j and k while the person is moving with them.
func (w *Wizard) typesIntoOther(command config.Command, event keys.Event) bool {
	moves := command == config.Up || command == config.Down
	return event.Text != " " && (!moves || !w.movedByLetter)
}

func (w *Wizard) typeIntoOther(event keys.Event) {
	if w.run.text == event.Text {
		w.run = nil // The whole word lands in the field.
	}
	w.notice = ""
	w.doubtSplitNumber(event)
	w.openField(w.focusedRow().Slot)
	w.fieldCommand(config.NoCommand, event)
}

// hasMeaning reports whether a printable key is a command where it was pressed.
func (w *Wizard) hasMeaning(command config.Command, event keys.Event) bool {
	scrolls := command == config.ScrollUp || command == config.ScrollDown
	switch {
	case w.run.spellsWithBrowserKey(), w.spellsIntoFilter(command):
		return false
	case scrolls, event.Text == " ":
		return true
	case command == config.TickAll:
		return w.inCheckbox()
	case command == config.Extras:
		return w.overlay == noOverlay && w.hasExtras()
	case isNumbering(command) && w.run.text == "+"+event.Text && w.run.hurried():
		return false // Someone agrees with "+1".
	case command == config.Filter && w.run.bullet && w.run.text == "* "+event.Text:
		return false // This is an item of a list that starts with a path.
	case w.overlay == helpOverlay:
		return config.Lookup(event.Name, config.InHelp) != config.NoCommand
	case w.at.OnReview(), w.page().Choices != nil:
		return command != config.NoCommand
	}
	switch command {
	case config.Note, config.Skip, config.TakeEarlier, config.AcceptAll, config.SendBack, config.Help:
		return true
	}
	return false
}

// watchFirstWord follows a run into the field that it opened, until its first word is whole.
func (w *Wizard) watchFirstWord(command config.Command, event keys.Event) bool {
	switch {
	case w.run == nil:
		return false
	case printable(event) && event.Text != " ":
		w.spellIntoAnswer(event)
		w.run.add(event)
		w.doubtSplitNumber(event)
		return false
	case w.inMessage() && isBackspace(event) && utf8.RuneCountInString(w.run.text[w.run.opener:]) > 1:
		w.run.text = withoutLastRune(w.run.text) // A word with a slip in it is still that word.
		return false
	}
	wordEnds := event.Text == " " || command == config.Enter || command == config.NewLine
	wordIsNumber := event.Text == " " && w.followsNumber(event)
	if !wordIsNumber && (!wordEnds || !w.runStartsSentence(event)) {
		w.doubtNote()
		doubted := w.doubtMessage(event)
		if w.run.spelling.LooksTyped {
			w.doubtSpelling()
			doubted = true
		}
		w.run = nil
		return doubted && command == config.Enter && w.holdsEnter(command, event)
	}
	w.run.text += event.Text
	w.beginProse()
	return true
}

// doubtNote notices a word such as "cockroach", whose first letter opened a note on a
// list that the person has not touched. A second Enter would choose its first row.
func (w *Wizard) doubtNote() {
	r := w.run
	oneWord := r.opener == 0 && r.hurried() && r.gap >= surface.QuickestKey
	if !oneWord || !w.field.slot.IsNote() || w.at.OnReview() || w.page().Choices == nil {
		return
	}
	second, _ := utf8.DecodeRuneInString(r.text[len(firstRune(r.text)):])
	if unicode.IsLower(second) && r.focus == w.rowOf(0) && len(w.page().Choices.Chosen()) == 0 {
		w.doubt = fmt.Sprintf(surface.OpenedNote, firstRune(r.text))
	}
}

// doubtMessage notices a word such as "bare", which may be a b and a message, or the start of an answer.
func (w *Wizard) doubtMessage(end keys.Event) (doubted bool) {
	r := w.run
	word := r.text[r.opener:] + end.Text
	doubted = w.inMessage() && word != firstRune(word) && surface.MayHaveLostItsB(word, r.gap, r.pace())
	if doubted {
		w.doubt = fmt.Sprintf(surface.OpenedMessage, firstRune(word))
	}
	return doubted
}

// runStartsSentence looks at the run's first word, and at the word that began with the key that opened the field.
func (w *Wizard) runStartsSentence(end keys.Event) bool {
	r := w.run
	// On a text question a wrong guess would put the message into the answer, where Enter commits it.
	guesses := w.inMessage() && (w.at.OnReview() || w.page().Input == nil)
	lostItsB := guesses && surface.LostItsB(r.text[r.opener:]+end.Text, r.gap, r.pace())
	if lostItsB || r.bullet {
		return true
	}
	options := w.optionsAtStart(r)
	starts := func(word string) bool { return surface.StartsSentence(word, r.hurried(), options) }
	// On the Other row the key that opens the field is typed too, so nothing of that word is missing.
	return starts(r.text) || w.field.slot.Kind != sheet.OtherAnswer && starts(r.text[r.opener:])
}

// beginProse takes back what the run did. If it began where an answer is written, it is typed there.
func (w *Wizard) beginProse() {
	r := w.run
	if !w.sheet.Draft().Equal(r.draft) {
		w.sheet.Restore(r.draft)
	}
	w.overlay = noOverlay
	w.doubt = ""
	w.unnoticed = r.unnoticed
	w.goTo(r.at)
	w.focus(r.focus)
	if w.onOtherRow() {
		w.openField(w.focusedRow().Slot)
	}
	if w.field != nil {
		w.run = nil
		w.notice = ""
		w.fieldCommand(config.NoCommand, keys.OfPaste(r.text))
		return
	}
	r.prose = true
	w.sayWhereToWrite()
}

// continueProse swallows keys until one shows that the person has looked up.
func (w *Wizard) continueProse(command config.Command, event keys.Event) bool {
	switch {
	case event.Text != "":
		w.run.text += event.Text
	case command == config.Enter, command == config.NewLine:
		w.run.text += "\n"
	case isBackspace(event):
		w.run.text = withoutLastRune(w.run.text)
		w.stray = w.run.text
	case command == config.Cancel:
		w.keepStray(w.run.text)
		w.run.text = ""
	case command == config.Attach:
		return false // The sentence goes on after the picture.
	case command == config.ScrollUp, command == config.ScrollDown, event.Name == keys.WheelUp, event.Name == keys.WheelDown:
		return false
	case command != config.NoCommand && command != config.OpenEditor, event.Name == keys.Click:
		w.keepStray(w.run.text)
		w.run = nil
		w.notice = ""
		return false
	}
	if w.run.text == "" {
		w.run = nil
		w.notice = ""
	} else {
		w.sayWhereToWrite()
	}
	return true
}

// sayWhereToWrite also keeps the sentence for the next field that is opened.
func (w *Wizard) sayWhereToWrite() {
	w.stray = strings.TrimSpace(w.run.text)
	name := func(scope config.Scope, command config.Command) string {
		return config.Name(config.Key(scope, command))
	}
	where := name(config.OnPage, config.SendBack) + " for a message"
	if note := name(config.OnQuestion, config.Note); note != "" {
		where = note + " for a note or " + where
	}
	if w.hasOther() {
		where += ", or go to Other"
	}
	w.notice = fmt.Sprintf(`Typing does nothing here. To write, press %s, then %s. %s there pastes "%s".`,
		name(config.OnPage, config.Cancel), where, name(config.Editing, config.PutBack), w.endOf(w.stray))
}
