package inbox

import (
	"fmt"

	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/surface/history"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/screen"
)

// forgetting asks before something is deleted. The key that says yes is in no sentence.
type forgetting struct {
	cursor
	choices []history.Deletion // The whole form comes first.
}

func (m *model) forgettingEvent(event keys.Event) {
	asked := m.finished.forgetting
	switch command := config.Lookup(event.Name, config.Forgetting); {
	case command == config.Up && len(asked.choices) > 1:
		asked.moveTo(asked.focus-1, len(asked.choices))
	case command == config.Down && len(asked.choices) > 1:
		asked.moveTo(asked.focus+1, len(asked.choices))
	case command == config.Forget:
		m.finished.forgetting = nil
		m.forget(asked.choices[asked.focus])
	default:
		m.finished.forgetting = nil
		m.notice = "Nothing was forgotten."
	}
}

func (m *model) forget(chosen history.Deletion) {
	m.notice = "Forgetting" + m.theme.Glyphs().Ellipsis
	m.chores.start(func() func() {
		outcome, _ := chosen.Run(m.store)
		m.index.Refresh()
		return func() { m.Notify(outcome) }
	})
}

func (m *model) forgettingView(width, height int) screen.Frame {
	asked := m.finished.forgetting
	chosen := asked.choices[asked.focus]
	hints := []screen.Hint{hint(config.Forgetting, config.Forget, "yes, forget it")}
	if len(asked.choices) > 1 {
		hints = append(hints, m.arrows("choose what"))
	}
	hints = append(hints, hint(config.Forgetting, config.Close, "keep it"))
	footer := m.footer(chosen.Question()+" "+chosen.Warning(), hints, width-1, height)
	room := max(height-len(footer), 1)
	item := func(i int) []screen.Line {
		choice := asked.choices[i]
		if choice.QuestionID == "" {
			return m.listItem("The whole form: "+choice.Form.Name(), m.finishedFacts(choice.Form), i == asked.focus, width-1)
		}
		return m.listItem(fmt.Sprintf("Only answer %d", choice.Number), screen.Text(choice.Prompt, screen.Dim), i == asked.focus, width-1)
	}
	body := asked.reveal(screen.List{Count: len(asked.choices), Item: item}, room)
	return frameOf(nil, body, room, footer).Clipped(width, height)
}
