package broker_test

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/decisions"

	. "github.com/parley/parley/internal/testkit"
)

var (
	limited  = broker.Policy{UI: place.Inbox, Limit: broker.DefaultLimit}
	longText = strings.Repeat("a line\x1b of a log\n", 2000)
)

// answered is the delivery of a form that was answered with a text.
func (c caller) answered(text string) broker.Delivery {
	Answer(c.t, c.st, Keep(c.t, c.st, nameForm).ID, text)
	return c.ask(nameForm, limited, true)
}

// filesNamed lists the paths in a text, the one of the whole text first.
func filesNamed(text string) []string { return regexp.MustCompile(`/\S+\.txt`).FindAllString(text, -1) }

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	Must(t, err)
	return string(data)
}

func isThere(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestOnlyATextOverTheLimitIsCut(t *testing.T) {
	c := newCaller(t, NewStore(t))
	overhead := len(c.answered("x").Text()) - 1
	full := c.answered(strings.Repeat("x", broker.DefaultLimit.Bytes-overhead))
	Equal(t, full.Text(), full.Result.Text())
	Equal(t, full.IsCut() || isThere(c.st.Path("texts")), false)

	reminder := strings.Repeat("r", 300)
	full.Reminders = append(full.Reminders, reminder)
	Equal(t, full.IsCut() && len(full.Text()) <= broker.DefaultLimit.Bytes, true)
	Contains(t, full.Text(), reminder)
}

func TestTheFilesOfACutTextAreRawAndPrivateAndGoWithTheForm(t *testing.T) {
	for name, remove := range map[string]func(c caller, id string){
		"forget":     func(c caller, id string) { Must(t, decisions.Forget(c.st, id)) },
		"forget all": func(c caller, _ string) { Must(t, c.st.ForgetAll()) },
		"expiry": func(c caller, _ string) {
			Must(t, filepath.WalkDir(c.st.Dir, func(path string, _ fs.DirEntry, _ error) error {
				return os.Chtimes(path, time.Time{}, time.Now().AddDate(0, 0, -31))
			}))
			c.Sweep()
		},
		"an older release": func(c caller, id string) {
			Must(t, os.Remove(c.st.Path("requests", id+".jsonl")))
			c.Sweep()
		},
	} {
		c := newCaller(t, NewStore(t))
		delivery := c.answered(longText)
		files := filesNamed(delivery.Text())
		Equal(t, read(t, files[0]), delivery.Result.Text())
		Equal(t, read(t, files[1]), longText)
		info, err := os.Stat(files[1])
		Must(t, err)
		Equal(t, info.Mode().Perm(), 0o600)
		remove(c, delivery.Result.ID)
		if isThere(filepath.Dir(files[0])) || delivery.IsCut() {
			t.Errorf("the files outlast %s, or come back after it", name)
		}
	}
}

func TestLongNewsIsCutAndGoesWithAnyForgottenForm(t *testing.T) {
	c := newCaller(t, NewStore(t))
	id := Keep(t, c.st, nameForm).ID
	Answer(t, c.st, id, "Ada")
	amendment := Amend(t, c.st, id, longText)
	news := c.ask(`"Next?"`, limited, false).News()
	Contains(t, news, "changed their answers", "The whole notice is in")
	Equal(t, len(news) <= broker.DefaultLimit.Bytes-1000, true)

	old := c.ask(nameForm, limited, false).Text()
	Contains(t, strings.Split(old, "\n")[1], "out of date")
	files := filesNamed(news + old)
	Equal(t, strings.Count(read(t, files[1]), "| a line"), 1999)
	Must(t, decisions.Forget(c.st, amendment))
	for _, path := range files {
		Equal(t, isThere(path), false)
	}
}

func TestNothingIsCutIfNoFileCanBeKept(t *testing.T) {
	c := newCaller(t, NewStore(t))
	Must(t, os.WriteFile(c.st.Path("texts"), nil, 0o600))
	delivery := c.answered(longText)
	Equal(t, delivery.IsCut(), false)
	Equal(t, delivery.Text(), delivery.Result.Text())
}

func TestWithoutAStoreOnlyACallerThatPollsGetsFiles(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	for _, polls := range []bool{false, true} {
		b, err := broker.New(broker.Options{NoStore: true})
		Must(t, err)
		call, err := b.Open(broker.Asking{Form: Parse(t, nameForm)}, broker.Policy{UI: place.Auto, Polls: polls, Limit: broker.DefaultLimit})
		Must(t, err)
		delivery, err := call.Attend(t.Context(), func(_ context.Context, open *broker.OpenForm) (answer.Result, error) {
			Write(t, open.Sheet, longText)
			return Submitted(t, open.Sheet), nil
		})
		Must(t, err)
		Equal(t, delivery.IsCut(), polls)
		call.Close()
		b.Close()
	}
}
