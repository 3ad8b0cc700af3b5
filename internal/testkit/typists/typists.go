// Package typists holds what hurried people type, and what must come of it. The
// wizard and the page each tell typing from commands, and both are held to these cases.
package typists

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/parley/parley/answer"
)

// Pause stands in a script for a rest of PauseTime.
const (
	Pause     = "pause"
	PauseTime = 2 * time.Second
)

// KeyTime is the time from one key to the next.
const KeyTime = 120 * time.Millisecond

var oneKey = regexp.MustCompile(`<[a-z+]+>|.`)

// Keys splits a script into the names of its keys. "⏎" is Enter, and a name such as "<esc>" is that key.
func Keys(script string) []string {
	keys := oneKey.FindAllString(script, -1)
	for i, key := range keys {
		switch {
		case key == "⏎":
			keys[i] = "enter"
		case key == " ":
			keys[i] = "space"
		case len(key) > 1:
			keys[i] = strings.Trim(key, "<>")
		}
	}
	return keys
}

// Brief is a result in a few words.
func Brief(r answer.Result) string {
	parts := []string{string(r.Status) + strings.TrimSuffix(" "+string(r.Reason)+r.Note, " ")}
	if r.About != "" {
		parts[0] += " about " + r.About
	}
	for _, a := range r.Answers {
		words := []string{string(a.Status), string(a.Source)}
		for _, c := range a.Selected {
			words = append(words, "+"+c.Value+c.ResponseNote)
		}
		for _, c := range a.Ranked {
			words = append(words, ">"+c.Value+c.ResponseNote)
		}
		for _, c := range a.NotChosen {
			words = append(words, "-"+c.Value+c.ResponseNote)
		}
		words = append(words, a.Other, a.Text, string(a.Number), a.Date, a.Note)
		parts = append(parts, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	return strings.Join(parts, "; ")
}

// Numbered is the members of a JSON array of options, from "item 1" on.
func Numbered(count int) string {
	var options []string
	for i := range count {
		options = append(options, fmt.Sprintf(`"item %d"`, i+1))
	}
	return strings.Join(options, ",")
}
