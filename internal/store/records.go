package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
)

// The files of the record of decisions. Package decisions says what goes into them.
const (
	decisionsDir    = "decisions"
	searchFile      = "search"
	matchDir        = "match"
	offFile         = "decisions-off"
	successorSuffix = ".superseded"
)

// Record is a form that a person submitted. It does not expire.
type Record struct {
	Header
	Decided time.Time     `json:"decided"`
	Result  answer.Result `json:"result"`
}

// Remembering reports whether decisions are recorded and offered.
func (s *Store) Remembering() bool { return !exists(s.Path(offFile)) }

// SetRemembering turns that on or off. It deletes nothing.
func (s *Store) SetRemembering(on bool) error {
	if !on {
		return mark(s.Path(offFile), "")
	}
	return osutil.RemoveAll(s.Path(offFile))
}

// Shelf is the folder that holds one project's records and their indexes. A
// method that changes it needs the store's lock, which Finish and Forget hold.
type Shelf struct {
	store *Store
	key   string
}

// Shelf returns the shelf of the project with a key.
func (s *Store) Shelf(projectKey string) Shelf { return Shelf{s, projectKey} }

// ShelvesOf lists the shelf of a form's project, and then any other that an older release would use for it.
func (s *Store) ShelvesOf(o Origin) []Shelf {
	var shelves []Shelf
	for _, key := range o.keys() {
		shelves = append(shelves, s.Shelf(key))
	}
	return shelves
}

// Key is the key of the shelf's project.
func (sh Shelf) Key() string { return sh.key }

// Shelves lists the shelves of all projects.
func (s *Store) Shelves() []Shelf {
	var shelves []Shelf
	for _, key := range names(s.Path(decisionsDir)) {
		shelves = append(shelves, Shelf{s, key})
	}
	return shelves
}

func (sh Shelf) path(name string) string { return sh.store.Path(decisionsDir, sh.key, name) }

func (sh Shelf) recordPath(id string) string { return sh.path(id + ".jsonl") }

// Exists reports whether anything was ever put on the shelf.
func (sh Shelf) Exists() bool { return exists(sh.path("")) }

// Has reports whether the shelf holds a form's record.
func (sh Shelf) Has(id string) bool { return ValidID(id) && exists(sh.recordPath(id)) }

// Write stores a record with its form.
func (sh Shelf) Write(r Record, f form.Form) error {
	r.Version = r.formatWith(files.Attached(r.Result))
	return write(sh.recordPath(r.ID), r, f)
}

// locate gives a path only to those attachments whose copies are still there, since a record outlasts them.
func (sh Shelf) locate(r *Record) {
	if r.Version >= thirdFormat {
		r.Result = sh.store.Files(r.ID).StillKept(r.Result)
	}
}

// Read returns a record without its form, which can be large.
func (sh Shelf) Read(id string) (r Record, err error) {
	if !ValidID(id) {
		return r, fs.ErrNotExist
	}
	err = sh.store.read(sh.recordPath(id), func() bool { return r.ID == id }, &r)
	sh.locate(&r)
	return r, err
}

// ReadWhole returns a record with its form.
func (sh Shelf) ReadWhole(id string) (r Record, f form.Form, err error) {
	if !ValidID(id) {
		return r, f, fs.ErrNotExist
	}
	sound := func() bool { return r.ID == id && len(f.Questions) == len(r.Result.Answers) }
	err = sh.store.read(sh.recordPath(id), sound, &r, &f)
	sh.locate(&r)
	if err == nil && !sheet.CanAsk(f) {
		err = newer(sh.recordPath(id))
	}
	return r, f, err
}

// Remove deletes a form's record, its memos and the note of its successor.
func (sh Shelf) Remove(id string) error {
	return removeWhere(sh.path(""), func(name string) bool { return strings.HasPrefix(name, id+".") })
}

// Successor is the id of the form whose answers replace a form's, or "".
func (sh Shelf) Successor(id string) string {
	next, _ := osutil.ReadFile(sh.path(id + successorSuffix))
	return string(next)
}

// SetSuccessor notes that the answers of next replace those of id.
func (sh Shelf) SetSuccessor(id, next string) error { return mark(sh.path(id+successorSuffix), next) }

// Superseded lists the forms that have a successor.
func (sh Shelf) Superseded() []string {
	var ids []string
	for _, name := range names(sh.path("")) {
		if id, found := strings.CutSuffix(name, successorSuffix); found {
			ids = append(ids, id)
		}
	}
	return ids
}

// Index is one index file of a shelf.
type Index struct{ path string }

// SearchIndex is the index by words.
func (sh Shelf) SearchIndex() Index { return Index{sh.path(searchFile)} }

// MatchIndex is the one of 256 indexes that holds a key made by [Key].
func (sh Shelf) MatchIndex(key string) Index { return Index{sh.path(matchDir + "/" + key[:2])} }

// Indexes lists every index of the shelf.
func (sh Shelf) Indexes() []Index { return append(sh.MatchIndexes(), sh.SearchIndex()) }

// MatchIndexes lists the indexes by key.
func (sh Shelf) MatchIndexes() []Index {
	var indexes []Index
	for _, name := range names(sh.path(matchDir)) {
		indexes = append(indexes, Index{sh.path(matchDir + "/" + name)})
	}
	return indexes
}

// Read returns the index, which is empty if it cannot be read.
func (x Index) Read() []byte {
	data, _ := osutil.ReadFile(x.path)
	return data
}

// Append adds text at the end.
func (x Index) Append(text string) error {
	return inDir(x.path, func() error {
		file, err := osutil.OpenFile(x.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
		if err != nil {
			return err
		}
		_, err = file.WriteString(text)
		return errors.Join(err, file.Close())
	})
}

// Replace writes the whole index anew.
func (x Index) Replace(data []byte) error { return osutil.WriteAtomically(x.path, data, 0o600) }

// RawRecord is a record's file, not yet decoded.
type RawRecord []byte

// ReadRaw returns nil for a record that cannot be read.
func (sh Shelf) ReadRaw(id string) RawRecord {
	if !ValidID(id) {
		return nil
	}
	data, _ := osutil.ReadFile(sh.recordPath(id))
	return data
}

// Excerpt is one question of a record, with its answer.
type Excerpt struct {
	ID       string
	Index    int // Index is the question's place in its form.
	Amends   string
	Agent    string
	Title    string
	Decided  time.Time
	Question form.Question
	Answer   answer.Answer
}

// Excerpt decodes no more of a record than one question, because a form's first
// frame waits for it. It returns nil if the record is not whole.
func (raw RawRecord) Excerpt(q int) *Excerpt {
	firstLine, secondLine, _ := bytes.Cut(raw, []byte("\n"))
	record := gjson.ParseBytes(firstLine)
	asked := gjson.ParseBytes(secondLine)
	excerpt := &Excerpt{
		ID:      record.Get("id").Str,
		Index:   q,
		Amends:  record.Get("amends").Str,
		Agent:   record.Get("agent").Str,
		Title:   asked.Get("title").Str,
		Decided: record.Get("decided").Time(),
	}
	err := errors.Join(
		json.Unmarshal([]byte(record.Get(fmt.Sprint("result.answers.", q)).Raw), &excerpt.Answer),
		json.Unmarshal([]byte(asked.Get(fmt.Sprint("questions.", q)).Raw), &excerpt.Question),
	)
	if err != nil || !isReadable(record.Get("version").Int()) {
		return nil
	}
	return excerpt
}
