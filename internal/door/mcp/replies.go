package mcp

import (
	"context"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// replies is a transport that tells a handler whether its reply went out. No
// host acknowledges a result, so a written reply is the nearest thing to that.
//
// The SDK gives a handler no request id. Each request therefore gets a
// RequestExtra of its own, whose address stands for the request.
type replies struct {
	transport sdk.Transport
	sdk.Connection

	// writing is held from the start of a reply's write until its handler has been told.
	writing sync.Mutex

	mutex     sync.Mutex
	requests  map[jsonrpc.ID]*sdk.RequestExtra
	listeners map[*sdk.RequestExtra]listener
	// These have a channel for each request of our own, which closes when the host's reply has been dealt with.
	asked    map[jsonrpc.ID]chan struct{}
	answered []chan struct{}
}

type dealtWithKey struct{}

// awaitingReply is the context for a request to the host. Once its reply has been read, settle waits for dealtWith.
func awaitingReply(ctx context.Context) (asking context.Context, dealtWith func()) {
	done := make(chan struct{})
	return context.WithValue(ctx, dealtWithKey{}, done), func() { close(done) }
}

type listener struct {
	request context.Context // This ends early if the host cancels the request.
	told    func(delivered bool)
}

func newReplies(transport sdk.Transport) *replies {
	return &replies{
		transport: transport,
		requests:  map[jsonrpc.ID]*sdk.RequestExtra{},
		listeners: map[*sdk.RequestExtra]listener{},
		asked:     map[jsonrpc.ID]chan struct{}{},
	}
}

func (r *replies) Connect(ctx context.Context) (sdk.Connection, error) {
	connection, err := r.transport.Connect(ctx)
	r.Connection = connection
	return r, err
}

func (r *replies) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := r.Connection.Read(ctx)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
		extra := &sdk.RequestExtra{}
		request.Extra = extra
		r.requests[request.ID] = extra
	}
	if reply, ok := message.(*jsonrpc.Response); ok && r.asked[reply.ID] != nil {
		r.answered = append(r.answered, r.asked[reply.ID])
		delete(r.asked, reply.ID)
	}
	return message, err
}

func (r *replies) Write(ctx context.Context, message jsonrpc.Message) error {
	reply, ok := message.(*jsonrpc.Response)
	if !ok {
		r.noteAsked(ctx, message.(*jsonrpc.Request))
		return r.Connection.Write(ctx, message)
	}
	waiting, found := r.take(reply.ID)
	if !found {
		return r.Connection.Write(ctx, message)
	}
	r.writing.Lock()
	defer r.writing.Unlock()
	// A host throws away the reply to a request that it has cancelled.
	wanted := waiting.request.Err() == nil && reply.Error == nil
	err := r.Connection.Write(ctx, message)
	waiting.told(wanted && err == nil)
	return err
}

func (r *replies) noteAsked(ctx context.Context, request *jsonrpc.Request) {
	if done, awaited := ctx.Value(dealtWithKey{}).(chan struct{}); awaited && request.IsCall() {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.asked[request.ID] = done
	}
}

func (r *replies) take(id jsonrpc.ID) (listener, bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	extra := r.requests[id]
	waiting, found := r.listeners[extra]
	delete(r.requests, id)
	delete(r.listeners, extra)
	return waiting, found
}

// afterReply has told called once, when the reply to a request has gone out or failed to.
func (r *replies) afterReply(ctx context.Context, request *sdk.CallToolRequest, told func(delivered bool)) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.listeners[request.Extra] = listener{ctx, told}
}

// settle waits until the handlers of all replies written so far have been told, and
// all replies read so far have been dealt with. A host's next call can arrive sooner than that.
func (r *replies) settle() {
	r.mutex.Lock()
	answered := r.answered
	r.mutex.Unlock()
	for _, done := range answered {
		<-done
	}
	r.writing.Lock()
	defer r.writing.Unlock()
}

// abandon tells the handlers whose replies will never be written.
func (r *replies) abandon() {
	r.settle()
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, waiting := range r.listeners {
		waiting.told(false)
	}
	clear(r.listeners)
}
