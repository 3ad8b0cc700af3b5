package store

import (
	"encoding/json"
	"time"

	"github.com/parley/parley/internal/osutil"
)

// Most hosts tell an MCP server nothing of the conversation that a call comes from. They do tell
// a hook, just before the call, and the hook leaves that here under a key that the server can work out too.

const (
	introductionPrefix = "call-"
	// rivalTime is how long a call may take to arrive before another with its key is no longer confused with it.
	rivalTime = time.Minute
)

// Introduction says where a call comes from. It is zero if that is not known.
type Introduction struct {
	Conversation string `json:"conversation"`
	// Wakes says that the host runs parley's hooks for this conversation, and that it can be woken.
	Wakes bool `json:"wakes"`
}

func (s *Store) introductionPath(callKey string) string {
	return s.Path(locksDir, introductionPrefix+Key(callKey))
}

// Introduce announces a call. If two conversations announce calls with one key, neither is known.
func (s *Store) Introduce(callKey string, who Introduction) error {
	path := s.introductionPath(callKey)
	return s.locked(func() error {
		if changedWithin(path, rivalTime) && readIntroduction(path) != who {
			who = Introduction{}
		}
		content, _ := json.Marshal(who)
		return mark(path, string(content))
	})
}

// Introduced returns, once, what was announced of a call.
func (s *Store) Introduced(callKey string) Introduction {
	path := s.introductionPath(callKey)
	who := readIntroduction(path)
	_ = osutil.Remove(path)
	return who
}

func readIntroduction(path string) (who Introduction) {
	content, _ := osutil.ReadFile(path)
	_ = json.Unmarshal(content, &who)
	return who
}
