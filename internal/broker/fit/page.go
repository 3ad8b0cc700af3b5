package fit

import "strings"

// Page is as much of the start of a text as the limit holds, but never nothing. It
// ends with a line's end if that leaves it at least half full.
func (l Limit) Page(text string) string {
	const longestCharacter = 4
	free := l.room()
	page := firstBytes(text, max(free.bytes, longestCharacter))
	if lines := strings.SplitAfterN(page, "\n", free.lines+1); len(lines) > free.lines {
		return strings.Join(lines[:free.lines], "")
	}
	if end := strings.LastIndexByte(page, '\n') + 1; page != text && end > len(page)/2 {
		return page[:end]
	}
	return page
}
