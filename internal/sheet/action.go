package sheet

import (
	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
)

// Op names something that the person can do.
type Op string

// The actions on the question at Action.At.
const (
	// Tick chooses Row, or in a checkbox makes it ticked or not as On says. The person stays.
	Tick Op = "tick"
	// Set makes Rows the only ones chosen, or in a rank the whole order. The person stays.
	// Both open the Other field if they name that row and it has no text.
	Set Op = "set"
	// TickAll makes the options in Rows ticked or not, as On says. Without Rows it is all of them. The person stays.
	TickAll Op = "tickAll"
	// AwaitOther chooses Other before it has a text, for a surface that asks for that later. A radio
	// gives up its choice. The person stays.
	AwaitOther Op = "awaitOther"
	// Move puts the option Row of a rank in the place To, counted from 0. The person stays.
	Move Op = "move"
	// Enter is the Enter key on Row. It commits, or opens the row's field.
	Enter Op = "enter"
	// Commit confirms the answer as the person's own and goes on. A blank text is a skip.
	Commit Op = "commit"
	// Keep goes on and leaves the answer and its source as they are. With no answer it is a skip.
	Keep Op = "keep"
	// Skip passes an optional question and goes on. Written text, notes and ticks are kept.
	Skip Op = "skip"
	// TakeOffer fills the earlier answer in. The person stays.
	TakeOffer Op = "earlier"
	// Revert puts Rows, Skipped and Source back as they were before keys that were no commands. The person stays.
	Revert Op = "revert"
	// Attach adds File, whose copy must be in the form's folder already. Detach removes the one with File's id. The person stays.
	Attach Op = "attach"
	Detach Op = "detach"
)

// The actions on the text in Action.Slot.
const (
	// Write replaces the text with Action.Text.
	Write Op = "write"
	// Swap puts the spare version Action.Text into its field, whose text becomes a spare.
	Swap Op = "swap"
	// SetAside keeps Action.Text as a spare. It is for a text that the field has refused, or is about to lose.
	SetAside Op = "setAside"
	// EnterField is the Enter key in the field. An answer is committed, a message
	// sends the form back, and a note needs nothing more.
	EnterField Op = "enterField"
)

// The actions on the whole form.
const (
	// AcceptRecommended answers each open question as it recommends, and goes to the review.
	AcceptRecommended Op = "acceptRecommended"
	// Submit ends the form with its answers, or goes to a required question that is open.
	Submit Op = "submit"
	// SendBack ends the form with the message in Slot, or with its note if Slot is no message.
	SendBack Op = "return"
	// Cancel ends the form without answers. The sheet keeps what was entered.
	Cancel Op = "cancel"
	// Later closes the surface and leaves the form waiting.
	Later Op = "later"
)

// Action is one thing that the person did.
type Action struct {
	Op   Op
	At   Position   // At is where the person was.
	Via  answer.Via // Via names the surface, in case the action ends the form.
	Row  int
	On   bool
	To   int
	Rows []int
	Slot Slot
	Text string
	File form.Copy

	// Over is the text that the writer saw in the field, from a surface that does not hold the sheet. If
	// the field holds another by now, that becomes a spare. With Late it stays, and Text becomes the spare.
	Over *string
	Late bool
	// KeepsOld makes the text that is replaced a spare, for a surface that has no undo.
	KeepsOld bool

	// KeepOpen makes a form of one question go to its review, where the action would have submitted it.
	KeepOpen bool
	// Offer is the key of the earlier answer that the person saw, from a surface that does not hold the sheet.
	Offer   string
	Skipped bool
	Source  answer.Source
}

// Step is what a surface does after an action. The zero value stays where it is.
type Step struct {
	To     *Position      // To is the page to go to.
	Open   *Slot          // Open is a field to give the keyboard to.
	Notice string         // Notice is a sentence to show.
	Result *answer.Result // Result is set when the surface is to close.
}
