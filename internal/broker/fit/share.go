package fit

// This file divides room among passages.

// holdsAll reports whether every passage has room for at least its heading and its mark.
func holdsAll(free room, passages []passage) bool {
	return !roomAfter(free, passages, room{}).isOverrun()
}

// roomAfter stops counting once the room is overrun.
func roomAfter(free room, passages []passage, share room) room {
	for _, p := range passages {
		if free.isOverrun() {
			break
		}
		text, _ := p.within(share)
		free = free.after(text)
	}
	return free
}

// leastShare is what each passage can count on when there are too many for all to be shown.
var leastShare = room{bytes: 200, lines: 3}

// thoseThatFit picks passages in order, for as long as there is room.
func thoseThatFit(free room, passages []passage) (kept, omitted []passage) {
	for _, p := range passages {
		text, _ := p.within(leastShare)
		if free.holds(text) {
			kept = append(kept, p)
			free = free.after(text)
		} else {
			omitted = append(omitted, p)
		}
	}
	return kept, omitted
}

// evenShare is the most that each passage may take. One that needs less leaves the rest to the others.
func evenShare(free room, passages []passage) room {
	lines := largest(free.lines, func(lines int) bool {
		return roomAfter(room{unlimited, free.lines}, passages, room{max(0, free.bytes), lines}).lines >= 0
	})
	bytes := largest(free.bytes, func(bytes int) bool {
		return !roomAfter(free, passages, room{bytes, lines}).isOverrun()
	})
	return room{bytes, lines}
}

// largest searches for the largest number up to most that fits. It returns 0 if it finds none.
func largest(most int, fits func(int) bool) int {
	if most > 0 && fits(most) {
		return most
	}
	found := 0
	for found < most {
		middle := (found + most + 1) / 2
		if fits(middle) {
			found = middle
		} else {
			most = middle - 1
		}
	}
	return found
}
