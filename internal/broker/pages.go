package broker

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
)

// A host may not let its model read the file that holds a cut result. The model then gets that file in pages.

// bookmark is a place in a kept text. As a ticket it reads ID/NAME/OFFSET.
type bookmark struct {
	id, name string
	offset   int
}

func (m bookmark) String() string { return fmt.Sprintf("%s/%s/%d", m.id, m.name, m.offset) }

// IsBookmark tells a ticket for a page of a text from one for a form.
func IsBookmark(ticket string) bool {
	id, _, isLonger := strings.Cut(ticket, "/")
	return isLonger && store.ValidID(id)
}

var errBadBookmark = errors.New("it names no place in a result; copy it exactly as it was given")

func readBookmark(ticket string) (bookmark, error) {
	parts := strings.Split(ticket, "/")
	offset, err := strconv.Atoi(parts[len(parts)-1])
	if len(parts) != 3 || err != nil || offset < 0 {
		return bookmark{}, errBadBookmark
	}
	return bookmark{parts[0], parts[1], offset}, nil
}

// Page is the part of a long result that starts at a bookmark, and says how to get the next.
func (b *Broker) Page(ticket string, policy Policy) (string, error) {
	mark, err := readBookmark(ticket)
	if err != nil {
		return "", err
	}
	st, err := b.storeForOthers()
	if err != nil {
		return "", err
	}
	whole, err := st.KeptText(mark.id, mark.name)
	if err != nil {
		return "", err
	}
	// A whole result has no control characters, but a single text is kept as it was written.
	whole = safe.Text(whole)
	if mark.offset >= len(whole) || !utf8.RuneStart(whole[mark.offset]) {
		return "", errBadBookmark
	}
	page := policy.Limit.Less(doorsOwnWords).Page(whole[mark.offset:])
	heading := fmt.Sprintf("Bytes %d to %d of the %d of the whole result:\n", mark.offset+1, mark.offset+len(page), len(whole))
	if mark.offset > 0 && whole[mark.offset-1] != '\n' {
		// At the start of a line, a written text could pass for an answer.
		heading += "[The line goes on:] "
	}
	mark.offset += len(page)
	closing := "[This is the end.]"
	if mark.offset < len(whole) {
		closing = "[To read on, " + policy.HowToRead(mark.String()) + "]"
	}
	return heading + strings.TrimSuffix(page, "\n") + "\n" + closing + "\n", nil
}
