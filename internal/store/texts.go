package store

import (
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/parley/parley/internal/osutil"
)

const (
	textsDir   = "texts"
	newsPrefix = "news-"
	textSuffix = ".txt"
	// textNameLength is how much of a hash names a text. A path is repeated in a result that is short of room.
	textNameLength = 12
)

// Text is something that a form's caller was given only in part, and can read whole in a file.
type Text struct {
	Content string
	IsNews  bool // IsNews says that it quotes other forms, so it must not outlive any that is forgotten.
}

// Name comes from the content, so a later delivery never changes a file that an earlier one named.
func (t Text) Name() string {
	name := Key(t.Content)[:textNameLength]
	if t.IsNews {
		return newsPrefix + name
	}
	return name
}

// TextPath is where KeepTexts puts a text.
func (s *Store) TextPath(id string, text Text) string {
	return s.Path(textsDir, id, text.Name()+textSuffix)
}

// KeptText reads a form's text by its [Text.Name]. The error for one that is not there is ErrUnknown.
func (s *Store) KeptText(id, name string) (string, error) {
	if !ValidID(id) || !slices.Contains(names(s.Path(textsDir, id)), name+textSuffix) {
		return "", ErrUnknown
	}
	content, err := osutil.ReadFile(s.Path(textsDir, id, name+textSuffix))
	return string(content), err
}

// KeepTexts writes texts as they are, for as long as their form is kept.
func (s *Store) KeepTexts(id string, texts []Text) error {
	return s.locked(func() error {
		if !exists(s.requestPath(id)) {
			return ErrUnknown // What was forgotten must not come back.
		}
		for _, text := range texts {
			if err := writeOnce(s.TextPath(id, text), text.Content); err != nil {
				return err
			}
		}
		// This keeps an old form from expiring before its caller has read the files.
		return os.Chtimes(s.Path(textsDir, id), time.Time{}, time.Now())
	})
}

func writeOnce(path, content string) error {
	if exists(path) {
		return nil
	}
	return writeRaw(path, []byte(content))
}

// forgetNewsTexts needs the store's lock.
func (s *Store) forgetNewsTexts() error {
	isNews := func(name string) bool { return strings.HasPrefix(name, newsPrefix) }
	var failures []error
	for _, id := range names(s.Path(textsDir)) {
		failures = append(failures, removeWhere(s.Path(textsDir, id), isNews))
	}
	return errors.Join(failures...)
}

// dropOrphanTexts deletes the texts of forms that are gone, which an older release leaves behind. It needs the store's lock.
func (s *Store) dropOrphanTexts() error {
	var failures []error
	for _, id := range names(s.Path(textsDir)) {
		if !exists(s.requestPath(id)) {
			failures = append(failures, osutil.RemoveAll(s.Path(textsDir, id)))
		}
	}
	return errors.Join(failures...)
}
