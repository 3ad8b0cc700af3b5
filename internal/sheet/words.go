package sheet

import "github.com/parley/parley/answer"

// This file holds the sentences that a person reads on more than one surface.

// Refusal is why an action was not taken, as a sentence for the person.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals.
const (
	ErrRequired        Refusal = "This question needs an answer."
	ErrNothingChosen   Refusal = "Nothing is chosen yet."
	ErrOtherBlank      Refusal = "Write your answer first."
	ErrTicked          Refusal = "Options are ticked."
	ErrNoneAndMore     Refusal = `"None of these" does not go together with another answer.`
	ErrNoMessage       Refusal = "Write a message to send the form back."
	ErrTooLong         Refusal = "That would pass the limit of 1 MiB. Your text is as it was."
	ErrNotOffered      Refusal = "This question does not offer that."
	ErrNoRowNote       Refusal = "This row takes no note."
	ErrNoneRecommended Refusal = "No option is recommended here."
	ErrNoneToAccept    Refusal = "No open question has a recommended option."
	ErrNoOffer         Refusal = "This question has no earlier answer."
	ErrOfferChanged    Refusal = "You have answered this question again since. Look at the newer answer, then try again."
	ErrWouldReplace    Refusal = "That would replace what you wrote. Clear it first."
	ErrNoSpare         Refusal = "There is no other version of this text."
	ErrHidden          Refusal = "That question is no longer asked, because an earlier answer has changed. What you entered is kept."
	ErrWholeOrder      Refusal = "An order needs every option, each of them once."
	ErrNoRoom          Refusal = "Not attached: a form takes 100 attachments and 100 MiB at the most. Remove one first."
	ErrChanged         Refusal = "The answers were changed somewhere else. Look them over, then try again."
)

// The sentences and names that are no refusal.
const (
	ReviewTitle      = "Review"
	HiddenHeading    = "No longer asked"
	FormNoteLabel    = "Note on the form"
	MessageLabel     = "Your message"
	LeftMessageLabel = "Your message (not sent)"
	AlreadyTicked    = "That one is already ticked."
	NowTicked        = "Ticked now: %s of %s."
	SkippedRemark    = "Skipped. Answer it to change that."
	DraftRestored    = "Your earlier draft is restored."
	SpareRemark      = ", another version (not sent)"
	BothKept         = "A text was also changed somewhere else. Both versions are kept, and you can pick one."
	UnsentTitle      = "You wrote this, and it was not sent:"
	NotStored        = "It is not stored anywhere, so copy what you need now."
	CancelQuestion   = "Cancel this form?"
	CancelWarning    = "No answers will be sent."
)

// Outcome says in a word or two how the person left a form.
func Outcome(result answer.Result) string {
	switch {
	case result.Status == answer.Submitted:
		return "Submitted"
	case result.Status == answer.Returned:
		return "Sent back"
	case result.Status == answer.Pending:
		return "Left for later"
	case result.Reason == answer.Aborted:
		return "Aborted"
	}
	return "Cancelled"
}

// EndedHere confirms that the person has ended a form.
func EndedHere(result answer.Result) string {
	switch result.Status {
	case answer.Submitted:
		return "Your answers are submitted."
	case answer.Returned:
		return "The form is sent back."
	}
	return "The form is cancelled."
}

// EndedElsewhere says why a form closed before the person ended it here.
func EndedElsewhere(result answer.Result) string {
	switch {
	case result.Status == answer.Submitted:
		return "The form was submitted" + where(result) + "."
	case result.Status == answer.Returned:
		return "The form was sent back" + where(result) + "."
	case result.Reason == answer.ByUser:
		return "The form was cancelled" + where(result) + "."
	}
	return "The form was withdrawn."
}

func where(result answer.Result) string {
	if result.ByScript() {
		return " by a script"
	}
	switch result.Via {
	case answer.ViaTerminal, answer.ViaPlain:
		return " in another terminal"
	case answer.ViaBrowser:
		return " in a browser"
	case answer.ViaDialog:
		return " in the agent's dialogs"
	}
	return ""
}
