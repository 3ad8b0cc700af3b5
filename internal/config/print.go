package config

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"
	"unicode"
)

// Whereabouts names the file, or says that there is none.
func (f *File) Whereabouts() string {
	switch {
	case f.Exists():
		return f.Path
	case f == nil || f.Path == "":
		return "There is no settings file, because neither HOME nor PARLEY_CONFIG is set."
	case f.Path == os.DevNull:
		return "There is no settings file, because PARLEY_CONFIG is " + os.DevNull + "."
	}
	return "There is no file at " + f.Path + ", so parley uses the defaults."
}

// TOML writes the settings as a file. What is not set stands as an example in a comment. The token is
// always left out. The topic is left out unless it is asked for, since whoever knows it can read along.
func (s Settings) TOML(withTopic bool) string {
	lines := []string{fmt.Sprint("store = ", s.Store), "ui = " + quoted(s.UI)}
	lines = append(lines, "", headerOf(keysTable))
	lines = append(lines, s.keyLines()...)
	lines = append(lines, "", headerOf(webTable),
		settingLine(webTable, "port", fmt.Sprint(s.Web.Port), s.Web.Port != 0),
		settingLine(webTable, "url", quoted(s.Web.URL), s.Web.URL != ""))
	lines = append(lines, "", headerOf(notifyTable))
	lines = append(lines, s.Notify.lines(withTopic)...)
	for _, remote := range s.Remotes {
		lines = append(lines, "", headerOf(remoteTable), "name = "+quoted(remote.Name), "command = "+quotedList(remote.Command))
	}
	if len(s.Remotes) == 0 {
		lines = append(lines, "", "# "+headerOf(remoteTable), "# "+exampleOf(remoteTable, "name"), "# "+exampleOf(remoteTable, "command"))
	}
	return strings.Join(lines, "\n") + "\n"
}

// keyLines also name each command that lost its last key to another.
func (s Settings) keyLines() []string {
	if len(s.Keys) == 0 {
		return []string{"# " + keysExample}
	}
	var lines []string
	for _, command := range slices.Sorted(maps.Keys(s.Keys)) {
		lines = append(lines, string(command)+" = "+quotedList(s.Keys[command]))
	}
	for _, binding := range rebound(s.Keys) {
		if _, isRemapped := s.Keys[binding.Command]; !isRemapped && len(binding.Keys) == 0 {
			lines = append(lines, fmt.Sprintf("# %s has no key left. (%s: %s.)", binding.Command, binding.Scope.Title(), binding.Help))
		}
	}
	return lines
}

func (n Notify) lines(withTopic bool) []string {
	ntfy := settingLine(notifyTable, "ntfy", quoted(n.Ntfy), n.Ntfy != "")
	if n.Ntfy != "" && !withTopic {
		ntfy = "# ntfy is set to a topic on " + n.Ntfy[:strings.LastIndex(n.Ntfy, "/")] + ", which is shown only on a terminal."
	}
	token := "# " + exampleOf(notifyTable, "token")
	if n.Token != "" {
		token = "# token is set, and is not shown."
	}
	return []string{
		"after = " + quoted(spelledTime(n.After)),
		ntfy,
		token,
		settingLine(notifyTable, "command", quotedList(n.Command), len(n.Command) > 0),
		fmt.Sprint("details = ", n.Details),
	}
}

func settingLine(table, key, value string, isSet bool) string {
	if !isSet {
		return "# " + exampleOf(table, key)
	}
	return key + " = " + value
}

// spelledTime has no zeros at its end, as "5m0s" would.
func spelledTime(span time.Duration) string {
	switch {
	case span > time.Minute && span%time.Minute == 0:
		return fmt.Sprintf("%dm", span/time.Minute)
	case span%time.Second == 0:
		return fmt.Sprintf("%ds", span/time.Second)
	}
	return span.String()
}

// quoted is a TOML string that cannot drive a terminal. The library's encoder leaves invisible characters as they are.
func quoted(text string) string {
	var out strings.Builder
	for _, letter := range text {
		switch {
		case letter == '"', letter == '\\':
			out.WriteString(`\` + string(letter))
		case unicode.IsPrint(letter):
			out.WriteRune(letter)
		default:
			fmt.Fprintf(&out, `\U%08X`, letter)
		}
	}
	return `"` + out.String() + `"`
}

func quotedList(texts []string) string {
	var items []string
	for _, text := range texts {
		items = append(items, quoted(text))
	}
	return "[" + strings.Join(items, ", ") + "]"
}
