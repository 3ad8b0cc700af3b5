package pi

import (
	"context"
	"os"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/wizard"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
	"github.com/parley/parley/internal/tui/terminal"
)

const (
	// caretMarker tells pi where to put the terminal's cursor.
	caretMarker = "\x1b_pi:c\a"
	// hostRows is what pi draws around a component: its status and its footer.
	hostRows      = 4
	minInlineRows = 11
)

// panel is the wizard inside pi's screen, under a rule: beside the chat, grown
// to the whole screen, or folded into the rule.
type panel struct {
	wizard        *wizard.Live
	theme         screen.Theme
	title         string
	width, rows   int
	grown, folded bool
}

func (b *bridge) wizard(ctx context.Context, m message) (answer.Result, error) {
	p := &panel{theme: screen.ThemeFromEnv(os.Getenv), title: b.form.Request.Name()}
	p.wizard = wizard.NewLive(b.form.Sheet, b.form, wizard.Options{
		Theme:     p.theme,
		Inline:    true,
		Later:     b.later,
		HostScope: config.InPi,
		Desk:      place.DeskFor(b.form),
	})
	b.drawing = true
	p.wizard.Guard(osutil.Now())
	if b.composing {
		p.wizard.DoubtFirstEnter()
	}
	for {
		switch m.Op {
		case "size":
			p.width, p.rows = m.Width, m.Rows
		case "":
			p.wizard.Wake()
		}
		for _, key := range b.keysIn(m) {
			if p.wizard.Done() {
				b.runOn = append(b.runOn, key)
			} else {
				p.update(key)
			}
		}
		if text, wanted := p.wizard.CopyRequest(); wanted {
			b.send(event{Type: "write", Text: terminal.Copy(text)})
		}
		if p.wizard.Done() {
			b.closed = b.form
			return p.wizard.Result(), nil
		}
		// A frame would be stale at once while more keys are waiting.
		if len(b.messages) == 0 {
			b.send(event{Type: "frame", Lines: p.lines()})
		}
		var err error
		m, err = b.next(ctx)
		if err != nil {
			return answer.Result{}, err
		}
	}
}

// keysIn takes a lone ESC for the Esc key, because pi hands over whole keys.
func (b *bridge) keysIn(m message) []keys.Event {
	return append(b.decoder.Feed([]byte(m.Data)), b.decoder.Flush()...)
}

// keepRunOn keeps the text of the keys that came after the wizard had closed, and tells the person.
func (b *bridge) keepRunOn() {
	text := wizard.TextOf(b.runOn)
	if b.closed == nil || text == "" {
		return
	}
	notice := `"` + text + `" was typed as the form closed, so it was not entered.`
	if len(text) >= sheet.MinLooseBytes && b.Broker.Keeps() && b.closed.Store() != nil {
		fate := "It is kept: `parley show " + b.closed.Request.ID + "` prints it."
		if err := b.closed.KeepAfterwards(text); err != nil {
			fate = "It could not be kept: " + err.Error()
		}
		notice += " " + fate
	}
	b.send(event{Type: "notice", Text: safe.Text(notice)})
}

func (p *panel) update(key keys.Event) {
	switch command := config.Lookup(key.Name, config.InPi, config.Anywhere, config.OnPage); {
	case command == config.Grow:
		p.grown = !p.grown
		p.folded = false
		p.wizard.SetInline(!p.grown)
	case command == config.Fold, p.folded && command == config.Cancel:
		p.folded = !p.folded
	case !p.folded || command == config.CancelNow:
		key.Y-- // The wizard starts below the rule.
		p.wizard.Update(key)
	}
}

func (p *panel) lines() []string {
	lines := []string{p.theme.Render(p.rule())}
	if p.folded {
		return lines
	}
	height := p.rows - hostRows
	if !p.grown {
		height = min(height, max(p.rows*3/5, minInlineRows))
	}
	frame := p.wizard.View(p.width, height-1)
	for y, line := range frame.Lines {
		if frame.Caret == nil || frame.Caret.Y != y {
			lines = append(lines, p.theme.Render(line))
			continue
		}
		before, at, after := line.Split(frame.Caret.X)
		lines = append(lines, p.theme.Render(before)+caretMarker+p.theme.Render(screen.Join(at.Styled(screen.Reverse), after)))
	}
	return lines
}

func (p *panel) rule() screen.Line {
	glyphs := p.theme.Glyphs()
	growKey := config.Key(config.InPi, config.Grow)
	foldKey := config.Key(config.InPi, config.Fold)
	hints := []screen.Hint{{Key: growKey, Does: "grow"}, {Key: foldKey, Does: "fold"}}
	var title screen.Line
	if p.folded {
		hints = []screen.Hint{{Key: foldKey, Does: "unfold"}}
		title = screen.Text(" Waiting: "+p.title+" ", screen.Bold)
	} else if p.grown {
		hints[0].Does = "shrink"
	}
	right := screen.Join(screen.Spaces(1), screen.Hints(hints, p.width-2), screen.Spaces(1))
	title = title.Clip(max(p.width-right.Width(), 0), glyphs.Ellipsis)
	dashes := strings.Repeat(glyphs.Rule, max(p.width-title.Width()-right.Width(), 0))
	return screen.Join(title, screen.Text(dashes, screen.Accent), right).Clip(p.width, "")
}
