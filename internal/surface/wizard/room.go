package wizard

// This file estimates how many rows a question's pictures can have, beside its text and its answer.
// The estimates ignore what comes and goes, such as a notice, so that a picture keeps its size.

// bodyRows is what the header and the footer leave, with a row to spare for a notice.
func (w *Wizard) bodyRows() int {
	header, _ := w.header()
	rows := w.height - len(header) - len(w.attachmentRemarks()) - 2
	if w.roomy() {
		rows -= 2 // These are the blank rows below the text and below the answer.
	}
	return rows
}

// listRows is the height of the options, if no label or description wraps.
func (w *Wizard) listRows() int {
	choices := w.page().Choices
	rows := choices.Len()
	for _, option := range choices.Options[:min(len(choices.Options), sampledOptions)] {
		if option.Description != "" {
			rows++
		}
	}
	return rows
}

// textRoom is the rows that a question's text and files can have without scrolling.
func (w *Wizard) textRoom(width int) int {
	body := w.bodyRows()
	switch choices := w.page().Choices; {
	case choices == nil:
		return body - textAnswerRows
	case choices.HasFiles:
		return body * weights[textPane] / (weights[textPane] + weights[listPane])
	}
	return body - min(w.listRows()+w.detailsEstimate(width), body/2)
}

// detailsRoom is the same for the focused option.
func (w *Wizard) detailsRoom() int {
	text, _ := w.questionText(w.innerWidth())
	body := w.bodyRows() - len(w.status(w.height))
	room := body - min(len(text), body*weights[textPane]/(weights[textPane]+weights[listPane]))
	if w.width >= wideWidth {
		return room
	}
	if w.roomy() {
		room--
	}
	return max(room-w.listRows(), room*weights[detailsPane]/(weights[detailsPane]+weights[listPane]))
}
