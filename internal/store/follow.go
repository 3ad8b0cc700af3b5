package store

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// A conversation that can be woken follows its forms: each one that it waits for, and each
// submitted one that it knows of, in case that is amended. A marker stands for each, and goes with its form.

const (
	followInfix   = ".follows-"
	toldContent   = "told"
	watcherPrefix = "watcher-"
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

// Watcher is the presence of one of the numbered processes that can wake a conversation.
func Watcher(conversation string, number int) Presence {
	return Presence(watcherPrefix + Key(conversation) + "-" + strconv.Itoa(number))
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
		_ = os.Remove(s.followPath(conversation, id))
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
	content, err := os.ReadFile(s.followPath(conversation, id))
	return Followed{conversation, id, string(content) == toldContent}, err == nil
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

// WatchFollowing is [Store.Watch] for every form, and also signals when a conversation's forms change.
func (s *Store) WatchFollowing(ctx context.Context) <-chan struct{} {
	waiting := s.Path(waitingDir)
	return watch(ctx, []string{waiting, s.Path(locksDir)}, func(path string) bool {
		return filepath.Dir(path) == waiting || strings.Contains(filepath.Base(path), followInfix)
	})
}
