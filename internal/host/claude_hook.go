package host

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/parley/parley/internal/osutil"
)

// ClaudeWakeCode is the exit code by which `parley hook claude wake` asks for a wake-up.
const ClaudeWakeCode = 75

// claudeHook runs `parley hook claude` on one event. The matcher names the tools or the causes that count, and "" stands for all.
type claudeHook struct {
	event, matcher string
	seconds        int  // Claude Code ends the hook after this long.
	wakes          bool // The hook runs in the background, and wakes the conversation by ending.
}

const (
	claudeHookArguments = " hook claude"
	claudeWakeArgument  = " wake"
)

// command is a shell's command line, which begins with the words that start parley. Claude Code takes exit code 2 as
// a refusal or as a wake-up, and an older parley or a crash gives that code too. So parley's own exit code is never passed on.
func (h claudeHook) command(start string) string {
	if h.wakes {
		return fmt.Sprintf("%s%s%s; test $? != %d || exit 2", start, claudeHookArguments, claudeWakeArgument, ClaudeWakeCode)
	}
	return start + claudeHookArguments + " || true"
}

func shellWord(program string) string {
	if regexp.MustCompile(`^[\w/.-]+$`).MatchString(program) {
		return program
	}
	return osutil.ShellQuoted(program)
}

// group is the hook as JSON text, as both Claude Code's settings and a plugin's manifest list it under its event.
func (h claudeHook) group(start string) string {
	background := ""
	if h.wakes {
		// A Claude Code that does not know the second setting would wait for the hook without the first.
		background = `, "async": true, "asyncRewake": true, "rewakeSummary": "parley: a form has news for the agent"`
	}
	const group = `{"matcher": %q, "hooks": [{"type": "command", "command": %s, "timeout": %d%s}]}`
	return fmt.Sprintf(group, h.matcher, quote(h.command(start)), h.seconds, background)
}

func (h claudeHook) groups() []string { return []string{"hooks", h.event} }

// find returns the paths of parley's hook and of the group that it is in. They are nil if there is none.
func (h claudeHook) find(document jsonDocument, opts Options) (hook, group []string) {
	for g, matched := range document.get(h.groups()...).Array() {
		for i, candidate := range matched.Get("hooks").Array() {
			command := candidate.Get("command").Str
			program, rest, isHook := strings.Cut(command, claudeHookArguments)
			isHook = isHook && strings.HasPrefix(rest, claudeWakeArgument) == h.wakes
			group = inList(h.groups(), g)
			hook = inList(append(group, "hooks"), i)
			isOurs := isHook && isParley(program, opts) || command == h.command(shellWord(opts.Command))
			if isOurs && document.at(hook...) != nil {
				return hook, group
			}
		}
	}
	return nil, nil
}

func (h claudeHook) add(planned *files, opts Options) error {
	start := shellWord(opts.Command)
	command := h.command(start)
	return editJSON(planned, claudeSettings()(opts), func(document jsonDocument) ([]byte, error) {
		hook, _ := h.find(document, opts)
		if hook == nil {
			return document.add(jsonAddition{path: h.groups(), brackets: "[]", text: h.group(start)})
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
