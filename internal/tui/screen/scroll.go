package screen

// List is content made of items, each at least one row. Only the items near
// the screen are ever asked for.
type List struct {
	Count int
	Item  func(index int) []Line
}

// Block is a list of one item, or of none if there are no rows.
func Block(rows []Line) List {
	return List{Count: min(len(rows), 1), Item: func(int) []Line { return rows }}
}

// Height is the list's height, counted no further than limit.
func (l List) Height(limit int) int {
	height := 0
	for i := 0; i < l.Count && height < limit; i++ {
		height += len(l.Item(i))
	}
	return min(height, limit)
}

// Position names a row of a list by its item and its row within that item.
type Position struct{ Item, Row int }

// Move returns the position that is some rows further down, or up if rows is
// negative. It stops at the ends of the list.
func (l List) Move(p Position, rows int) Position {
	if l.Count == 0 {
		return Position{}
	}
	p.Item = min(p.Item, l.Count-1)
	height := len(l.Item(p.Item)) // This is the height of the item that p is in.
	p.Row = min(p.Row, height-1) + rows
	for p.Row < 0 && p.Item > 0 {
		p.Item--
		height = len(l.Item(p.Item))
		p.Row += height
	}
	for p.Row >= height && p.Item < l.Count-1 {
		p.Row -= height
		p.Item++
		height = len(l.Item(p.Item))
	}
	p.Row = max(0, min(p.Row, height-1))
	return p
}

// End is the last row of an item.
func (l List) End(item int) Position { return Position{item, len(l.Item(item)) - 1} }

// Before reports whether p is above other.
func (p Position) Before(other Position) bool {
	return p.Item < other.Item || p.Item == other.Item && p.Row < other.Row
}

// Reveal returns the top of a window that has moved as little as it must to show
// an item. An item that is taller than the window is shown from its start.
func (l List) Reveal(top Position, item, height int) Position {
	if highest := l.Move(l.End(item), 1-height); top.Before(highest) {
		top = highest
	}
	if start := (Position{item, 0}); start.Before(top) {
		top = start
	}
	return top
}

// Window is the part of a list that is on screen.
type Window struct {
	Top          Position
	Rows         []Line
	At           []Position // At holds the position of each row.
	Above, Below bool       // These say whether the list goes on in that direction.
}

// Window shows the list from top, or from higher up if that fills the height.
func (l List) Window(top Position, height int) Window {
	if l.Count == 0 || height <= 0 {
		return Window{Top: top}
	}
	w := l.windowFrom(l.Move(top, 0), height)
	if missing := height - len(w.Rows); missing > 0 && w.Above {
		return l.windowFrom(l.Move(w.Top, -missing), height)
	}
	return w
}

func (l List) windowFrom(top Position, height int) Window {
	w := Window{Top: top, Above: top != Position{}, Rows: make([]Line, 0, height), At: make([]Position, 0, height)}
	for p := top; p.Item < l.Count; p = (Position{p.Item + 1, 0}) {
		rows := l.Item(p.Item)
		for ; p.Row < len(rows); p.Row++ {
			if len(w.Rows) == height {
				w.Below = true
				return w
			}
			w.Rows = append(w.Rows, rows[p.Row])
			w.At = append(w.At, p)
		}
	}
	return w
}
