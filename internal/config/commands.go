package config

// Command is what a key does. The page's script knows a command by its value.
type Command string

// NoCommand is the command of a key that is not bound.
const NoCommand Command = ""

// The commands for moving about.
const (
	Up           Command = "up"
	Down         Command = "down"
	First        Command = "first"
	Last         Command = "last"
	GoToRow      Command = "goToRow"
	NextPage     Command = "nextPage"
	PreviousPage Command = "previousPage"
	ScrollUp     Command = "scrollUp"
	ScrollDown   Command = "scrollDown"
	Filter       Command = "filter"
	Recommended  Command = "recommended"
	Extras       Command = "extras"
	Help         Command = "help"
	Close        Command = "close"
)

// The commands for answering.
const (
	Tick        Command = "tick"
	TickAll     Command = "tickAll"
	Enter       Command = "enter"
	Skip        Command = "skip"
	TakeEarlier Command = "takeEarlier"
	Swap        Command = "swap"
	Copy        Command = "copy"
	AcceptAll   Command = "acceptAll"
	Note        Command = "note"
	OptionNote  Command = "optionNote"
	SendBack    Command = "sendBack"
	Cancel      Command = "cancel"
	CancelNow   Command = "cancelNow"
	Later       Command = "later"
)

// The commands for files and pictures.
const (
	Attach        Command = "attach"
	Attachments   Command = "attachments"
	Complete      Command = "complete"
	NextFile      Command = "nextFile"
	PreviousFile  Command = "previousFile"
	Detach        Command = "detach"
	OpenInBrowser Command = "openInBrowser"
)

// The commands for putting options in order.
const (
	PickUp    Command = "pickUp"
	PutDown   Command = "putDown"
	Place     Command = "place"
	TakeOrder Command = "takeOrder"
)

// The commands for the terminal and for pi's screen.
const (
	Suspend Command = "suspend"
	Grow    Command = "grow"
	Fold    Command = "fold"
)

// The commands for editing text.
const (
	NewLine      Command = "newLine"
	OpenEditor   Command = "openEditor"
	Left         Command = "left"
	Right        Command = "right"
	WordLeft     Command = "wordLeft"
	WordRight    Command = "wordRight"
	LineStart    Command = "lineStart"
	LineEnd      Command = "lineEnd"
	DeleteLeft   Command = "deleteLeft"
	DeleteRight  Command = "deleteRight"
	CutToSpace   Command = "cutToSpace"
	CutWordLeft  Command = "cutWordLeft"
	CutWordRight Command = "cutWordRight"
	CutToStart   Command = "cutToStart"
	CutToEnd     Command = "cutToEnd"
	PutBack      Command = "putBack"
	Undo         Command = "undo"
	Redo         Command = "redo"
)
