// Package listing words what the inbox says of a form, in a terminal and on the page.
package listing

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/parley/parley/internal/store"
)

// Origin names the project, the branch if there is one, and the agent.
func Origin(o store.Origin) []string {
	parts := []string{filepath.Base(o.Project), o.Branch, o.Agent}
	return slices.DeleteFunc(parts, func(part string) bool { return part == "" })
}

// Facts are what a list says of a form besides its title.
func Facts(listed store.Listed) []string {
	questions := "1 question"
	if listed.Questions != 1 {
		questions = fmt.Sprintf("%d questions", listed.Questions)
	}
	caller := "caller away"
	if listed.CallerWaiting {
		caller = "caller waiting"
	}
	return append(Origin(listed.Origin), age(time.Since(listed.Created)), questions, caller)
}

func age(span time.Duration) string {
	switch {
	case span < time.Minute:
		return "just now"
	case span < time.Hour:
		return fmt.Sprintf("%d min ago", int(span.Minutes()))
	case span < 48*time.Hour:
		return fmt.Sprintf("%d h ago", int(span.Hours()))
	}
	return fmt.Sprintf("%d days ago", int(span.Hours()/24))
}
