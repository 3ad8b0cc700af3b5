package plain

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store/live"
	"github.com/parley/parley/internal/surface"
	"github.com/parley/parley/internal/surface/dialog"
)

// terminalLineLimit is where the strictest terminals cut a typed line.
const terminalLineLimit = 1023

// maxScriptTries ends a form on which a program such as `yes` would try for ever.
const maxScriptTries = 100

var errEndedElsewhere = errors.New("the form ended elsewhere")

type asker struct {
	*Lines
	ctx      context.Context
	form     *live.Form
	tookText bool // A text has been asked for, so something may have been pasted.
	repeats  int  // This many prompts in a row were unforeseen.
}

// Ask runs a form until it ends here or elsewhere. The end of input cancels it.
// Replies that do not come from a terminal count as a script's.
func (l *Lines) Ask(ctx context.Context, form *live.Form) (answer.Result, error) {
	if form.Ended() {
		return form.Sheet.Pending(), nil
	}
	form.Sheet.Scripted = !l.onTerminal
	a := &asker{Lines: l, ctx: ctx, form: form}
	for {
		result, err := dialog.Run(form, a.ask, dialog.Options{Via: answer.ViaPlain, Multiselect: true, Orders: true, FileCommands: true})
		if form.Ended() {
			return form.Sheet.Pending(), nil
		}
		if err != nil || !a.holdsEnding() {
			return result, err
		}
		form.Sheet.StartsAtReview = true
	}
}

func (a *asker) read() (string, error) {
	for {
		text, ok, err := a.Read(a.ctx, a.form.Wake)
		switch {
		case a.form.Ended():
			text += a.takeUnfinished(a.ctx)
			err = errEndedElsewhere
		case err != nil && a.ctx.Err() != nil:
			text = a.takeUnfinished(a.ctx)
		case errors.Is(err, io.EOF):
			err = dialog.ErrCancelled
		}
		if err != nil {
			a.Say("")
		}
		if ok || err != nil {
			return text, err
		}
		a.keepStray(text)
	}
}

func (a *asker) ask(p dialog.Prompt) (dialog.Reply, error) {
	if p.Unforeseen {
		a.repeats++
		a.setAsideTypedAhead()
	} else {
		a.repeats = 0
	}
	a.show(p)
	warnedOf := ""
	for tries := a.repeats; a.onTerminal || tries < maxScriptTries; tries++ {
		a.print("> ")
		typed, err := a.read()
		reply := strings.TrimSpace(width.Fold.String(typed))
		word := strings.ToLower(reply)
		switch {
		case err != nil && p.Kind != dialog.Input:
			a.keepStray(typed)
			return dialog.Reply{}, err
		case err != nil:
			return dialog.Reply{Text: typed}, err
		case word == "/repeat", p.Kind != dialog.Input && asksAgain(p, word):
			a.show(p)
		case isFileCommand(p, typed, reply):
			a.runFileCommand(p, typed)
			a.Say("%s", howToGoOn(p))
			a.guardSecondEnter()
		case p.Kind == dialog.Input:
			a.tookText = true
			return a.text(p, typed, word)
		default:
			keys, err := a.pick(p, reply)
			isOrder := p.Kind == dialog.Order && len(keys) > 1
			switch {
			case err != nil:
				// This comes first, so that a quick reply to the refusal is not taken for more of a paste.
				rest := a.takeRestOfPaste()
				a.keepStray(typed + "\n" + rest)
				a.Say("%v %s", err, howToPick(p))
			case a.onTerminal && !isOrder && word != warnedOf && doubtAbout(p, word) != "":
				warnedOf = word
				a.Say("%s Type the row that you mean.", doubtAbout(p, word))
			default:
				return dialog.Reply{Keys: keys}, nil
			}
		}
	}
	return dialog.Reply{}, dialog.ErrCancelled
}

// asksAgain reports whether a word that is typed at a list only asks for the prompt once more.
func asksAgain(p dialog.Prompt, word string) bool {
	return word == "repeat" || word == "?" || p.ShowsMore && strings.TrimPrefix(word, "/") == "more"
}

// keepStray keeps what a person typed and no prompt took as unsent text, unless it is only a mistaken list of numbers.
func (a *asker) keepStray(text string) {
	text = strings.TrimSpace(text)
	onlyNumbers := !dialog.HasWords(text) && !strings.Contains(text, "\n")
	if a.onTerminal && !onlyNumbers {
		a.form.KeepLoose(text)
	}
}

// doubtAbout is the sentence for a valid reply with a number that also names another row, and else "".
func doubtAbout(p dialog.Prompt, reply string) string {
	for _, word := range namesOfRows(p, reply) {
		number, _ := strconv.Atoi(word)
		other := slices.IndexFunc(p.Rows, func(row dialog.Row) bool { return sheet.StartsWithWord(row.Name, word) })
		if other >= 0 && number > 0 && !sheet.StartsWithWord(p.Rows[number-1].Name, word) {
			return surface.Namesake(number-1, other)
		}
	}
	return ""
}

func (a *asker) show(p dialog.Prompt) {
	a.Say("")
	if p.Problem != "" {
		a.Say("%s\n", p.Problem)
	}
	if p.Reworded != nil {
		p.Text = p.Reworded()
	}
	a.Say("%s\n", p.Text)
	if remarks := p.Files.Remarks(); remarks != "" {
		a.Say("%s\n", remarks)
	}
	if p.Kind != dialog.Input {
		for i, row := range p.Rows {
			a.Say("%d. %s", i+1, row.Label)
		}
		a.Say("%s", howToPick(p))
		return
	}
	if p.Placeholder != "" {
		a.Say("Hint: %s", p.Placeholder)
	}
	wanted := "text"
	commands := []string{"/lines for several lines", "/repeat"}
	if p.OneLine {
		wanted = "answer"
		commands = commands[1:]
	}
	for _, row := range p.Rows {
		commands = append(commands, "/"+row.Key)
	}
	a.Say("Type your %s, or %s.", wanted, strings.Join(commands, ", "))
}

func howToPick(p dialog.Prompt) string {
	switch {
	case p.Kind == dialog.Order:
		return fmt.Sprintf("%s Or type one from %d to %d, or repeat.", namesIn(p).HowToOrder(), len(optionKeys(p))+1, len(p.Rows))
	case p.NotAll:
		return fmt.Sprintf("Type numbers from 1 to %d, separated by spaces, or repeat.", len(p.Rows))
	case p.Kind == dialog.Multiselect:
		return fmt.Sprintf("Type numbers from 1 to %d, separated by spaces, or repeat. For every option, type %s.", len(p.Rows), wordForAll(p))
	}
	return fmt.Sprintf("Type a number from 1 to %d, or repeat.", len(p.Rows))
}

// wordForAll stands for every option of a checkbox. It is not "all" where that may be meant as an option's name.
func wordForAll(p dialog.Prompt) string {
	if slices.ContainsFunc(p.Rows, func(row dialog.Row) bool { return sheet.StartsWithWord(strings.ToLower(row.Name), "all") }) {
		return "*"
	}
	return "all"
}

// optionKeys lists the keys of the rows that are options.
func optionKeys(p dialog.Prompt) []string {
	var keys []string
	for _, row := range p.Rows {
		if _, err := strconv.Atoi(row.Key); err == nil {
			keys = append(keys, row.Key)
		}
	}
	return keys
}

func (a *asker) pick(p dialog.Prompt, reply string) (keys []string, err error) {
	if p.Kind == dialog.Order && reply != "" {
		return a.pickOrder(p, reply)
	}
	return pickRows(p, reply)
}

// text takes a line as it was typed, unless it is exactly a command.
func (a *asker) text(p dialog.Prompt, typed, word string) (dialog.Reply, error) {
	for _, row := range p.Rows {
		if word == "/"+row.Key {
			return dialog.Reply{Keys: []string{row.Key}}, nil
		}
	}
	var lines []string
	switch {
	case word == "/lines":
	case a.onTerminal && len(typed)%(terminalLineLimit+1) == terminalLineLimit:
		a.Say("The terminal may have cut that line after: %s", strings.ToValidUTF8(typed[len(typed)-30:], ""))
		lines = []string{typed}
	default:
		return dialog.Reply{Text: typed}, nil
	}
	a.Say("Type your lines, then a line with only a full stop.")
	for {
		next, err := a.read()
		if errors.Is(err, dialog.ErrCancelled) && a.onTerminal && lines != nil {
			// Ctrl+D is the usual way to end such a text.
			return dialog.Reply{Text: strings.Join(lines, "\n")}, nil
		}
		if err != nil && next != "" {
			lines = append(lines, next)
		}
		if err != nil || next == "." {
			return dialog.Reply{Text: strings.Join(lines, "\n")}, err
		}
		if a.isFileCommandAmongLines(p, next) {
			a.runFileCommand(p, next)
			a.Say("Your lines so far are kept. Go on, and end with a line with only a full stop.")
			continue
		}
		lines = append(lines, next)
	}
}
