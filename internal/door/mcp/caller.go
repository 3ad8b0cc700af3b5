package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/host"
	"github.com/parley/parley/internal/tool"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// caller is the conversation that a call comes from.
type caller struct {
	host.Client
	thread string // This is the conversation as the call itself names it, which few hosts do.
	asker  string
	wakes  string // This names the conversation if it can be woken, and is "" otherwise.
	// callKey is the key under which a hook may have introduced the call.
	callKey string
}

func (s *server) callerOf(request *sdk.CallToolRequest) caller {
	encoded, _ := json.Marshal(request.Params.Meta)
	meta := gjson.ParseBytes(encoded)
	who := caller{Client: s.clientOf(request), thread: meta.Get("threadId").Str, asker: s.asker}
	switch {
	case who.CallKey != nil:
		who.callKey = who.CallKey(meta, request.Params.Arguments)
		introduced := s.Broker.Introduced(who.callKey)
		who.asker = cmp.Or(introduced.Conversation, who.asker)
		if introduced.Wakes {
			who.wakes = introduced.Conversation
		}
	case who.Wake != nil && who.thread != "" && s.watchThread(who, meta):
		who.wakes = who.thread
	}
	return who
}

// reintroduce is for a call that the host will send again, without running its hook again.
func (s *server) reintroduce(who caller) {
	if who.callKey != "" {
		// After a failure that call is only promised no wake-up.
		_ = s.Broker.Introduce(who.callKey, broker.Introduction{Conversation: who.asker, Wakes: who.wakes != ""})
	}
}

// waker wakes the conversations of a host that has no hook for that.
type waker struct {
	mutex   sync.Mutex
	watch   *broker.Watch // This is nil until a conversation can be woken.
	threads map[string]bool
	running sync.WaitGroup
}

// wakeRetries are the rests before each further try of a wake-up that failed.
var wakeRetries = []time.Duration{time.Second, 10 * time.Second, time.Minute}

// watchThread reports whether a caller can be woken, and then sees to it. What one call has
// shown holds for later ones, because a turn that a wake-up began does not look like a person's.
func (s *server) watchThread(who caller, meta gjson.Result) bool {
	w := &s.waker
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if !w.threads[who.thread] && !who.CanWake(meta) {
		return false
	}
	if w.watch == nil {
		watch, err := s.Broker.Watch()
		if err != nil {
			return false
		}
		w.watch = watch
		w.threads = map[string]bool{}
		w.running.Go(func() { s.wakeThreads(watch, who.Waking) })
	}
	w.threads[who.thread] = true
	w.watch.Add(who.thread)
	return true
}

func (s *server) wakeThreads(watch *broker.Watch, waking host.Waking) {
	for update := range watch.Updates(s.stopping) {
		for _, wakeUp := range update.WakeUps {
			s.waker.running.Go(func() { s.wake(s.stopping, waking, wakeUp) })
		}
	}
}

func (s *server) wake(ctx context.Context, waking host.Waking, wakeUp broker.WakeUp) {
	text := tool.WakeUp(tool.Name, wakeUp.ID, wakeUp.Amended)
	err := waking.Wake(ctx, wakeUp.Conversation, text)
	for _, rest := range wakeRetries {
		if err == nil {
			return
		}
		select {
		case <-time.After(rest):
		case <-ctx.Done():
			return
		}
		err = waking.Wake(ctx, wakeUp.Conversation, text)
	}
	if err != nil && s.Warn != nil {
		s.Warn("the agent was not woken for form " + wakeUp.ID + ": " + err.Error())
	}
}
