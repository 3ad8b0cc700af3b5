// Package config holds the key table. The wizard, the inbox and the page look
// each key up in it, and their hints, their help and docs/keys.md are made from it.
package config

import "slices"

// Scope is where a binding holds. The page's script knows a scope by its value.
type Scope string

// The scopes.
const (
	OnPage        Scope = "page"
	OnQuestion    Scope = "question"
	InRank        Scope = "rank"
	Holding       Scope = "holding"
	OnReview      Scope = "review"
	InFilter      Scope = "filter"
	InField       Scope = "field"
	Editing       Scope = "editing"
	Anywhere      Scope = "anywhere"
	InPath        Scope = "path"
	InAttachments Scope = "attachments"
	InHelp        Scope = "help"
	Confirming    Scope = "confirming"
	InInbox       Scope = "inbox"
	InFinished    Scope = "finished"
	Reading       Scope = "reading"
	Forgetting    Scope = "forgetting"
	InboxWide     Scope = "inboxWide"
	OnFarewell    Scope = "farewell"
	InPi          Scope = "pi"
)

// Binding gives a command its keys within a scope.
type Binding struct {
	Scope   Scope
	Command Command
	// Keys are named as package keys names them. The first is the one that hints show.
	Keys []string
	Help string
	// TerminalOnly leaves the keys to the browser on the page.
	TerminalOnly bool
}

// Bindings lists the bindings of a scope, in the order of the help.
func Bindings(scope Scope) []Binding {
	var found []Binding
	for _, binding := range table {
		if binding.Scope == scope {
			found = append(found, binding)
		}
	}
	return found
}

// Scopes lists every scope, in the order of the help.
func Scopes() []Scope {
	var scopes []Scope
	for _, binding := range table {
		scopes = append(scopes, binding.Scope)
	}
	return slices.Compact(scopes)
}

// Lookup returns a key's command in the first of the scopes that binds it, or NoCommand.
func Lookup(key string, scopes ...Scope) Command {
	for _, scope := range scopes {
		for i := range table {
			if table[i].Scope == scope && slices.Contains(table[i].Keys, key) {
				return table[i].Command
			}
		}
	}
	return NoCommand
}

// Keys lists the keys of a command in a scope.
func Keys(scope Scope, command Command) []string {
	for i := range table {
		if table[i].Scope == scope && table[i].Command == command {
			return table[i].Keys
		}
	}
	return nil
}

// Key is the first key of a command in a scope. The command must be bound there.
func Key(scope Scope, command Command) string { return Keys(scope, command)[0] }

// Digit is the value of a key of the commands GoToRow and Place, or -1 for another key.
func Digit(key string) int {
	index := slices.Index(digits, key)
	if index < 0 {
		return -1
	}
	return (index + 1) % 10
}
