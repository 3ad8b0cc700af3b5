package pi

import (
	"context"
	"os"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/live"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/surface/wizard"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
)

const (
	growKey = "ctrl+o"
	foldKey = "ctrl+t"
	// caretMarker tells pi where to put the terminal's cursor.
	caretMarker = "\x1b_pi:c\a"
	// hostRows is what pi draws around a component: its status and its footer.
	hostRows      = 4
	minInlineRows = 11
)

// panel is the wizard inside pi's screen, under a rule: beside the chat, grown
// to the whole screen, or folded into the rule.
type panel struct {
	wizard        *live.Wizard
	theme         screen.Theme
	title         string
	width, rows   int
	grown, folded bool
}

func (b *bridge) wizard(ctx context.Context, m message) (answer.Result, error) {
	p := &panel{theme: screen.ThemeFromEnv(os.Getenv), title: b.form.Request.Title}
	p.wizard = b.form.Wizard(wizard.Options{Theme: p.theme, Inline: true, HostKeys: []screen.Hint{
		{Key: growKey, Does: "grow the form to the full screen, and back"},
		{Key: foldKey, Does: "fold the form to read the chat, and back"},
	}})
	p.wizard.Guard(osutil.Now())
	var decoder keys.Decoder
	for {
		switch m.Op {
		case "size":
			p.width, p.rows = m.Width, m.Rows
		case "":
			p.wizard.Wake()
		}
		// pi hands over whole keys, so a lone ESC is the Esc key.
		for _, key := range append(decoder.Feed([]byte(m.Data)), decoder.Flush()...) {
			p.update(key)
		}
		if p.wizard.Done() {
			return p.wizard.Result(), nil
		}
		if len(b.messages) == 0 {
			b.send(event{Type: "frame", Lines: p.lines()})
		}
		var err error
		if m, err = b.next(ctx); err != nil {
			return answer.Result{}, err
		}
	}
}

func (p *panel) update(key keys.Event) {
	switch {
	case key.Name == growKey:
		p.grown, p.folded = !p.grown, false
		p.wizard.SetInline(!p.grown)
	case key.Name == foldKey, p.folded && key.Name == "esc":
		p.folded = !p.folded
	case !p.folded || key.Name == "ctrl+c":
		key.Y--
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
	hints := []screen.Hint{{Key: growKey, Does: "grow"}, {Key: foldKey, Does: "fold"}}
	var title screen.Line
	if p.folded {
		hints, title = []screen.Hint{{Key: foldKey, Does: "unfold"}}, screen.Text(" Waiting: "+p.title+" ", screen.Bold)
	} else if p.grown {
		hints[0].Does = "shrink"
	}
	right := screen.Join(screen.Spaces(1), screen.Hints(hints, p.width-2), screen.Spaces(1))
	title = title.Clip(max(p.width-right.Width(), 0), glyphs.Ellipsis)
	dashes := strings.Repeat(glyphs.Rule, max(p.width-title.Width()-right.Width(), 0))
	return screen.Join(title, screen.Text(dashes, screen.Accent), right).Clip(p.width, "")
}
