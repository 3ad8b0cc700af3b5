// Package graphics draws a frame's pictures sharply, in a terminal that speaks kitty's protocol,
// sixel or iTerm2's. It does no I/O: it takes the terminal's replies, and gives bytes to write.
package graphics

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"github.com/parley/parley/internal/tui/screen"
)

// protocol is a way to draw a picture, by its name in PARLEY_PICTURES.
type protocol string

const (
	unknown protocol = ""
	blocks  protocol = "blocks"
	kitty   protocol = "kitty"
	sixels  protocol = "sixel"
	iterm   protocol = "iterm"
)

const (
	// replyWait is how long after a query its replies are still expected.
	replyWait = 3 * time.Second
	// sixelAttribute is how a terminal's device attributes say that it draws sixels.
	sixelAttribute  = 4
	requestCellSize = "\x1b[16t"
	// xtermMoreColours lifts the limit of 16 colours that xterm has as a VT340.
	xtermMoreColours = "\x1b[?1;3;1024S"
)

// Support is what is known of a terminal's ways to draw pictures. The zero value draws half blocks.
type Support struct {
	protocol protocol
	remote   bool
	mistake  string // This says what is wrong with the person's setting.

	mayAsk    bool
	concluded bool      // With concluded, the first query has been answered.
	stale     bool      // With stale, the next frame that holds a picture asks about the terminal.
	askedAt   time.Time // This is zero unless replies are outstanding.
	name      string    // This is what the terminal calls itself, in lower case.
	cell      image.Point
}

// FromEnv goes by the environment where that is sure, and otherwise leaves it to a later query.
// With remote the terminal is at the other end of ssh.
func FromEnv(getenv func(string) string, remote bool) Support {
	s := Support{remote: remote}
	switch setting := screen.PicturesSetting(getenv); protocol(setting) {
	case kitty, sixels, iterm, blocks:
		s.protocol = protocol(setting)
	case "off":
		s.protocol = blocks
	case unknown, "auto":
	default:
		s.mistake = fmt.Sprintf("%s is %q, and is ignored. Use auto, kitty, sixel, iterm, blocks or off.", screen.PicturesVariable, setting)
	}
	// Every terminal sets TERM afresh, while its other variables are inherited by a terminal started from it.
	name := getenv("TERM")
	switch {
	case inMultiplexer(getenv), s.protocol == unknown && (name == "" || name == "dumb" || name == "linux"):
		s.protocol = blocks
	case s.protocol == unknown && !remote: // Over ssh, a zellij at the other end would go unnoticed.
		s.protocol = protocolOfName(strings.TrimPrefix(name, "xterm-"))
	}
	s.mayAsk = s.protocol == unknown || s.protocol == sixels
	s.Resized()
	return s
}

func inMultiplexer(getenv func(string) string) bool {
	return getenv("TMUX")+getenv("ZELLIJ")+getenv("STY") != "" || protocolOfName(getenv("TERM")) == blocks
}

// protocolOfName knows the terminals that draw something better than sixels, and the multiplexers.
func protocolOfName(name string) protocol {
	is := func(program string) bool { return strings.HasPrefix(name, program) }
	switch {
	case is("kitty"), is("ghostty"):
		return kitty
	case is("iterm2"), is("wezterm"):
		return iterm
	case is("tmux"), is("screen"), is("zellij"):
		return blocks
	}
	return unknown
}

// Sharp reports whether the terminal is known to draw more than half blocks.
func (s *Support) Sharp() bool { return s.protocol != unknown && s.protocol != blocks }

// Resized has the size of a cell asked for again, since the font may have changed.
func (s *Support) Resized() {
	if s.mayAsk {
		s.stale = true
	}
}

// query returns what is to be asked now, if anything. It ends in the request for device
// attributes, which every terminal answers, so that reply shows that no other is still to come.
func (s *Support) query() string {
	if !s.stale || s.Awaited() > 0 {
		return ""
	}
	s.stale = false
	s.askedAt = time.Now()
	query := ansi.RequestNameVersion + requestCellSize
	if s.protocol == sixels && s.isXterm() {
		query += xtermMoreColours
	}
	return query + ansi.RequestPrimaryDeviceAttributes
}

// Awaited is how much longer a reply to a query may come. It is zero once the last one has.
func (s *Support) Awaited() time.Duration {
	if s.askedAt.IsZero() {
		return 0
	}
	return max(0, replyWait-time.Since(s.askedAt))
}

// Hear takes in something that the terminal sent, which may be a reply.
func (s *Support) Hear(event uv.Event) {
	if s.askedAt.IsZero() {
		return
	}
	switch reply := event.(type) {
	case uv.TerminalVersionEvent:
		s.name = strings.ToLower(reply.Name)
	case uv.CellSizeEvent:
		s.cell = image.Pt(reply.Width, reply.Height)
	case uv.PrimaryDeviceAttributesEvent:
		s.askedAt = time.Time{}
		// The first number is the terminal's class, and the others are what it can do.
		s.conclude(len(reply) > 0 && slices.Contains(reply[1:], sixelAttribute))
	}
}

// conclude settles the protocol once all replies are in.
func (s *Support) conclude(hasSixels bool) {
	if s.protocol == unknown {
		s.protocol = protocolOfName(s.name)
	}
	if s.protocol == unknown && hasSixels {
		s.protocol = sixels
	}
	if s.protocol == unknown {
		s.protocol = blocks
	}
	s.mayAsk = s.protocol != blocks
	if s.protocol == sixels && s.isXterm() && !s.concluded {
		s.stale = true // A second query gives it more colours.
	}
	s.concluded = true
}

func (s *Support) isXterm() bool { return strings.HasPrefix(s.name, "xterm(") }

// target says how to encode pictures, or that they cannot be drawn sharply yet.
// The system's size of a cell, which may be zero, serves if the terminal has named none.
func (s *Support) target(systemCell image.Point) (to target, ready bool) {
	to = target{protocol: s.protocol, cell: s.cell, maxSide: maxSide, maxBytes: maxBytes}
	if s.remote {
		to.maxBytes = maxRemoteBytes
	}
	if s.isXterm() {
		to.maxSide = xtermMaxSide
	}
	if !isCell(to.cell) {
		to.cell = systemCell
	}
	if !isCell(to.cell) && s.protocol != sixels {
		to.cell = image.Pt(10, 20) // These terminals scale a picture to its cells, so a guess will do.
	}
	settled := s.protocol != sixels || s.concluded
	return to, s.Sharp() && settled && isCell(to.cell)
}

func isCell(size image.Point) bool { return size.In(image.Rect(2, 6, 256, 512)) }
