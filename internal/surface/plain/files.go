package plain

import (
	"strings"

	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/surface/dialog"
)

// This file runs the commands for files, which leave their prompt open.

// mostWordsOfASlip tells a mistyped path from a sentence that starts with a command, which is kept as unsent text.
const mostWordsOfASlip = 3

// isFileCommand is false for the label of an option, which scripts may rely on.
func isFileCommand(p dialog.Prompt, typed, reply string) bool {
	return p.Files.Takes(typed) && (p.Kind == dialog.Input || !isLabel(p, reply))
}

// isFileCommandAmongLines lets a person attach in the middle of a text. A line that starts with a space is text, and so is all of a script's.
func (a *asker) isFileCommandAmongLines(p dialog.Prompt, line string) bool {
	return a.onTerminal && line != "" && line[0] == '/' && p.Files.Takes(line)
}

// runFileCommand takes no line that waits behind a refusal as a reply, since it could send the form without the file.
func (a *asker) runFileCommand(p dialog.Prompt, typed string) {
	said, err := p.Files.Run(typed)
	if err != nil {
		rest := a.takeWaiting("What you typed ahead is not taken as replies, since the line before it was refused.")
		if len(strings.Fields(typed)) > mostWordsOfASlip {
			a.keepStray(typed)
		}
		a.keepStray(rest)
		a.Say("%v", err)
	}
	if said != "" {
		a.Say("%s", said)
	}
}

// guardSecondEnter keeps a person's doubled Enter from answering the prompt that a command has left open.
func (a *asker) guardSecondEnter() {
	if a.onTerminal {
		a.guardEnter(osutil.Now(), "The second Enter was ignored. Pause, then answer.")
	}
}

func howToGoOn(p dialog.Prompt) string {
	switch {
	case p.Kind != dialog.Input:
		return howToPick(p)
	case p.Files.AreTheAnswer() && p.Reworded != nil:
		return "Type your text, or leave blank to answer with only what is attached."
	}
	return "Type your reply, or /repeat."
}
