package hook

import (
	"context"
	"encoding/json"
	"io"
	"sync"

	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/host"
	"github.com/parley/parley/internal/tool"
)

// The plugin starts one process for all its sessions. It sends a line before each call of a question
// tool, and holds that call until {"introduced": true} comes back. Any other line is a wake-up.

// opencodeCall is a call that is about to be made.
type opencodeCall struct {
	Session   string          `json:"session"`
	Wakes     bool            `json:"wakes"`
	Arguments json.RawMessage `json:"arguments"` // These are absent for opencode's own tool, which no server gets.
}

func wakeOpencode(ctx context.Context, in io.Reader, out io.Writer, forms *broker.Broker) error {
	if !forms.Keeps() {
		return nil
	}
	watch, err := forms.Watch()
	if err != nil {
		return err
	}
	var printing sync.Mutex
	// If a line cannot be printed, opencode has gone, and the input ends too.
	tell := func(line object) {
		printing.Lock()
		defer printing.Unlock()
		_ = printJSON(out, line)
	}
	whileThere, gone := context.WithCancel(ctx)
	go func() {
		defer gone()
		introduceOpencode(json.NewDecoder(in), forms, watch, tell)
	}()
	for update := range watch.Updates(whileThere) {
		for _, wakeUp := range update.WakeUps {
			tell(object{"session": wakeUp.Conversation, "text": tool.WakeUp(tool.Name, wakeUp.ID, wakeUp.Amended)})
		}
	}
	return nil
}

func introduceOpencode(calls *json.Decoder, forms *broker.Broker, watch *broker.Watch, tell func(object)) {
	for {
		var call opencodeCall
		err := calls.Decode(&call)
		if err != nil {
			return
		}
		if call.Wakes {
			watch.Add(call.Session)
		}
		if call.Arguments != nil {
			// After a failure the call is only promised no wake-up.
			_ = forms.Introduce(host.OpencodeCallKey(call.Arguments), broker.Introduction{Conversation: call.Session, Wakes: call.Wakes})
		}
		tell(object{"introduced": true})
	}
}
