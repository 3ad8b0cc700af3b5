package decisions

import (
	"slices"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/text/safe"
)

// This file compares attachments. Each form has its own copies, so their paths say nothing.

// sameAttachment goes by the content, or by the name and the size once a copy is gone.
func sameAttachment(a, b answer.Attachment) bool {
	if a.Path == "" || b.Path == "" {
		return a.Name == b.Name && a.Bytes == b.Bytes
	}
	return files.IDOf(a) == files.IDOf(b)
}

// without leaves some attachments out of a list. It is nil if none is left.
func without(all, unwanted []answer.Attachment) []answer.Attachment {
	var left []answer.Attachment
	for _, attached := range all {
		if !slices.ContainsFunc(unwanted, func(other answer.Attachment) bool { return sameAttachment(attached, other) }) {
			left = append(left, attached)
		}
	}
	return left
}

// isOnlyAttachments reports whether a text question was answered without a word.
func isOnlyAttachments(a answer.Answer) bool {
	return a.Type == form.Text && a.Status == answer.Answered && a.Text == ""
}

// attachmentChanges has a line for each attachment that the person added or removed. One that had expired was not theirs to remove.
func attachmentChanges(before, now answer.Answer) string {
	lines := ""
	for _, removed := range without(before.Attachments, now.Attachments) {
		if removed.Path != "" {
			lines += item("Attachment removed: " + safe.Brief(removed.Name, leastOfAName))
		}
	}
	for _, added := range without(now.Attachments, before.Attachments) {
		lines += item("Attachment added: " + safe.Brief(added.Name, leastOfAName))
	}
	return lines
}

func withoutAttachments(a answer.Answer) answer.Answer {
	a.Attachments = nil
	return a
}
