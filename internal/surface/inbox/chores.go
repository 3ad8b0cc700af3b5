package inbox

import (
	"sync"

	"github.com/parley/parley/internal/store"
)

// chores runs what waits for the disk or for tmux, so that no key has to.
type chores struct {
	wake    chan struct{}
	running sync.WaitGroup

	mutex sync.Mutex
	ended []func()
}

// start runs work in the background. The function that it returns is run by report, and only that may touch the model.
func (c *chores) start(work func() (then func())) {
	c.running.Go(func() {
		then := work()
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.ended = append(c.ended, then)
		store.Signal(c.wake)
	})
}

// report hands over the outcomes of the chores that have ended.
func (c *chores) report() {
	c.mutex.Lock()
	ended := c.ended
	c.ended = nil
	c.mutex.Unlock()
	for _, then := range ended {
		then()
	}
}

// finish waits for every chore, so that none is left half done.
func (c *chores) finish() {
	c.running.Wait()
	c.report()
}
