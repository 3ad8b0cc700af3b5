package mcp_test

import (
	"context"
	"io"
	"testing"

	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/door/mcp"
	"github.com/parley/parley/internal/testkit"
)

// slowParent holds open the moment in which a context has ended and those derived from it have not.
type slowParent struct{ context.Context }

func (slowParent) Value(any) any                { return nil }
func (slowParent) AfterFunc(func()) func() bool { return func() bool { return true } }

// onRead is an input that stays open, and acts when it is first read.
type onRead struct {
	act    func()
	closed <-chan struct{}
}

func (r onRead) Read([]byte) (int, error) {
	r.act()
	<-r.closed
	return 0, io.EOF
}

func TestBeingToldToStopIsNoFailure(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	forms, err := broker.New(broker.Options{NoStore: true})
	testkit.Must(t, err)
	opts := mcp.Options{Broker: forms}
	testkit.Must(t, mcp.Serve(slowParent{ctx}, onRead{stop, t.Context().Done()}, io.Discard, opts))
}
