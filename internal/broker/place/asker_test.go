package place

import (
	"errors"
	"testing"
	"time"

	"github.com/parley/parley/internal/store"
)

func TestOnlyTheAskersOwnServerHasItsPane(t *testing.T) {
	asked := store.Header{Created: time.Unix(100, 0), Origin: store.Origin{Pane: store.Pane{Server: "/tmp/a,b/socket,42,0", ID: "%1"}}}
	if socket := asked.Pane.Socket(); socket != "/tmp/a,b/socket" {
		t.Errorf("the socket is %q", socket)
	}
	for name, c := range map[string]struct {
		pane livePane
		want error
	}{
		"the same":           {livePane{id: "%1", serverPID: "42", serverStarted: 100}, nil},
		"a closed pane":      {livePane{id: "%10", serverPID: "42", serverStarted: 90}, ErrPaneGone},
		"a restarted server": {livePane{id: "%1", serverPID: "43", serverStarted: 100}, ErrServerGone},
		"one after a reboot": {livePane{id: "%1", serverPID: "42", serverStarted: 101}, ErrServerGone},
	} {
		if _, err := askerAmong([]livePane{c.pane}, asked); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}
