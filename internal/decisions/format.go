package decisions

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/text/safe"
)

// Row is a decision in JSON.
type Row struct {
	ID           string        `json:"id"` // ID is the form's.
	Title        string        `json:"title"`
	Decided      time.Time     `json:"decided"`
	Project      string        `json:"project"`
	Branch       string        `json:"branch"`
	Agent        string        `json:"agent"`
	Note         string        `json:"note,omitempty"` // Note is the note on the form.
	Supersedes   string        `json:"supersedes,omitempty"`
	SupersededBy string        `json:"supersededBy,omitempty"`
	Answer       answer.Answer `json:"answer"`
}

// Rows lists decisions for JSON. It is never nil.
func Rows(found []Decision) []Row {
	rows := []Row{}
	for _, d := range found {
		rows = append(rows, Row{
			ID:           d.ID,
			Title:        d.Result.Title,
			Decided:      d.Decided,
			Project:      d.Project,
			Branch:       d.Branch,
			Agent:        d.Agent,
			Note:         d.Result.Note,
			Supersedes:   d.Amends,
			SupersededBy: d.SupersededBy,
			Answer:       d.Answer,
		})
	}
	return rows
}

func startsForm(found []Decision, i int) bool { return i == 0 || found[i-1].ID != found[i].ID }

// facts names no path, since a log is made to be shared.
func facts(d Decision, withProject bool) string {
	parts := []string{"form " + d.ID, "asked by " + d.Agent}
	if withProject {
		parts = append(parts, "in "+filepath.Base(d.Project))
	}
	if d.SupersededBy != "" {
		parts = append(parts, "SUPERSEDED by "+d.SupersededBy)
	}
	return safe.Line(strings.Join(parts, ", "))
}

func heading(d Decision) string {
	return strings.TrimSpace(d.Decided.Local().Format(time.DateOnly) + " " + safe.Line(d.Result.Title))
}

// Text lists decisions under their forms, in the words of a text result.
func Text(found []Decision, withProject bool) string {
	var out strings.Builder
	for i, d := range found {
		if startsForm(found, i) {
			fmt.Fprintf(&out, "\n%s (%s)\n", heading(d), facts(d, withProject))
			if d.Result.Note != "" {
				fmt.Fprintf(&out, "   Note on the form: %s\n", safe.Line(d.Result.Note))
			}
		}
		out.WriteString(d.Answer.String())
	}
	return strings.TrimPrefix(out.String(), "\n")
}

var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>&#|~$]|(?m)^ *[-+=]|(?m)^ *\\d+[.)]")

// literal keeps text from being read as Markdown, within a list item.
func literal(text, indent string) string {
	text = markup.ReplaceAllStringFunc(strings.TrimSpace(safe.Text(text)), func(found string) string {
		return found[:len(found)-1] + `\` + found[len(found)-1:]
	})
	return strings.ReplaceAll(text, "\n", "\\\n"+indent)
}

// Markdown is a decision log.
func Markdown(found []Decision, withProject bool) string {
	var out strings.Builder
	out.WriteString("# Decisions\n")
	for i, d := range found {
		if startsForm(found, i) {
			fmt.Fprintf(&out, "\n## %s\n\nFrom %s.\n\n", literal(heading(d), ""), literal(facts(d, withProject), ""))
			if d.Result.Note != "" {
				fmt.Fprintf(&out, "- Note on the form: %s\n", literal(d.Result.Note, "  "))
			}
		}
		fmt.Fprintf(&out, "- **%s**\n", literal(d.Answer.Prompt, "  "))
		for _, line := range d.Answer.Summary() {
			fmt.Fprintf(&out, "  - %s\n", literal(line.String(), "    "))
		}
	}
	return out.String()
}
