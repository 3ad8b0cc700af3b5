package config

// The commands of the inbox alone.
const (
	SwitchList Command = "switchList"
	GoToAsker  Command = "goToAsker"
	Amend      Command = "amend"
	Forget     Command = "forget"
	Quit       Command = "quit"
)

// inboxBindings are the keys of the inbox. No key that types a character goes to the asker, amends
// or forgets: a sentence could start with it, and its rest would then land in the agent's prompt.
var inboxBindings = []Binding{
	{Scope: InInbox, Command: Enter, Keys: []string{"enter"}, Help: "Open the form", TerminalOnly: true},
	{Scope: InInbox, Command: Up, Keys: []string{"up", "k"}, Help: "Move up", TerminalOnly: true},
	{Scope: InInbox, Command: Down, Keys: []string{"down", "j"}, Help: "Move down", TerminalOnly: true},
	{Scope: InInbox, Command: First, Keys: []string{"home"}, Help: "Move to the first form", TerminalOnly: true},
	{Scope: InInbox, Command: Last, Keys: []string{"end"}, Help: "Move to the last form", TerminalOnly: true},
	{Scope: InInbox, Command: Cancel, Keys: []string{"x"}, Help: "Cancel the form without answering", TerminalOnly: true},
	{Scope: InInbox, Command: SwitchList, Keys: []string{"tab", "shift+tab", "/"}, Help: "Show the finished forms", TerminalOnly: true},
	{Scope: InInbox, Command: Close, Keys: []string{"q", "esc", "ctrl+c"}, Help: "Quit", TerminalOnly: true},

	{Scope: InFinished, Command: Enter, Keys: []string{"enter"}, Help: "Read the form", TerminalOnly: true},
	{Scope: InFinished, Command: Up, Keys: []string{"up", "ctrl+p"}, Help: "Move up", TerminalOnly: true},
	{Scope: InFinished, Command: Down, Keys: []string{"down", "ctrl+n"}, Help: "Move down", TerminalOnly: true},
	{Scope: InFinished, Command: ScrollUp, Keys: []string{"pgup"}, Help: "Move up a page", TerminalOnly: true},
	{Scope: InFinished, Command: ScrollDown, Keys: []string{"pgdown"}, Help: "Move down a page", TerminalOnly: true},
	{Scope: InFinished, Command: First, Keys: []string{"home"}, Help: "Move to the newest form", TerminalOnly: true},
	{Scope: InFinished, Command: Last, Keys: []string{"end"}, Help: "Move to the oldest form", TerminalOnly: true},
	{Scope: InFinished, Command: Amend, Keys: []string{"ctrl+o"}, Help: "Open the form again, to amend it", TerminalOnly: true},
	{Scope: InFinished, Command: Forget, Keys: []string{"ctrl+x"}, Help: "Forget the form, asking first", TerminalOnly: true},
	{Scope: InFinished, Command: SwitchList, Keys: []string{"tab", "shift+tab"}, Help: "Show the waiting forms", TerminalOnly: true},
	{Scope: InFinished, Command: Close, Keys: []string{"esc"}, Help: "Clear the search, or else show the waiting forms", TerminalOnly: true},
	{Scope: InFinished, Command: Quit, Keys: []string{"ctrl+c"}, Help: "Quit", TerminalOnly: true},

	{Scope: Reading, Command: Down, Keys: []string{"down", "j"}, Help: "Scroll down", TerminalOnly: true},
	{Scope: Reading, Command: Up, Keys: []string{"up", "k"}, Help: "Scroll up", TerminalOnly: true},
	{Scope: Reading, Command: ScrollDown, Keys: []string{"pgdown", "shift+down", "space"}, Help: "Scroll down a page", TerminalOnly: true},
	{Scope: Reading, Command: ScrollUp, Keys: []string{"pgup", "shift+up"}, Help: "Scroll up a page", TerminalOnly: true},
	{Scope: Reading, Command: First, Keys: []string{"home"}, Help: "Go to the start", TerminalOnly: true},
	{Scope: Reading, Command: Last, Keys: []string{"end"}, Help: "Go to the end", TerminalOnly: true},
	{Scope: Reading, Command: Copy, Keys: []string{"ctrl+y"}, Help: "Copy the text", TerminalOnly: true},
	{Scope: Reading, Command: Amend, Keys: []string{"ctrl+o"}, Help: "Open the form again, to amend it", TerminalOnly: true},
	{Scope: Reading, Command: Forget, Keys: []string{"ctrl+x"}, Help: "Forget the form or one answer, asking first", TerminalOnly: true},
	{Scope: Reading, Command: Close, Keys: []string{"esc", "q", "left"}, Help: "Go back to the list", TerminalOnly: true},
	{Scope: Reading, Command: Quit, Keys: []string{"ctrl+c"}, Help: "Quit", TerminalOnly: true},

	{Scope: Forgetting, Command: Forget, Keys: []string{"ctrl+y"}, Help: "Yes, forget it", TerminalOnly: true},
	{Scope: Forgetting, Command: Down, Keys: []string{"down"}, Help: "Choose the next answer in place of the whole form", TerminalOnly: true},
	{Scope: Forgetting, Command: Up, Keys: []string{"up"}, Help: "Choose the previous answer, or the whole form", TerminalOnly: true},
	{Scope: Forgetting, Command: Close, Keys: []string{"esc"}, Help: "Keep it; any other key does the same", TerminalOnly: true},

	{Scope: InboxWide, Command: GoToAsker, Keys: []string{"ctrl+t"}, Help: "In tmux, go to the pane of the agent that asked", TerminalOnly: true},

	{Scope: OnFarewell, Command: ScrollDown, Keys: []string{"pgdown", "shift+down", "space"}, Help: "Scroll down a page", TerminalOnly: true},
	{Scope: OnFarewell, Command: ScrollUp, Keys: []string{"pgup", "shift+up"}, Help: "Scroll up a page", TerminalOnly: true},
	{Scope: OnFarewell, Command: Down, Keys: []string{"down"}, Help: "Scroll down", TerminalOnly: true},
	{Scope: OnFarewell, Command: Up, Keys: []string{"up"}, Help: "Scroll up", TerminalOnly: true},
	{Scope: OnFarewell, Command: First, Keys: []string{"home"}, Help: "Go to the start", TerminalOnly: true},
	{Scope: OnFarewell, Command: Last, Keys: []string{"end"}, Help: "Go to the end", TerminalOnly: true},
	{Scope: OnFarewell, Command: Copy, Keys: []string{"ctrl+y"}, Help: "Copy the text", TerminalOnly: true},
	{Scope: OnFarewell, Command: Close, Keys: []string{"esc", "q", "ctrl+c"}, Help: "Close the screen", TerminalOnly: true},
	{Scope: OnFarewell, Command: Enter, Keys: []string{"enter"}, Help: "Close the screen, unless you were still typing", TerminalOnly: true},
}
