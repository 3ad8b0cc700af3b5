package form

import (
	"slices"
	"strings"

	"github.com/parley/parley/internal/text/lazy"
)

// This file reads a condition that is sent as a string.

var (
	comparisonText = lazy.Pattern(`(?s)^([^<>!~]+?)\s*(!==?|===?|=|<>|:|\s(?:is not|not in|is|in|equals|includes|contains)\s)\s*(.+)$`)
	negation       = lazy.Pattern(`(?i)^(!|not\s)\s*`)
	orText         = lazy.Pattern(`(?i)\|\||\sor\s`)
	andText        = lazy.Pattern(`(?i)&&|\sand\s`)
)

// conditionText reads an id, a comparison such as "db == 'pg'" or "db in [pg, mysql]", or several on one question.
func conditionText(v value, earlier []*reading) (*sentCondition, *Problem) {
	text := strings.TrimSpace(v.Str)
	if slices.ContainsFunc(earlier, func(q *reading) bool { return q.sentID == text || q.Label == text || q.Prompt == text }) {
		return &sentCondition{question: text, questionPath: v.path, namesPath: v.path, isBareID: true}, nil
	}
	whole := clause(text, v.path)
	if whole.namesOneOption(earlier) || whole.isBareID && findQuestion(earlier, whole.question) != nil {
		return whole, nil
	}
	// Only these two add up to one list: "is this or is that", and "is not this and is not that".
	parts, negated := orText().Split(text, -1), false
	if len(parts) == 1 {
		parts, negated = andText().Split(text, -1), true
	}
	if len(parts) == 1 {
		return whole, nil
	}
	joined := clause(parts[0], v.path)
	for _, part := range parts[1:] {
		next := clause(part, v.path)
		if next.isBareID && !next.negated && !negated {
			// In "db == pg || mysql" the second part is one more value.
			next.names = []string{strings.Trim(part, ` '"`)}
			next.question = joined.question
		}
		if joined.isBareID || len(next.names) == 0 || next.question != joined.question || joined.negated != negated || next.negated != negated {
			return nil, &Problem{v.path, oneCondition, chainHint}
		}
		joined.names = append(joined.names, next.names...)
	}
	return joined, nil
}

// namesOneOption lets a label such as "Fish or meat" stay whole.
func (c *sentCondition) namesOneOption(earlier []*reading) bool {
	parent := findQuestion(earlier, c.question)
	return parent != nil && parent.match != nil && len(c.names) == 1 && parent.match.find(c.names[0]) != noMatch
}

// clause reads one id or one comparison.
func clause(text, path string) *sentCondition {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") {
		text = text[1 : len(text)-1]
	}
	sent := &sentCondition{questionPath: path, namesPath: path}
	parts := comparisonText().FindStringSubmatch(text)
	if parts == nil {
		not := negation().FindString(text)
		sent.question = questionName(text[len(not):])
		sent.negated = not != ""
		sent.isBareID = true
		return sent
	}
	sent.question = questionName(parts[1])
	sent.negated = operatorNames.meaning(parts[2]) == "isNot"
	names := []string{parts[3]}
	if strings.HasPrefix(parts[3], "[") && strings.HasSuffix(parts[3], "]") {
		names = strings.Split(strings.Trim(parts[3], "[]"), ",")
	}
	for _, name := range names {
		sent.names = append(sent.names, strings.Trim(name, ` '"`))
	}
	return sent
}

func questionName(text string) string {
	return strings.TrimPrefix(strings.Trim(text, "${} "), "answers.")
}
