package form

import (
	"fmt"
	"strings"

	"github.com/parley/parley/internal/text/safe"
)

// maxReported bounds the problems and the warnings of one form.
const maxReported = 20

// Warning is a repair that could change the meaning, or a sign of a poor form.
type Warning struct {
	Path    string `json:"path"` // Path is like questions[1].id, or empty for the whole form.
	Message string `json:"message"`
}

// Problem is one reason why a form was refused.
type Problem struct {
	Path    string // Path is a field's path, or a line and column.
	Message string
	Hint    string // Hint says how to get it right.
}

// Error is a refusal. It holds the first 20 problems and counts the rest.
type Error struct {
	Problems []Problem
	More     int
}

// Error gives each problem on a line, with its hint on the next.
func (e *Error) Error() string {
	var lines []string
	for _, p := range e.Problems {
		lines = append(lines, p.Path+": "+p.Message, "  hint: "+p.Hint)
	}
	if e.More > 0 {
		lines = append(lines, fmt.Sprintf("and %d more problems", e.More))
	}
	return strings.Join(lines, "\n")
}

func refusal(path, message, hint string) *Error {
	return &Error{Problems: []Problem{{path, message, hint}}}
}

// report gathers what is found while one form is read.
type report struct {
	refused      Error
	warnings     []Warning
	moreWarnings int
}

func (r *report) refuse(path, message, hint string) {
	if len(r.refused.Problems) == maxReported {
		r.refused.More++
		return
	}
	r.refused.Problems = append(r.refused.Problems, Problem{path, message, hint})
}

func (r *report) problemCount() int { return len(r.refused.Problems) + r.refused.More }

func (r *report) warn(path, format string, args ...any) {
	if len(r.warnings) == maxReported {
		r.moreWarnings++
		return
	}
	r.warnings = append(r.warnings, Warning{path, fmt.Sprintf(format, args...)})
}

func (r *report) allWarnings() []Warning {
	all := append([]Warning{}, r.warnings...)
	if r.moreWarnings > 0 {
		all = append(all, Warning{Message: fmt.Sprintf("and %d more warnings", r.moreWarnings)})
	}
	return all
}

// quoted shortens and quotes text from the form, so that it is safe in a message.
func quoted(s string) string { return `"` + safe.Brief(s, 60) + `"` }
