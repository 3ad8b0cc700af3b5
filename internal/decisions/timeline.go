package decisions

import (
	"bytes"
	"sort"
	"strconv"
	"time"
)

// timeline is the order in which a project's forms were recorded. A form's own time cannot
// give that: a clock can be set back, and a record that was made after a crash has only whole seconds.
type timeline struct {
	index []byte
	// times has each form's time, moved just past that of the form before it where it is not later.
	times  map[string]time.Time
	starts []formStart
}

// formStart is where a form's lines begin in the search index.
type formStart struct {
	when   time.Time
	offset int
}

func timelineOf(searchIndex []byte) timeline {
	t := timeline{index: searchIndex, times: map[string]time.Time{}}
	var formHead []byte // This is the time and the id with which each line of the form begins.
	var last int64
	next := 0
	for line := range bytes.Lines(searchIndex) {
		offset := next
		next += len(line)
		if formHead != nil && bytes.HasPrefix(line, formHead) {
			continue
		}
		digits, id, _, whole := splitHead(line)
		if !whole {
			continue
		}
		formHead = line[:len(digits)+1+len(id)]
		nanoseconds, _ := strconv.ParseInt(string(digits), 10, 64)
		last = max(nanoseconds, last+1)
		when := time.Unix(0, last).UTC()
		t.times[string(id)] = when
		t.starts = append(t.starts, formStart{when, offset})
	}
	return t
}

// from is the part of the search index that was recorded at a time or later.
func (t timeline) from(when time.Time) []byte {
	first := sort.Search(len(t.starts), func(i int) bool { return !t.starts[i].when.Before(when) })
	if first == len(t.starts) {
		return nil
	}
	return t.index[t.starts[first].offset:]
}
