package dialog

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/safe"
)

// This file holds the commands for files. They are no rows, because scripts pick rows by
// number, and they leave their prompt open, so that nothing entered at it is lost.

const (
	attachCommand = "/attach"
	detachCommand = "/detach"
	viewCommand   = "/view"
)

const (
	errNoPath     sheet.Refusal = "Nothing was attached. Type " + attachCommand + " and a file's path on one line, or drop the file after it."
	errNoQuestion sheet.Refusal = "Files go with a question. Choose the one to change first."
)

// FileCommands act on the question of a prompt, for an asker that can take a line without ending that prompt.
type FileCommands struct{ d *session }

// parse cuts a line into a command and the rest. A quote ends the command too, since a dropped path may start with one.
func parse(line string) (command, rest string) {
	line = strings.TrimSpace(line)
	end := strings.IndexFunc(line+" ", func(r rune) bool { return unicode.IsSpace(r) || r == '"' || r == '\'' })
	return strings.ToLower(width.Fold.String(line[:end])), strings.TrimSpace(line[end:])
}

// Takes reports whether a line is one of the commands. A script's line is one only where it can
// do something, or if it starts with /attach, so that its answers stay answers.
func (c FileCommands) Takes(line string) bool {
	switch command, _ := parse(line); command {
	case attachCommand:
		return true
	case detachCommand:
		return !c.d.sheet.Scripted || c.d.allAttachments() != ""
	case viewCommand:
		return len(c.shown()) > 0
	}
	return false
}

// Run carries out a line for which Takes holds, and returns what to tell the person. After an error, some of it may have been done.
func (c FileCommands) Run(line string) (said string, err error) {
	command, rest := parse(line)
	switch {
	case c.d.at.OnReview():
		return "", errNoQuestion
	case command == viewCommand:
		return c.view(rest)
	case command == attachCommand:
		said, err = c.attach(rest)
	default:
		said, err = c.detach(rest)
	}
	c.d.form.SaveNow()
	var text paragraphs
	text.add("", said)
	text.add("", c.d.form.Warning())
	text.add("", c.attachments())
	return strings.Join(text, "\n"), err
}

// Remarks list what is attached now, and say which commands there are.
func (c FileCommands) Remarks() string {
	if c.d.at.OnReview() {
		return ""
	}
	var text paragraphs
	text.add("", c.attachments())
	if texts := c.texts(); texts != nil {
		text.add("To read a file here, type ", examples(viewCommand, texts))
	}
	text.add("", "To add a file, type "+attachCommand+" and its path.")
	return strings.Join(text, "\n")
}

// AreTheAnswer reports whether the question takes a text, and is answered by its attachments alone.
func (c FileCommands) AreTheAnswer() bool { return !c.d.at.OnReview() && isOnlyAttachments(c.page()) }

func isOnlyAttachments(page sheet.Page) bool {
	return page.Input != nil && page.State == answer.Answered && strings.TrimSpace(page.Input.Text) == ""
}

func (c FileCommands) page() sheet.Page { return c.d.sheet.Page(c.d.at.Page) }

func (c FileCommands) attachments() string {
	attached := c.page().Attachments
	if len(attached) == 0 {
		return ""
	}
	return FilesText(AttachedLabel, attached) + "\nTo remove one, type " + examples(detachCommand, attached)
}

// examples spells out a command for each of some files.
func examples(command string, among []sheet.File) string {
	var all []string
	for i, file := range among {
		all = append(all, fmt.Sprintf("%s %d for %s", command, i+1, safe.Brief(file.Name, quotedRunes)))
	}
	return strings.Join(all, ", ") + "."
}

// attach takes every file that it can, and names each that it cannot.
func (c FileCommands) attach(typed string) (said string, err error) {
	request := c.d.form.Request
	paths := files.Paths(typed, request.Directory)
	if len(paths) == 0 {
		return "", errNoPath
	}
	var notices, refusals paragraphs
	for _, path := range paths {
		var step sheet.Step
		copied, err := request.Files.AttachPath(path)
		if err == nil {
			step, err = c.d.sheet.Do(sheet.Action{Op: sheet.Attach, At: c.d.at, File: copied})
		}
		notices.add("", step.Notice)
		if err != nil {
			refusals.add("", err.Error())
		}
	}
	if refusals != nil {
		err = sheet.Refusal(strings.Join(refusals, "\n"))
	}
	return strings.Join(notices, "\n"), err
}

func (c FileCommands) detach(name string) (said string, err error) {
	attached := c.page().Attachments
	if len(attached) == 0 {
		return "", sheet.Refusal("Nothing is attached to this question.")
	}
	file, found := named(attached, name)
	if !found {
		return "", sheet.Refusal("Nothing was removed. Name one attachment by its number.")
	}
	step, err := c.d.sheet.Do(sheet.Action{Op: sheet.Detach, At: c.d.at, File: file.Copy})
	return step.Notice, err
}

// shown lists the files of the question and of its options.
func (c FileCommands) shown() []sheet.File {
	if c.d.at.OnReview() {
		return nil
	}
	page := c.page()
	return slices.Concat(page.IntroFiles, page.Files, page.OptionFiles())
}

// texts are those of the shown files that can be printed. It is nil if there are none.
func (c FileCommands) texts() []sheet.File {
	var texts []sheet.File
	for _, file := range c.shown() {
		isListed := func(other sheet.File) bool { return other.ID == file.ID && other.Name == file.Name }
		if file.IsText() && !slices.ContainsFunc(texts, isListed) {
			texts = append(texts, file)
		}
	}
	return texts
}

// view marks each line of the file, so that none can pass for a part of the prompt.
func (c FileCommands) view(name string) (said string, err error) {
	texts := c.texts()
	if texts == nil {
		return "", sheet.Refusal("Only a text file can be printed. Open a picture by its path.")
	}
	file, found := named(texts, name)
	if !found {
		return "", sheet.Refusal("To read a file here, type " + examples(viewCommand, texts))
	}
	title := safe.Line(file.Name)
	content, err := c.d.form.Request.Files.Text(file.ID)
	if err != nil {
		return "", sheet.Refusal(fmt.Sprintf("%s cannot be printed: %v.", title, err))
	}
	content = safe.Text(strings.TrimSuffix(safe.Newlines(content), "\n"))
	return "Start of " + title + "\n| " + strings.ReplaceAll(content, "\n", "\n| ") + "\nEnd of " + title, nil
}

// named finds a file by its number, or by a name that no other has. The only file needs neither.
func named(among []sheet.File, name string) (file sheet.File, found bool) {
	if len(among) == 1 {
		name = cmp.Or(name, "1")
	}
	if number, err := strconv.Atoi(width.Fold.String(name)); err == nil && number >= 1 && number <= len(among) {
		return among[number-1], true
	}
	name = strings.Trim(name, `"'`)
	isAnother := func(file sheet.File) bool { return file.Name != name && filepath.Base(file.Name) != name }
	matches := slices.DeleteFunc(slices.Clone(among), isAnother)
	if len(matches) != 1 {
		return sheet.File{}, false
	}
	return matches[0], true
}
