package host

import (
	"bytes"
	"regexp"
	"strings"
)

// tomlBlock is a table that setup appends to a TOML file. A comment in it tells
// it from one that the file's owner wrote, which setup never removes.
type tomlBlock struct {
	file  location
	lines []string
	// needless reports whether the parsed file already has the block's effect. It may be nil.
	needless func(document map[string]any) bool
}

func (b tomlBlock) textIn(source []byte) []byte {
	return []byte(strings.Join(b.lines, lineEnding(source)))
}

func (b tomlBlock) add(planned *files, opts Options) error {
	path := b.file(opts)
	source, err := planned.read(path)
	if err != nil {
		return err
	}
	document, err := parseTOML(source)
	if err != nil {
		return cannotParse(path, err)
	}
	if bytes.Contains(source, b.textIn(source)) || b.needless != nil && b.needless(document) {
		return nil
	}
	edited := appendLines(source, b.lines)
	if _, err := parseTOML(edited); err != nil {
		return &Refusal{
			Message: path + " already has a setting in the way of this one: " + strings.Join(b.lines[1:], " "),
			Hint:    "change that setting by hand, or remove it and run this again; nothing was changed",
		}
	}
	planned.edit(path, edited)
	return nil
}

func (b tomlBlock) remove(planned *files, opts Options) error {
	path := b.file(opts)
	source, err := planned.read(path)
	before, after, found := bytes.Cut(source, b.textIn(source))
	if !found {
		return err
	}
	// Without the block's header, settings that were added under it would join the table above.
	if !regexp.MustCompile(`\A(\s|#.*\n|#.*\z)*(\[|\z)`).Match(after) {
		return &Refusal{Message: path + " has other settings in the table " + b.lines[1], Hint: "take parley's lines out of that table by hand"}
	}
	if len(before) == 0 && isBlank(after) {
		planned.edit(path, nil)
		return nil
	}
	newline := lineEnding(source)
	before = withoutBlankLine(before, newline)
	if len(after) == 0 {
		before = bytes.TrimSuffix(before, []byte(newline))
	}
	after = bytes.TrimPrefix(after, []byte(newline))
	if len(before) == 0 {
		// The next block becomes the first, which has no blank line before it.
		after = bytes.TrimPrefix(after, []byte(newline))
	}
	planned.edit(path, append(bytes.Clone(before), after...))
	return nil
}
