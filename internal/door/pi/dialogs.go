package pi

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/surface/dialog"
)

// maxBadReplies stops a client that can never give a row from being asked for ever.
const maxBadReplies = 10

func (b *bridge) dialogs(ctx context.Context, multiselect bool) (answer.Result, error) {
	asker := func(p dialog.Prompt) (dialog.Reply, error) { return b.dialog(ctx, p) }
	return dialog.Run(b.form, asker, dialog.Options{Via: answer.ViaDialog, Multiselect: multiselect})
}

// dialog shows one prompt. Hosts reply with a row's text and check nothing, so
// an option's number is part of its text and the reply is checked here.
func (b *bridge) dialog(ctx context.Context, p dialog.Prompt) (dialog.Reply, error) {
	shown := event{Type: "dialog", Method: string(p.Kind), Hint: p.Placeholder}
	keyOf := map[string]string{}
	for _, row := range p.Rows {
		if _, err := strconv.Atoi(row.Key); err == nil {
			row.Label = row.Key + ". " + row.Label
		}
		shown.Options = append(shown.Options, row.Label)
		keyOf[row.Label] = row.Key
	}
	for range maxBadReplies {
		shown.Text = strings.TrimPrefix(p.Problem+"\n\n"+p.Text, "\n\n")
		b.send(shown)
		m, err := b.next(ctx)
		for err == nil && m.Op != "reply" {
			m, err = b.next(ctx)
		}
		switch {
		case err != nil:
			return dialog.Reply{}, err
		case m.Values == nil:
			return dialog.Reply{}, dialog.ErrCancelled
		case p.Kind == dialog.Input:
			return dialog.Reply{Text: strings.Join(m.Values, "\n")}, nil
		}
		var reply dialog.Reply
		for _, value := range m.Values {
			if key, known := keyOf[value]; known {
				reply.Keys = append(reply.Keys, key)
			}
		}
		if len(reply.Keys) == len(m.Values) && (p.Kind == dialog.Multiselect || len(reply.Keys) == 1) {
			return reply, nil
		}
		p.Problem = "That reply is not one of the rows."
	}
	return dialog.Reply{}, errors.New("the host's replies match no row")
}
