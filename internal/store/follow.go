package store

import (
	"context"
	"errors"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/parley/parley/internal/osutil"
)

// A conversation that can be woken follows its forms: each one that it waits for, and each
// submitted one that it knows of, in case that is amended. A marker stands for each, and goes with its form.

const (
	followInfix     = ".follows-"
	toldContent     = "told"
	watcherPrefix   = "watcher-"
	dismissalSuffix = ".dismissed"
)

// Followed is a form that a conversation follows.
type Followed struct {
	Conversation, ID string
	// Told says that the conversation has had the form's result, or has been woken for it.
	Told bool
}

// InCall is the presence of a call that is about to hand a form's result over, as soon as there is one.
func InCall(id string) Presence { return Presence(id + ".call") }

// Awaited is the presence of a process that will wake a form's asker.
func Awaited(id string) Presence { return Presence(id + ".awaited") }

// isWaitedFor reports whether a caller holds a form, or will be woken for it. It needs the store's lock.
func (s *Store) isWaitedFor(id string) bool { return s.present(caller(id)) || s.present(Awaited(id)) }

// Watcher is the presence of one of the numbered processes that can wake a conversation.
func Watcher(conversation string, number int) Presence {
	return Presence(watchersOf(conversation) + strconv.Itoa(number))
}

func watchersOf(conversation string) string { return watcherPrefix + Key(conversation) + "-" }

// DismissWatchers tells a conversation's watchers that it has been closed. It goes on following its forms, in case it is resumed.
func (s *Store) DismissWatchers(conversation string) error {
	if !exists(s.Path(locksDir)) {
		return nil
	}
	return s.locked(func() (err error) {
		for _, name := range names(s.Path(locksDir)) {
			if strings.HasPrefix(name, watchersOf(conversation)) && s.present(Presence(name)) {
				err = errors.Join(err, mark(s.dismissalPath(Presence(name)), ""))
			}
		}
		return err
	})
}

func (s *Store) dismissalPath(watcher Presence) string {
	return s.Path(locksDir, string(watcher)+dismissalSuffix)
}

// TakeDismissal reports, once, that a watcher was dismissed.
func (s *Store) TakeDismissal(watcher Presence) (dismissed bool) {
	err := osutil.Remove(s.dismissalPath(watcher))
	return err == nil
}

func (s *Store) followPath(conversation, id string) string {
	return s.Path(locksDir, id+followInfix+Key(conversation))
}

// Follow adds a form to those of a conversation, or changes what it was told.
func (s *Store) Follow(f Followed) error { return s.locked(func() error { return s.follow(f) }) }

func (s *Store) follow(f Followed) error {
	if !ValidID(f.ID) || !exists(s.requestPath(f.ID)) {
		return ErrUnknown // What was forgotten must not come back.
	}
	content := ""
	if f.Told {
		content = toldContent
	}
	return mark(s.followPath(f.Conversation, f.ID), content)
}

// Unfollow does nothing if the form is not followed.
func (s *Store) Unfollow(conversation, id string) {
	if ValidID(id) {
		_ = osutil.Remove(s.followPath(conversation, id))
	}
}

// Advance notes that a conversation is told of the form next, which it follows from now on in
// place of f. next may be f's own form, or "" for none. Of all who try the same, only one is first.
func (s *Store) Advance(f Followed, next string) (first bool) {
	s.Report(s.locked(func() error {
		if now, found := s.followed(f.Conversation, f.ID); !found || now != f {
			return nil
		}
		_, knowsNext := s.followed(f.Conversation, next)
		first = next == f.ID || !knowsNext
		s.Unfollow(f.Conversation, f.ID)
		return s.follow(Followed{f.Conversation, next, true})
	}))
	return first
}

func (s *Store) followed(conversation, id string) (f Followed, found bool) {
	content, err := osutil.ReadFile(s.followPath(conversation, id))
	return Followed{conversation, id, string(content) == toldContent}, err == nil
}

// passOnFollowers has the conversations that follow a form wait for an amendment of it too. It needs the store's lock.
func (s *Store) passOnFollowers(amendment Header) (err error) {
	for _, name := range names(s.Path(locksDir)) {
		if key, follows := strings.CutPrefix(name, amendment.Amends+followInfix); follows {
			err = errors.Join(err, mark(s.Path(locksDir, amendment.ID+followInfix+key), ""))
		}
	}
	return err
}

// Following lists the forms that some conversations follow.
func (s *Store) Following(conversations ...string) []Followed {
	byKey := map[string]string{}
	for _, conversation := range conversations {
		byKey[Key(conversation)] = conversation
	}
	var all []Followed
	for _, name := range names(s.Path(locksDir)) {
		id, key, _ := strings.Cut(name, followInfix)
		conversation, wanted := byKey[key]
		if !wanted {
			continue
		}
		if f, found := s.followed(conversation, id); found {
			all = append(all, f)
		}
	}
	return all
}

// IsDeleted reports whether a form is gone. It waits for a deletion that is under way, which takes a form's markers first.
func (s *Store) IsDeleted(id string) (deleted bool) {
	s.Report(s.locked(func() error {
		deleted = !exists(s.requestPath(id))
		return nil
	}))
	return deleted
}

// WatchFollowing is [Store.Watch] for every form, and also signals when a conversation's forms change or a watcher is dismissed.
func (s *Store) WatchFollowing(ctx context.Context) <-chan struct{} {
	waiting := s.Path(waitingDir)
	return watch(ctx, []string{waiting, s.Path(locksDir)}, func(path string) bool {
		return filepath.Dir(path) == waiting || strings.Contains(filepath.Base(path), followInfix) || strings.HasSuffix(path, dismissalSuffix)
	})
}
