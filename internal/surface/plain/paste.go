package plain

import (
	"strings"
	"time"
)

// A terminal hands over pasted lines just as it does replies that were typed ahead. Two things give a
// paste away: one of its lines is refused, or the form would end while more of it is still waiting.

// pasteGap is the longest gap between two pieces of one paste.
const pasteGap = 20 * time.Millisecond

const pasteNotice = "More input came with that line, as in a paste, and is not taken as replies. To give several lines as a text, type /lines first."

const typedAheadNotice = "What you typed ahead is not taken as replies, since it was meant for another question."

// takeRestOfPaste returns the input that waits behind the line that was just read, and tells the person if there is any.
func (l *Lines) takeRestOfPaste() string { return l.takeWaiting(pasteNotice) }

func (l *Lines) takeWaiting(notice string) string {
	if l.tty == nil {
		return ""
	}
	rest := asTyped(l.tty.TakeWaiting(pasteGap))
	if strings.TrimSpace(rest) == "" {
		return ""
	}
	l.Say("\n%s", notice)
	return rest
}

// setAsideTypedAhead keeps lines that were meant for later questions from answering the one that comes in their place.
func (a *asker) setAsideTypedAhead() { a.keepStray(a.takeWaiting(typedAheadNotice)) }

// holdsEnding reports whether the reply that would end the form was part of a paste, and then keeps
// the rest of that. In a form that took no text, what waits was typed ahead for whatever comes next.
func (a *asker) holdsEnding() bool {
	if !a.tookText {
		return false
	}
	rest := a.takeRestOfPaste()
	a.keepStray(rest)
	return rest != ""
}
