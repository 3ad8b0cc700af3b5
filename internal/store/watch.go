package store

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/parley/parley/internal/osutil"
)

// watchPoll is how often Watch signals where the system has no watcher to spare.
const watchPoll = 250 * time.Millisecond

// Watch signals when a form arrives or ends, or with drafts when its draft
// changes. An empty id stands for every form. It may signal for nothing, and
// does so once when the watch has begun, so a caller that looks on every signal misses no change.
func (s *Store) Watch(ctx context.Context, id string, drafts bool) <-chan struct{} {
	dirs := []string{s.Path(waitingDir)}
	if drafts {
		dirs = append(dirs, s.Path(draftsDir))
	}
	return watch(ctx, dirs, func(path string) bool { return strings.Contains(filepath.Base(path), id) })
}

// watch signals as [Store.Watch] does, for the files in dirs that matter.
func watch(ctx context.Context, dirs []string, matters func(path string) bool) <-chan struct{} {
	// The directories are made before this returns, so that a store which is removed later stays removed.
	for _, dir := range dirs {
		_ = os.MkdirAll(dir, 0o700) // After a failure the watcher fails too, and polling takes over.
	}
	changed := make(chan struct{}, 1)
	go func() {
		var events <-chan fsnotify.Event
		var failures <-chan error
		var poll <-chan time.Time
		watcher, err := newWatcher(dirs)
		if err == nil {
			defer func() { _ = watcher.Close() }()
			events, failures = watcher.Events, watcher.Errors
		} else {
			poll = time.Tick(watchPoll)
		}
		Signal(changed)
		for {
			select {
			case event := <-events:
				if !matters(event.Name) || strings.HasPrefix(filepath.Base(event.Name), osutil.TempPrefix) {
					continue
				}
			case <-failures:
			case <-poll:
			case <-ctx.Done():
				return
			}
			Signal(changed)
		}
	}()
	return changed
}

func newWatcher(dirs []string) (*fsnotify.Watcher, error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	for _, dir := range dirs {
		if err := watcher.Add(dir); err != nil {
			_ = watcher.Close()
			return nil, err
		}
	}
	return watcher, nil
}

// Signal wakes whoever waits on a channel with room for one, without blocking.
func Signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}
