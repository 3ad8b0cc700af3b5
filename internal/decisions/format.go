package decisions

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/text/lazy"
	"github.com/parley/parley/internal/text/safe"
)

// Row is a decision in JSON.
type Row struct {
	ID         string    `json:"id"` // ID is the form's.
	Title      string    `json:"title"`
	Decided    time.Time `json:"decided"`
	Project    string    `json:"project"`
	Branch     string    `json:"branch"`
	Agent      string    `json:"agent"`
	Note       string    `json:"note,omitempty"` // Note is the note on the form.
	Supersedes string    `json:"supersedes,omitempty"`
	// SupersededBy is the form's amendment, or with AnsweredAgain the later form that replaces just this answer.
	SupersededBy  string `json:"supersededBy,omitempty"`
	AnsweredAgain bool   `json:"answeredAgain,omitempty"`
	// LaterAnswerIn is a later form with an answer that may or may not replace this one.
	LaterAnswerIn string        `json:"laterAnswerIn,omitempty"`
	Answer        answer.Answer `json:"answer"`
	// FollowUpTo lists the answers that led to the question, the nearest first.
	FollowUpTo []Opener `json:"followUpTo,omitempty"`
	// Files lists the files on which the answer rests.
	Files []files.Original `json:"files,omitempty"`
}

// Rows lists decisions for JSON. It is never nil.
func Rows(found []Decision) []Row {
	rows := []Row{}
	for _, d := range found {
		rows = append(rows, Row{
			ID:            d.ID,
			Title:         d.Result.Title,
			Decided:       d.Decided,
			Project:       d.Project,
			Branch:        d.Branch,
			Agent:         d.Agent,
			Note:          d.Result.Note,
			Supersedes:    d.Amends,
			SupersededBy:  cmp.Or(d.SupersededBy, d.ReplacedBy),
			AnsweredAgain: d.ReplacedBy != "",
			LaterAnswerIn: d.LaterIn,
			Answer:        d.Answer,
			FollowUpTo:    d.FollowUpTo,
			Files:         d.Shown,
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

func heading(decided time.Time, title string) string {
	return strings.TrimSpace(decided.Local().Format(time.DateOnly) + " " + safe.Line(title))
}

// laterRemark says what a later form means for an answer, or is "" if none bears on it.
func laterRemark(d Decision) string {
	switch {
	case d.ReplacedBy != "":
		return "SUPERSEDED: the question was answered again in form " + safe.Line(d.ReplacedBy) + "."
	case d.LaterIn != "":
		return "Later answer: form " + safe.Line(d.LaterIn) + " has one to a similar question, which may or may not replace this."
	}
	return ""
}

// Text lists decisions under their forms, in the words of a text result.
func Text(found []Decision, withProject bool) string {
	var out strings.Builder
	for i, d := range found {
		if startsForm(found, i) {
			fmt.Fprintf(&out, "\n%s (%s)\n", heading(d.Decided, d.Result.Title), facts(d, withProject))
			if d.Result.Note != "" {
				fmt.Fprintf(&out, "   Note on the form: %s\n", safe.Line(d.Result.Note))
			}
		}
		out.WriteString(d.Answer.String())
		out.WriteString(item(followUpRemark(d.FollowUpTo)))
		out.WriteString(item(shownRemark(d.Shown)))
		out.WriteString(item(laterRemark(d)))
	}
	return strings.TrimPrefix(out.String(), "\n")
}

var markup = lazy.Pattern("[\\\\`*_\\[\\]<>&#|~$]|(?m)^ *[-+=]|(?m)^ *\\d+[.)]")

// literal keeps text from being read as Markdown, within a list item.
func literal(text, indent string) string {
	text = markup().ReplaceAllStringFunc(strings.TrimSpace(safe.Text(text)), func(found string) string {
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
			fmt.Fprintf(&out, "\n## %s\n\nFrom %s.\n\n", literal(heading(d.Decided, d.Result.Title), ""), literal(facts(d, withProject), ""))
			if d.Result.Note != "" {
				fmt.Fprintf(&out, "- Note on the form: %s\n", literal(d.Result.Note, "  "))
			}
		}
		fmt.Fprintf(&out, "- **%s**\n", literal(d.Answer.Prompt, "  "))
		for _, line := range d.Answer.Summary() {
			fmt.Fprintf(&out, "  - %s\n", literal(line.String(), "    "))
		}
		// Emphasis sets a remark apart from written text, which can have none.
		for _, remark := range []string{followUpRemark(d.FollowUpTo), shownRemark(d.Shown), laterRemark(d)} {
			if remark != "" {
				fmt.Fprintf(&out, "  - *%s*\n", literal(remark, ""))
			}
		}
	}
	return out.String()
}
