package host

import (
	"context"

	"github.com/tidwall/gjson"
)

// Waking is how a host's idle conversation is woken. A host has CallKey, or else the other two. It is zero if there is no way.
type Waking struct {
	// CallKey is for a host whose hooks do the waking. It is the key under which a hook has introduced a call.
	CallKey func(meta gjson.Result, arguments []byte) string

	// CanWake and Wake are for a host that the server itself wakes. CanWake reports whether a call
	// shows that a person runs its conversation, and that Wake will work.
	CanWake func(meta gjson.Result) bool
	Wake    func(ctx context.Context, conversation, text string) error
}
