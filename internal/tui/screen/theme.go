package screen

import (
	"cmp"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/charmbracelet/x/ansi"
)

// Style is attributes and at most one colour.
type Style uint16

// The attributes.
const (
	Bold Style = 1 << iota
	Dim
	Italic
	Underline
	Reverse

	Plain         Style = 0
	attributeMask       = Bold | Dim | Italic | Underline | Reverse
)

// colourShift is where a Style keeps its colour, as the terminal's number for it.
const colourShift = 8

// The colours are the terminal's own, so they suit a light or a dark theme.
const (
	Red Style = (iota + 1) << colourShift
	Green
	Yellow
	Blue
	Magenta
	Cyan

	Accent     = Cyan
	colourMask = Style(7 << colourShift)
)

// attributeCodes holds the terminal's code for each attribute, in the order of their bits.
var attributeCodes = [...]ansi.Attr{ansi.AttrBold, ansi.AttrFaint, ansi.AttrItalic, ansi.AttrUnderline, ansi.AttrReverse}

// With adds another style; a colour that s already has stays.
func (s Style) With(other Style) Style {
	if s&colourMask != 0 {
		other &^= colourMask
	}
	return s | other
}

// Glyphs are the marks that carry state, so that colour never has to.
type Glyphs struct {
	Focus, RadioOn, RadioOff, BoxOn, BoxOff, Star   string
	Answered, Default, Skipped, Open                string
	Up, Down, Left, Right, Held                     string
	Bar, Rule, Cross, Bullet, Dot, Ellipsis, Folded string
}

var (
	unicodeGlyphs = Glyphs{
		Focus: "❯", RadioOn: "●", RadioOff: "○", BoxOn: "[✓]", BoxOff: "[ ]", Star: "★",
		Answered: "✓", Default: "◐", Skipped: "–", Open: "○",
		Up: "↑", Down: "↓", Left: "‹", Right: "›", Held: "↕",
		Bar: "│", Rule: "─", Cross: "┼", Bullet: "•", Dot: "·", Ellipsis: "…", Folded: "↳",
	}
	asciiGlyphs = Glyphs{
		Focus: ">", RadioOn: "(*)", RadioOff: "( )", BoxOn: "[x]", BoxOff: "[ ]", Star: "*",
		Answered: "+", Default: "=", Skipped: "-", Open: "o",
		Up: "^", Down: "v", Left: "<", Right: ">", Held: "#",
		Bar: "|", Rule: "-", Cross: "+", Bullet: "-", Dot: "-", Ellipsis: "...", Folded: "\\",
	}
)

// Theme is what a terminal can show. The zero value has colour and Unicode.
type Theme struct {
	NoColour bool
	ASCII    bool

	TrueColour    bool // Without TrueColour, a picture's half blocks keep to 256 colours.
	NoPictures    bool // NoPictures is the person's wish to see none.
	SharpPictures bool // SharpPictures is set by a painter that draws pictures itself.
}

// PicturesVariable names the environment variable that says how pictures are drawn.
const PicturesVariable = "PARLEY_PICTURES"

// PicturesSetting is the value of PicturesVariable, in lower case.
func PicturesSetting(getenv func(string) string) string {
	return strings.ToLower(strings.TrimSpace(getenv(PicturesVariable)))
}

// ThemeFromEnv reads NO_COLOR, the locale and what bears on pictures. It asks the terminal nothing.
func ThemeFromEnv(getenv func(string) string) Theme {
	charset := Charset(getenv)
	return Theme{
		NoColour: getenv("NO_COLOR") != "",
		ASCII:    charset != "utf-8" && charset != "utf8" && runtime.GOOS != "windows",

		TrueColour: hasTrueColour(getenv),
		NoPictures: PicturesSetting(getenv) == "off",
	}
}

// hasTrueColour also goes by the terminal's name, because ssh passes on TERM but not COLORTERM.
func hasTrueColour(getenv func(string) string) bool {
	name := getenv("TERM")
	if getenv("TMUX") != "" {
		return true // tmux finds the nearest colour if its terminal needs that.
	}
	if strings.HasPrefix(name, "screen") {
		return false // GNU screen inherits COLORTERM, and garbles such colours.
	}
	switch name {
	case "xterm-kitty", "xterm-ghostty", "wezterm", "alacritty", "foot":
		return true
	}
	colours := getenv("COLORTERM")
	return colours == "truecolor" || colours == "24bit" || strings.HasSuffix(name, "-direct")
}

// Charset is the locale's encoding in lower case, such as "utf-8", or the whole
// locale if it names none.
func Charset(getenv func(string) string) string {
	locale, _, _ := strings.Cut(cmp.Or(getenv("LC_ALL"), getenv("LC_CTYPE"), getenv("LANG")), "@")
	return strings.ToLower(locale[strings.IndexByte(locale, '.')+1:])
}

// Glyphs are the theme's marks.
func (t Theme) Glyphs() *Glyphs {
	if t.ASCII {
		return &asciiGlyphs
	}
	return &unicodeGlyphs
}

// Render returns the line with its styles as escape sequences. It leaves the
// terminal in the plain style.
func (t Theme) Render(line Line) string { return string(t.Append(nil, line)) }

// Append is Render that adds to a buffer.
func (t Theme) Append(out []byte, line Line) []byte {
	current := Plain
	for _, span := range line {
		if span.picture != nil {
			current = Plain
			out = append(out, Plain.sequence()...)
			out = append(out, t.renderPicture(span)...)
			out = append(out, Plain.sequence()...)
			continue
		}
		if t.NoColour {
			span.Style &^= colourMask
		}
		if span.Style != current && span.Text != "" {
			current = span.Style
			out = append(out, current.sequence()...)
		}
		out = append(out, span.Text...)
	}
	if current != Plain {
		out = append(out, Plain.sequence()...)
	}
	return out
}

// sequences remembers the escape sequence of each style that has been used.
// Building one allocates, and every frame needs many.
var sequences [(colourMask | attributeMask) + 1]atomic.Pointer[string]

// sequence returns the escape sequence that changes any other style to s.
func (s Style) sequence() string {
	remembered := &sequences[s&(colourMask|attributeMask)]
	if sequence := remembered.Load(); sequence != nil {
		return *sequence
	}
	codes := []ansi.Attr{ansi.AttrReset}
	for bit, code := range attributeCodes {
		if s&(1<<bit) != 0 {
			codes = append(codes, code)
		}
	}
	if colour := s & colourMask; colour != 0 {
		codes = append(codes, ansi.AttrBlackForegroundColor+ansi.Attr(colour>>colourShift))
	}
	sequence := ansi.SGR(codes...)
	remembered.Store(&sequence)
	return sequence
}

// Point is a cell, counted from 0 at the top left.
type Point struct{ X, Y int }

// Frame is one screenful, no larger than the size it was asked for.
type Frame struct {
	Lines []Line
	Caret *Point // Caret is where typing goes. With nil the cursor is hidden.
	Alert string // Alert is a notification to raise once.
}

// Clipped cuts the frame to a size.
func (f Frame) Clipped(width, height int) Frame {
	f.Lines = f.Lines[:min(len(f.Lines), max(height, 0))]
	for i, line := range f.Lines {
		f.Lines[i] = line.Clip(max(width, 0), "")
	}
	if f.Caret != nil && (f.Caret.X >= width || f.Caret.Y >= len(f.Lines)) {
		f.Caret = nil
	}
	return f
}
