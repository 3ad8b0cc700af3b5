package place

import (
	"sync"
	"time"

	"github.com/parley/parley/internal/store"
)

// windowsFreshFor is how long a server's list of panes is used before it is asked again.
const windowsFreshFor = 2 * time.Second

// Windows says in which windows of tmux the askers are. It asks tmux in the background,
// so that a server which hangs holds up no list. It is safe for concurrent use.
type Windows struct {
	// Patience is how long Name waits for a server's first reply.
	Patience time.Duration
	// Wake is signalled after each reply. It may be nil.
	Wake chan<- struct{}

	mutex   sync.Mutex
	servers map[string]*serverPanes // The keys are sockets.
}

type serverPanes struct {
	panes   []livePane
	asking  bool
	replied time.Time
}

// Name is like "tmux work:2 api". It is "" for an asker whose pane is not known, or is gone.
func (w *Windows) Name(h store.Header) string {
	if !HasPane(h) {
		return ""
	}
	if firstReply := w.askIfDue(h.Pane.Socket()); firstReply != nil {
		select {
		case <-firstReply:
		case <-time.After(w.Patience):
		}
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	pane, _ := askerAmong(w.servers[h.Pane.Socket()].panes, h)
	return pane.window
}

// askIfDue returns a channel only when it asks a server for the first time. That closes with the reply.
func (w *Windows) askIfDue(socket string) <-chan struct{} {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.servers == nil {
		w.servers = map[string]*serverPanes{}
	}
	server, known := w.servers[socket]
	if !known {
		server = &serverPanes{}
		w.servers[socket] = server
	}
	if server.asking || time.Since(server.replied) < windowsFreshFor {
		return nil
	}
	server.asking = true
	replied := make(chan struct{})
	go func() {
		panes, _ := listPanes(socket) // A server that is gone has no windows to name.
		w.mutex.Lock()
		*server = serverPanes{panes: panes, replied: time.Now()}
		w.mutex.Unlock()
		close(replied)
		store.Signal(w.Wake)
	}()
	if known {
		return nil
	}
	return replied
}
