package answer

import (
	"fmt"
	"strings"
	"time"

	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/text/safe"
)

// maxTextWarnings keeps the warnings a footnote to the answers.
const maxTextWarnings = 5

// lateAfter is the age from which a result says when it was given.
const lateAfter = time.Minute

// Text is the result for a model or a transcript. Control characters are
// spelled out, and every further line of a written text starts with "|", so
// that it cannot pass for another answer. A result that is over a minute old says when it was given.
func (r Result) Text() string {
	var out strings.Builder
	out.WriteString(r.headline() + "\n" + r.lateness(osutil.Now()))
	if r.Note != "" {
		label := "Note on the form"
		if r.Status == Returned {
			label = "Their message"
		}
		writeItem(&out, "", label, r.Note)
	}
	r.writeAnswers(&out)
	for i, w := range r.Warnings {
		if i == 0 {
			out.WriteString("\nWarnings about the form:\n")
		}
		if i == maxTextWarnings {
			out.WriteString("- and more\n")
			break
		}
		fmt.Fprintf(&out, "- %s\n", safe.Line(strings.TrimPrefix(w.Path+": "+w.Message, ": ")))
	}
	for _, notice := range r.Notices {
		out.WriteString("\n" + safe.Text(notice) + "\n")
	}
	return out.String()
}

// writeAnswers gives each question the number that the person saw, and a hidden one none.
func (r Result) writeAnswers(out *strings.Builder) {
	number := 0
	for _, a := range r.Answers {
		if a.Status == Hidden {
			fmt.Fprintf(out, "\n-  %s", a.String())
			continue
		}
		number++
		fmt.Fprintf(out, "\n%d. %s", number, a.String())
	}
}

func (r Result) headline() string {
	name := "the form"
	if r.Title != "" {
		name += ` "` + safe.Line(r.Title) + `"`
	}
	switch {
	case r.Status == Submitted && r.ByScript():
		return "A script, not the user, submitted " + name + "."
	case r.Status == Submitted:
		return "The user submitted " + name + "."
	case r.Status == Returned && r.ByScript():
		return "A script, not the user, sent back " + name + " without submitting it. The answers below are not final." + r.afterReturn()
	case r.Status == Returned:
		return "The user sent back " + name + " without submitting it. Read their message first; the answers below are not final." + r.afterReturn()
	case r.Status == Cancelled && r.Reason == ByUser:
		return "The user cancelled " + name + ". There are no answers; do not assume any."
	case r.Status == Cancelled:
		return "Asking " + name + " was aborted, not by the user's choice. There are no answers; do not assume any."
	}
	return "Nothing is answered yet in " + name + " (id " + safe.Line(r.ID) + "). Do not assume any answer."
}

// afterReturn says what the message is about, and how to ask again. It is part of the headline, which is never cut.
func (r Result) afterReturn() string {
	const advice = " If you ask again, keep the ids: a question with the same id, prompt and options keeps its answer."
	if r.About == "" {
		return advice
	}
	return " The message is about the question [" + safe.Line(r.About) + "]." + advice
}

// lateness is the line that keeps an old result from passing for one that was just given. It is empty for a fresh one.
func (r Result) lateness(now time.Time) string {
	age := now.Sub(r.Ended)
	if r.Ended.IsZero() || age.Abs() < lateAfter {
		return ""
	}
	when := "That was at " + r.Ended.Format(time.RFC3339)
	if age > 0 {
		when += ", " + roughly(age) + " ago"
	}
	return when + ".\n"
}

func roughly(span time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case span >= 2*day:
		return fmt.Sprintf("%d days", span/day)
	case span >= 2*time.Hour:
		return fmt.Sprintf("%d hours", span/time.Hour)
	case span >= 2*time.Minute:
		return fmt.Sprintf("%d minutes", span/time.Minute)
	}
	return "a minute"
}

func writeItem(out *strings.Builder, indent, label, text string) {
	if text != "" {
		fmt.Fprintf(out, "%s%s: %s\n", indent, label, safe.Continued(text, indent+"  "))
	}
}
