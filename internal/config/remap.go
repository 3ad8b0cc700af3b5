package config

import (
	"fmt"
	"slices"
)

// This file reads the table [keys]. The rules are in rebind.go.

// keysExample takes no key from another command.
const keysExample = `sendBack = ["b", "m"]`

// remap gives a command other keys.
type remap struct {
	command Command
	keys    []string
	line    int
}

func (r *reader) addRemap(name string, value any, line int) bool {
	var names []string
	for _, binding := range defaultTable {
		names = append(names, string(binding.Command))
	}
	index := slices.IndexFunc(names, func(known string) bool { return folded(known) == folded(name) })
	if index < 0 {
		r.warn(line, "there is no command %s, so its keys are ignored%s", brief(name), adviceAmong(name, names))
		return false
	}
	command := Command(names[index])
	if !r.isFirst(keysTable, string(command), line) {
		return false
	}
	keys, fault := keysOf(command, value)
	if fault != "" {
		r.mistake(line, "%s keeps its usual keys: %s", command, fault)
		return false
	}
	r.remaps = append(r.remaps, remap{command, keys, line})
	return true
}

func keysOf(command Command, value any) (keys []string, fault string) {
	if single, isText := value.(string); isText {
		value = []any{single}
	}
	written, isList := listOfText(value)
	if !isList {
		return nil, "write them in quotes, as in " + keysExample
	}
	if !slices.ContainsFunc(defaultTable, func(binding Binding) bool { return binding.Command == command && binding.CanChange() }) {
		return nil, "they cannot be changed, so remove this line"
	}
	for _, spelled := range written {
		key := keyNamed(spelled)
		if key == "" {
			return nil, fmt.Sprintf(`%q is no key; write one character, or a name such as "ctrl+n", "alt+x", "pgdn" or "f2"`, brief(spelled))
		}
		if fault := whyNot(command, key); fault != "" {
			return nil, fault
		}
		if !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys, ""
}

// takeRemaps drops one line at a time, because a command that gets its usual keys back can clash with another line.
func (r *reader) takeRemaps() {
	for len(r.remaps) > 0 {
		culprit, fault := firstClash(r.remaps)
		if fault == "" {
			break
		}
		r.mistake(culprit.line, "%s keeps its usual keys: %s", culprit.command, fault)
		r.remaps = slices.DeleteFunc(r.remaps, func(asked remap) bool { return asked.command == culprit.command })
	}
	for _, asked := range r.remaps {
		if r.settings.Keys == nil {
			r.settings.Keys = map[Command][]string{}
		}
		r.settings.Keys[asked.command] = asked.keys
	}
}

// firstClash finds a line that cannot hold beside the others. Its fault is "" if all can.
func firstClash(remaps []remap) (culprit remap, fault string) {
	keys := map[Command][]string{}
	for index, asked := range remaps {
		for _, earlier := range remaps[:index] {
			if key := contested(asked, earlier); key != "" {
				return asked, fmt.Sprintf("line %d gives %s to %s, so choose another key", earlier.line, Name(key), earlier.command)
			}
		}
		keys[asked.command] = asked.keys
	}
	for index, binding := range rebound(keys) {
		if len(binding.Keys) > 0 || !binding.needsKey() {
			continue
		}
		for _, asked := range slices.Backward(remaps) {
			for _, key := range defaultTable[index].Keys {
				if takesFrom(defaultTable[index], key, asked.command, asked.keys) {
					return asked, fmt.Sprintf("%s is needed for %s, so choose another key, or give %[2]s a new one too", Name(key), binding.Command)
				}
			}
		}
	}
	for _, asked := range remaps {
		if len(asked.keys) == 0 && !canLoseKeys(asked.command) {
			return asked, "it cannot do without one, so give it another"
		}
	}
	return remap{}, ""
}

// contested is a key that two lines ask for in the same place, or "".
func contested(one, other remap) string {
	for _, binding := range defaultTable {
		for _, key := range one.keys {
			if binding.Command == one.command && binding.accepts(key) && takesFrom(binding, key, other.command, other.keys) {
				return key
			}
		}
	}
	return ""
}

func canLoseKeys(command Command) bool {
	return slices.ContainsFunc(defaultTable, func(binding Binding) bool {
		return binding.Command == command && (!binding.needsKey() || slices.ContainsFunc(binding.Keys, isFixed))
	})
}
