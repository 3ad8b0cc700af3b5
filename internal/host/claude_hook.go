package host

import (
	"fmt"
	"regexp"
	"strings"
)

// claudeHook runs `parley hook claude` on one event of Claude Code's own question tool.
type claudeHook struct {
	event   string
	seconds int // Claude Code ends the hook after this long.
}

const claudeHookArguments = " hook claude"

// claudeHookCommand is a shell's command line. It never fails, because Claude Code
// takes exit code 2 as a refusal of the question, and an older parley gives that code.
func claudeHookCommand(program string) string {
	if !regexp.MustCompile(`^[\w/.-]+$`).MatchString(program) {
		program = "'" + strings.ReplaceAll(program, "'", `'\''`) + "'"
	}
	return program + claudeHookArguments + " || true"
}

func (h claudeHook) groups() []string { return []string{"hooks", h.event} }

// find returns the paths of parley's hook and of the group that it is in. They are nil if there is none.
func (h claudeHook) find(document jsonDocument, opts Options) (hook, group []string) {
	for g, matched := range document.get(h.groups()...).Array() {
		for i, candidate := range matched.Get("hooks").Array() {
			command := candidate.Get("command").Str
			program, _, isHook := strings.Cut(command, claudeHookArguments)
			group = inList(h.groups(), g)
			hook = inList(append(group, "hooks"), i)
			isOurs := isHook && isParley(program, opts) || command == claudeHookCommand(opts.Command)
			if isOurs && document.at(hook...) != nil {
				return hook, group
			}
		}
	}
	return nil, nil
}

func (h claudeHook) add(planned *files, opts Options) error {
	command := claudeHookCommand(opts.Command)
	return editJSON(planned, claudeSettings()(opts), func(document jsonDocument) ([]byte, error) {
		hook, _ := h.find(document, opts)
		if hook == nil {
			const group = `{"matcher": %q, "hooks": [{"type": "command", "command": %s, "timeout": %d}]}`
			text := fmt.Sprintf(group, claudeOwnTool, quote(command), h.seconds)
			return document.add(jsonAddition{path: h.groups(), brackets: "[]", text: text})
		}
		hook = append(hook, "command")
		if document.get(hook...).Str == command {
			return document.source, nil
		}
		return document.replace(quote(command), hook...), nil
	})
}

func (h claudeHook) remove(planned *files, opts Options) error {
	return editJSON(planned, claudeSettings()(opts), func(document jsonDocument) ([]byte, error) {
		hook, group := h.find(document, opts)
		switch {
		case hook == nil:
			return document.source, nil
		case document.get(group...).Get("hooks.#").Int() > 1:
			// The file's owner has put hooks of their own beside ours.
			return document.remove(hook...), nil
		}
		return document.remove(group...), nil
	})
}
