package decisions_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/osutil"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

func tick(q, row int) sheet.Action {
	return sheet.Action{Op: sheet.Tick, At: sheet.Position{Page: q}, Row: row, On: true}
}

func write(kind sheet.SlotKind, q int, text string) sheet.Action {
	return sheet.Action{Op: sheet.Write, Slot: sheet.Slot{Kind: kind, Question: q}, Text: text}
}

func say(q int, text string) sheet.Action { return write(sheet.TextAnswer, q, text) }

// enter saves actions in a form's draft.
func enter(t testing.TB, st *store.Store, request store.Request, actions ...sheet.Action) *sheet.Sheet {
	t.Helper()
	filled, err := st.Edit(request, func(s *sheet.Sheet) error {
		for _, action := range actions {
			if _, err := s.Do(action); err != nil {
				return err
			}
		}
		return nil
	})
	Must(t, err)
	return filled
}

func finish(t testing.TB, st *store.Store, request store.Request, result answer.Result) string {
	t.Helper()
	_, err := decisions.Finish(st, request, result)
	Must(t, err)
	return request.ID
}

// decide asks a form, submits it after some actions, and returns its id.
func decide(t testing.TB, st *store.Store, source string, actions ...sheet.Action) string {
	t.Helper()
	request := Keep(t, st, source)
	return finish(t, st, request, Submitted(t, enter(t, st, request, actions...)))
}

func openAmendment(t testing.TB, st *store.Store, id string) store.Request {
	t.Helper()
	request, err := decisions.Amendment(st, id)
	Must(t, err)
	return KeepRequest(t, st, request)
}

// amend is decide for an amendment.
func amend(t testing.TB, st *store.Store, id string, actions ...sheet.Action) string {
	t.Helper()
	request := openAmendment(t, st, id)
	return finish(t, st, request, Submitted(t, enter(t, st, request, actions...)))
}

// told is the decisions tool's reply.
func told(st *store.Store, query string) string {
	return decisions.Reply(st, osutil.FindProject(st.Dir), query)
}

// stored is the content of every file in a store, in lower case.
func stored(t testing.TB, st *store.Store) string {
	var all strings.Builder
	Must(t, filepath.WalkDir(st.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		all.Write(content)
		return err
	}))
	return strings.ToLower(all.String())
}
