package config

// inboxBindings are the keys of the inbox, outside a form.
var inboxBindings = []Binding{
	{Scope: InInbox, Command: Enter, Keys: []string{"enter"}, Help: "Open the form", TerminalOnly: true},
	{Scope: InInbox, Command: Up, Keys: []string{"up", "k"}, Help: "Move up", TerminalOnly: true},
	{Scope: InInbox, Command: Down, Keys: []string{"down", "j"}, Help: "Move down", TerminalOnly: true},
	{Scope: InInbox, Command: First, Keys: []string{"home"}, Help: "Move to the first form", TerminalOnly: true},
	{Scope: InInbox, Command: Last, Keys: []string{"end"}, Help: "Move to the last form", TerminalOnly: true},
	{Scope: InInbox, Command: Cancel, Keys: []string{"x"}, Help: "Cancel the form without answering", TerminalOnly: true},
	{Scope: InInbox, Command: Close, Keys: []string{"q", "esc", "ctrl+c"}, Help: "Quit", TerminalOnly: true},

	{Scope: OnFarewell, Command: ScrollDown, Keys: []string{"pgdown", "shift+down", "space"}, Help: "Scroll down a page", TerminalOnly: true},
	{Scope: OnFarewell, Command: ScrollUp, Keys: []string{"pgup", "shift+up"}, Help: "Scroll up a page", TerminalOnly: true},
	{Scope: OnFarewell, Command: Down, Keys: []string{"down"}, Help: "Scroll down", TerminalOnly: true},
	{Scope: OnFarewell, Command: Up, Keys: []string{"up"}, Help: "Scroll up", TerminalOnly: true},
	{Scope: OnFarewell, Command: First, Keys: []string{"home"}, Help: "Go to the start", TerminalOnly: true},
	{Scope: OnFarewell, Command: Last, Keys: []string{"end"}, Help: "Go to the end", TerminalOnly: true},
	{Scope: OnFarewell, Command: Copy, Keys: []string{"ctrl+y"}, Help: "Copy the text", TerminalOnly: true},
	{Scope: OnFarewell, Command: Close, Keys: []string{"esc", "q", "ctrl+c"}, Help: "Close the screen", TerminalOnly: true},
	{Scope: OnFarewell, Command: Enter, Keys: []string{"enter"}, Help: "Close the screen, unless you have typed on", TerminalOnly: true},
}
