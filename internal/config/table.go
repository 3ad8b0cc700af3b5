package config

import (
	"slices"
	"strings"

	"github.com/parley/parley/internal/text/lazy"
)

// digits are in the order of a keyboard, and then again as an input method types them.
var digits = strings.Split("1234567890１２３４５６７８９０", "")

// defaultTable holds every key. The bindings of one scope stand together.
var defaultTable = slices.Concat(formBindings, inboxBindings)

// namedOnPage matches the keys that page/keys.js can name.
var namedOnPage = lazy.Pattern(`^(.|space|up|down|left|right|home|end|esc|((shift|alt)\+)?enter|alt\+[a-z])$`)

// KeysOnPage lists those keys of a binding that the page takes. Keys with Ctrl stay the
// browser's, but for the one that ticks all, which means much the same there.
// A command that was given only keys of the browser's keeps its usual ones on the page.
func (b Binding) KeysOnPage() []string {
	isTheBrowsers := func(key string) bool {
		return b.TerminalOnly || !namedOnPage().MatchString(key) && (key != "ctrl+a" || b.Command != TickAll)
	}
	if taken := slices.DeleteFunc(slices.Clone(b.Keys), isTheBrowsers); len(taken) > 0 {
		return taken
	}
	return slices.DeleteFunc(slices.Clone(b.spareKeys), isTheBrowsers)
}

// formBindings are the keys in a form.
var formBindings = []Binding{
	{Scope: OnQuestion, Command: Tick, Keys: []string{"space"}, Help: "Choose or tick the row, and stay"},
	{Scope: OnQuestion, Command: TickAll, Keys: []string{"*", "ctrl+a"}, Help: "In a checkbox, tick all the options, or untick them"},
	{Scope: OnQuestion, Command: Enter, Keys: []string{"enter"}, Help: "Confirm and go on; on Other, open its field"},
	{Scope: OnQuestion, Command: Filter, Keys: []string{"/"}, Help: "Filter the options"},
	{Scope: OnQuestion, Command: OptionNote, Keys: []string{"n", "N"}, Help: "Write a note on the option"},
	{Scope: OnQuestion, Command: Note, Keys: []string{"c"}, Help: "Write a note on the question"},
	{Scope: OnQuestion, Command: Skip, Keys: []string{"s"}, Help: "Skip an optional question"},
	{Scope: OnQuestion, Command: TakeEarlier, Keys: []string{"p"}, Help: "Take your earlier answer"},
	{Scope: OnQuestion, Command: Recommended, Keys: []string{"r"}, Help: "Go to the recommended option"},
	{Scope: OnQuestion, Command: Extras, Keys: []string{"+"}, Help: "Show or hide the text in fields that parley does not know"},
	{Scope: OnQuestion, Command: Attachments, Keys: []string{"delete"}, Help: "See the question's attachments, or remove one", TerminalOnly: true},

	{Scope: InRank, Command: PickUp, Keys: []string{"space"}, Help: "Pick the option up, to move it"},
	{Scope: InRank, Command: Place, Keys: digits, Help: "Put the option in that place"},
	{Scope: InRank, Command: TakeOrder, Keys: []string{"r"}, Help: "Take the recommended order"},
	{Scope: InRank, Command: Enter, Keys: []string{"enter"}, Help: "Confirm the order and go on"},

	{Scope: Holding, Command: Up, Keys: []string{"up", "k", "ctrl+p"}, Help: "Move it up"},
	{Scope: Holding, Command: Down, Keys: []string{"down", "j", "ctrl+n"}, Help: "Move it down"},
	{Scope: Holding, Command: First, Keys: []string{"home"}, Help: "Move it to the first place"},
	{Scope: Holding, Command: Last, Keys: []string{"end"}, Help: "Move it to the last place"},
	{Scope: Holding, Command: PutDown, Keys: []string{"space", "enter", "esc"}, Help: "Put it down where it is, and stay"},

	{Scope: OnReview, Command: Enter, Keys: []string{"enter"}, Help: "Submit, or change the question that has the focus"},
	{Scope: OnReview, Command: Note, Keys: []string{"c"}, Help: "Write a note on the form"},

	{Scope: OnPage, Command: Up, Keys: []string{"up", "k", "ctrl+p"}, Help: "Move up"},
	{Scope: OnPage, Command: Down, Keys: []string{"down", "j", "ctrl+n"}, Help: "Move down"},
	{Scope: OnPage, Command: First, Keys: []string{"home"}, Help: "Move to the first row"},
	{Scope: OnPage, Command: Last, Keys: []string{"end"}, Help: "Move to the last row"},
	{Scope: OnPage, Command: GoToRow, Keys: digits, Help: "Move to the row of that number; in a checkbox of up to nine rows, also tick it"},
	{Scope: OnPage, Command: NextPage, Keys: []string{"right"}, Help: "Go to the next page, choosing nothing"},
	{Scope: OnPage, Command: PreviousPage, Keys: []string{"left"}, Help: "Go to the previous page"},
	{Scope: OnPage, Command: ScrollDown, Keys: []string{"]"}, Help: "Scroll down", TerminalOnly: true},
	{Scope: OnPage, Command: ScrollUp, Keys: []string{"["}, Help: "Scroll up", TerminalOnly: true},
	{Scope: OnPage, Command: AcceptAll, Keys: []string{"R"}, Help: "Accept the recommendation for every unanswered question"},
	{Scope: OnPage, Command: SendBack, Keys: []string{"b"}, Help: "Send the form back with a message about this question, or from the review about all of it"},
	{Scope: OnPage, Command: Copy, Keys: []string{"ctrl+y"}, Help: "Copy the question and the focused option's preview, with their text files, or the review", TerminalOnly: true},
	{Scope: OnPage, Command: OpenInBrowser, Keys: []string{"o"}, Help: "Open this form in the browser, for its pictures", TerminalOnly: true},
	{Scope: OnPage, Command: Help, Keys: []string{"?"}, Help: "Show the keys"},
	{Scope: OnPage, Command: Cancel, Keys: []string{"esc"}, Help: "Cancel the form, asking first if anything was entered"},

	{Scope: Anywhere, Command: NextPage, Keys: []string{"tab"}, Help: "Go to the next page, choosing nothing", TerminalOnly: true},
	{Scope: Anywhere, Command: PreviousPage, Keys: []string{"shift+tab"}, Help: "Go to the previous page", TerminalOnly: true},
	{Scope: Anywhere, Command: ScrollDown, Keys: []string{"pgdown", "shift+down"}, Help: "Scroll down the question, and then the option's details", TerminalOnly: true},
	{Scope: Anywhere, Command: ScrollUp, Keys: []string{"pgup", "shift+up"}, Help: "Scroll back up", TerminalOnly: true},
	{Scope: Anywhere, Command: TakeEarlier, Keys: []string{"alt+p"}, Help: "Take your earlier answer, also from a text field"},
	{Scope: Anywhere, Command: SendBack, Keys: []string{"alt+m"}, Help: "Send the form back with a message, also from a text field", TerminalOnly: true},
	{Scope: Anywhere, Command: Extras, Keys: []string{"alt++", "alt+=", "alt+shift+="}, Help: "Show or hide the text in unknown fields, also from a text field", TerminalOnly: true},
	{Scope: Anywhere, Command: NextFile, Keys: []string{"alt+down"}, Help: "Jump to the question's next file, and after the last to the answer", TerminalOnly: true},
	{Scope: Anywhere, Command: PreviousFile, Keys: []string{"alt+up"}, Help: "Jump to the previous file", TerminalOnly: true},
	{Scope: Anywhere, Command: Attach, Keys: []string{"ctrl+v", "alt+v"}, Help: "Attach the clipboard's picture to the question, or else a file by its path; in a field, the paste key also pastes text", TerminalOnly: true},
	{Scope: Anywhere, Command: Attachments, Keys: []string{"alt+x"}, Help: "See the question's attachments or remove one, also from a text field", TerminalOnly: true},
	{Scope: Anywhere, Command: OpenInBrowser, Keys: []string{"alt+o"}, Help: "Open this form in the browser, also from a text field", TerminalOnly: true},
	{Scope: Anywhere, Command: Swap, Keys: []string{"ctrl+x"}, Help: "Use the other version of a text that was changed in two places", TerminalOnly: true},
	{Scope: Anywhere, Command: CancelNow, Keys: []string{"ctrl+c"}, Help: "Cancel the form at once", TerminalOnly: true},
	{Scope: Anywhere, Command: Suspend, Keys: []string{"ctrl+z"}, Help: "Suspend parley", TerminalOnly: true},

	{Scope: InPi, Command: Grow, Keys: []string{"ctrl+o"}, Help: "Grow the form to the full screen, and back", TerminalOnly: true},
	{Scope: InPi, Command: Fold, Keys: []string{"ctrl+t"}, Help: "Fold the form to read the chat, and back", TerminalOnly: true},

	{Scope: InField, Command: Enter, Keys: []string{"enter"}, Help: "Confirm and go on; in a note, close the field"},
	{Scope: InField, Command: NewLine, Keys: []string{"ctrl+j", "shift+enter", "alt+enter"}, Help: "Start a new line"},
	{Scope: InField, Command: OpenEditor, Keys: []string{"ctrl+g"}, Help: "Edit in $VISUAL or $EDITOR", TerminalOnly: true},
	{Scope: InField, Command: Close, Keys: []string{"esc"}, Help: "Leave the field, keeping its text"},

	{Scope: Editing, Command: Left, Keys: []string{"left", "ctrl+b"}, Help: "Move left", TerminalOnly: true},
	{Scope: Editing, Command: Right, Keys: []string{"right", "ctrl+f"}, Help: "Move right", TerminalOnly: true},
	{Scope: Editing, Command: Up, Keys: []string{"up", "ctrl+p"}, Help: "Move up", TerminalOnly: true},
	{Scope: Editing, Command: Down, Keys: []string{"down", "ctrl+n"}, Help: "Move down", TerminalOnly: true},
	{Scope: Editing, Command: WordLeft, Keys: []string{"alt+b", "alt+left", "ctrl+left"}, Help: "Move a word back", TerminalOnly: true},
	{Scope: Editing, Command: WordRight, Keys: []string{"alt+f", "alt+right", "ctrl+right"}, Help: "Move a word forward", TerminalOnly: true},
	{Scope: Editing, Command: LineStart, Keys: []string{"home", "ctrl+a"}, Help: "Move to the start of the line", TerminalOnly: true},
	{Scope: Editing, Command: LineEnd, Keys: []string{"end", "ctrl+e"}, Help: "Move to the end of the line", TerminalOnly: true},
	{Scope: Editing, Command: First, Keys: []string{"ctrl+home", "alt+<"}, Help: "Move to the start of the text", TerminalOnly: true},
	{Scope: Editing, Command: Last, Keys: []string{"ctrl+end", "alt+>"}, Help: "Move to the end of the text", TerminalOnly: true},
	{Scope: Editing, Command: DeleteLeft, Keys: []string{"backspace", "shift+backspace", "ctrl+h"}, Help: "Delete the character before the caret", TerminalOnly: true},
	{Scope: Editing, Command: DeleteRight, Keys: []string{"delete", "ctrl+d"}, Help: "Delete the character at the caret", TerminalOnly: true},
	{Scope: Editing, Command: CutToSpace, Keys: []string{"ctrl+w"}, Help: "Cut back to the last space", TerminalOnly: true},
	{Scope: Editing, Command: CutWordLeft, Keys: []string{"alt+backspace", "ctrl+backspace"}, Help: "Cut a word back", TerminalOnly: true},
	{Scope: Editing, Command: CutWordRight, Keys: []string{"alt+d", "ctrl+delete"}, Help: "Cut a word forward", TerminalOnly: true},
	{Scope: Editing, Command: CutToStart, Keys: []string{"ctrl+u"}, Help: "Cut to the start of the line", TerminalOnly: true},
	{Scope: Editing, Command: CutToEnd, Keys: []string{"ctrl+k"}, Help: "Cut to the end of the line", TerminalOnly: true},
	{Scope: Editing, Command: PutBack, Keys: []string{"ctrl+y"}, Help: "Put back what was cut", TerminalOnly: true},
	{Scope: Editing, Command: Undo, Keys: []string{"ctrl+_", "ctrl+/", "ctrl+-", "ctrl+shift+-", "ctrl+shift+_"}, Help: "Undo", TerminalOnly: true},
	{Scope: Editing, Command: Redo, Keys: []string{"ctrl+r"}, Help: "Redo", TerminalOnly: true},

	{Scope: InFilter, Command: Enter, Keys: []string{"enter"}, Help: "Choose the marked match and go on; in a checkbox, tick it and close the filter"},
	{Scope: InFilter, Command: TickAll, Keys: []string{"*", "ctrl+a"}, Help: "In a checkbox, tick all the matches, or untick them"},
	{Scope: InFilter, Command: Down, Keys: []string{"down", "ctrl+n"}, Help: "Move to the next match"},
	{Scope: InFilter, Command: Up, Keys: []string{"up", "ctrl+p"}, Help: "Move to the previous match", TerminalOnly: true},
	{Scope: InFilter, Command: First, Keys: []string{"home"}, Help: "Move to the first match", TerminalOnly: true},
	{Scope: InFilter, Command: Last, Keys: []string{"end"}, Help: "Move to the last match", TerminalOnly: true},
	{Scope: InFilter, Command: Close, Keys: []string{"esc"}, Help: "Close the filter"},

	{Scope: InPath, Command: Enter, Keys: []string{"enter"}, Help: "Attach the file, or several with spaces between their paths", TerminalOnly: true},
	{Scope: InPath, Command: Complete, Keys: []string{"tab"}, Help: "Complete the path", TerminalOnly: true},
	{Scope: InPath, Command: Close, Keys: []string{"esc"}, Help: "Go back; a path is kept for the next time", TerminalOnly: true},

	{Scope: InAttachments, Command: Up, Keys: []string{"up", "ctrl+p"}, Help: "Show the previous one", TerminalOnly: true},
	{Scope: InAttachments, Command: Down, Keys: []string{"down", "ctrl+n"}, Help: "Show the next one", TerminalOnly: true},
	{Scope: InAttachments, Command: Detach, Keys: []string{"delete", "ctrl+d"}, Help: "Remove it", TerminalOnly: true},
	{Scope: InAttachments, Command: PutBack, Keys: []string{"ctrl+y", "ctrl+_"}, Help: "Put back the one that you removed last; repeat for earlier ones", TerminalOnly: true},
	{Scope: InAttachments, Command: Close, Keys: []string{"esc", "enter"}, Help: "Go back to the question", TerminalOnly: true},

	{Scope: InHelp, Command: Down, Keys: []string{"down", "j"}, Help: "Scroll down", TerminalOnly: true},
	{Scope: InHelp, Command: Up, Keys: []string{"up", "k"}, Help: "Scroll up", TerminalOnly: true},
	{Scope: InHelp, Command: Close, Keys: []string{"esc", "?", "q", "enter"}, Help: "Close the help"},

	{Scope: Confirming, Command: Cancel, Keys: []string{"y", "Y"}, Help: "Cancel the form; after a warning that it cannot be saved, leave it anyway", TerminalOnly: true},
	{Scope: Confirming, Command: Later, Keys: []string{"l"}, Help: "Leave a form of the inbox for later", TerminalOnly: true},
	{Scope: Confirming, Command: Close, Keys: []string{"n"}, Help: "Go back; any other key does the same", TerminalOnly: true},
}
