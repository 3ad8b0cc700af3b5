package broker_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/broker/place"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

// atHome is a caller with a scratch HOME.
func atHome(t *testing.T) (c caller, home string) {
	home = t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	return newCaller(t, NewStore(t)), home
}

// repository makes as much of a git repository as parley reads.
func repository(t *testing.T, path, origin string) string {
	Must(t, os.MkdirAll(filepath.Join(path, ".git"), 0o755))
	Must(t, os.WriteFile(filepath.Join(path, ".git", "HEAD"), []byte("ref: refs/heads/main\n"), 0o644))
	config := "[remote \"upstream\"]\n\turl = shared\n[remote \"origin\"]\n\turl = " + origin + "\n"
	Must(t, os.WriteFile(filepath.Join(path, ".git", "config"), []byte(config), 0o644))
	return path
}

func folder(t *testing.T, parts ...string) string {
	path := filepath.Join(parts...)
	Must(t, os.MkdirAll(path, 0o755))
	return path
}

func (c caller) openIn(directory string) *broker.Call {
	policy := polling
	policy.Fresh = true
	call, err := c.Open(broker.Asking{Form: Parse(c.t, nameForm), Directory: directory}, policy)
	Must(c.t, err)
	return call
}

// decideIn has a form answered, and leaves it uncollected.
func (c caller) decideIn(directory, text string) string {
	call := c.openIn(directory)
	call.Close()
	Answer(c.t, c.st, call.ID(), text)
	return call.ID()
}

// metIn is the earlier answer and the news with which a new form is met.
func (c caller) metIn(directory string) (offer, news string) {
	call := c.openIn(directory)
	defer call.Close()
	if earlier := call.Sheet().Page(0).Offer; earlier != nil {
		offer = earlier.Answer.Text
	}
	return offer, call.Pending().News()
}

func (c caller) offerIn(directory string) string {
	offer, _ := c.metIn(directory)
	return offer
}

// decideAsAnOlderRelease stores a form whose header has only a path.
func (c caller) decideAsAnOlderRelease(directory, text string) string {
	request := store.NewRequest(store.Body{Form: Parse(c.t, nameForm)}, store.Origin{Project: directory, Directory: directory})
	Answer(c.t, c.st, KeepRequest(c.t, c.st, request).ID, text)
	return request.ID
}

func TestDecisionsAndNewsFollowAMovedRepository(t *testing.T) {
	c, home := atHome(t)
	before := repository(t, filepath.Join(home, "before"), "")
	after := filepath.Join(home, "after")
	id := c.decideAsAnOlderRelease(before, "Ada")
	Contains(t, c.Decisions(before, ""), "Ada")
	Must(t, os.Rename(before, after))
	Equal(t, c.offerIn(after), "Ada")

	// A folder at the old path starts afresh, and keeps what it has when it becomes a repository.
	Equal(t, c.offerIn(folder(t, before)), "")
	c.decideIn(before, "Linus")
	Equal(t, c.offerIn(repository(t, before, "")), "Linus")

	amendment := Amend(t, c.st, id, "Grace")
	offer, news := c.metIn(after)
	Equal(t, offer, "Grace")
	Contains(t, news, "changed their answers", "collect "+id)
	_, news = c.metIn(before)
	Lacks(t, news+c.Decisions(before, ""), id, "Grace")

	Must(t, decisions.Forget(c.st, amendment))
	Lacks(t, c.Decisions(after, ""), "Grace")
}

func TestARetryJoinsNoFormOfTheRepositoryThatWasThereBefore(t *testing.T) {
	c, home := atHome(t)
	path := filepath.Join(home, "project")
	ask := func() string {
		call, err := c.Open(broker.Asking{Form: Parse(t, nameForm), Directory: repository(t, path, "")}, inInbox)
		Must(t, err)
		defer call.Close()
		return call.ID()
	}
	first := ask()
	Equal(t, ask(), first)
	Must(t, os.Rename(path, path+"-moved"))
	Equal(t, ask() == first, false)
}

func TestOnlyAFreshCloneInheritsAtAPath(t *testing.T) {
	c, home := atHome(t)
	first := repository(t, filepath.Join(home, "first"), "")
	c.decideIn(first, "Ada")
	path := filepath.Join(home, "second")
	Must(t, os.Rename(first, path))
	Equal(t, c.offerIn(repository(t, path, "ours")), "Ada")
	for origin, want := range map[string]string{"ours": "Ada", "theirs": "", "": ""} {
		Must(t, os.RemoveAll(path))
		Equal(t, c.offerIn(repository(t, path, origin)), want)
	}
}

func TestARepositoryThatTakesNoTokenGoesByItsPath(t *testing.T) {
	c, home := atHome(t)
	path := repository(t, filepath.Join(home, "locked"), "")
	// A folder in the token's place stops even root.
	folder(t, path, ".git", "parley-id")
	c.decideAsAnOlderRelease(path, "Ada")
	Equal(t, c.offerIn(path), "Ada")
	c.decideIn(path, "Grace")
	Equal(t, c.offerIn(path), "Grace")
}

func TestATokenIsWrittenOnlyForSomethingStored(t *testing.T) {
	c, home := atHome(t)
	path := repository(t, filepath.Join(home, "project"), "")
	token := filepath.Join(path, ".git", "parley-id")
	unstored, err := broker.New(broker.Options{NoStore: true})
	Must(t, err)
	call, err := unstored.Open(broker.Asking{Form: Parse(t, nameForm), Directory: path}, broker.Policy{UI: place.Terminal})
	Must(t, err)
	call.Close()
	c.Decisions(path, "")
	Equal(t, isThere(token), false)
	c.decideIn(path, "Ada")
	Equal(t, isThere(token), true)
}

func TestAnUnknownProjectHasNoDecisionsAndNoNews(t *testing.T) {
	c, home := atHome(t)
	link := filepath.Join(t.TempDir(), "link")
	Must(t, os.Symlink(home, link))
	for directory, why := range map[string]string{home: "home folder", link: "home folder", "/": "root", home + "/gone": "deleted", "": "not known"} {
		c.decideAsAnOlderRelease(directory, "Ada")
		id := c.decideIn(directory, "Grace")
		Amend(t, c.st, id, "Grace Hopper")
		offer, news := c.metIn(directory)
		Equal(t, offer+news, "")
		Contains(t, c.Decisions(directory, ""), why)

		call, err := c.Resume(id, inInbox)
		Must(t, err)
		delivery, err := call.Wait(t.Context())
		Must(t, err)
		Contains(t, delivery.Text(), "out of date", "Grace Hopper")
		call.Close()
	}
	found, _ := decisions.Search(c.st, decisions.Query{Words: "Grace"})
	Equal(t, len(found), 0)
}

func TestARepositoryAtHomeJoinsNoFolders(t *testing.T) {
	c, home := atHome(t)
	repository(t, home, "")
	c.decideIn(folder(t, home, "one"), "Ada")
	Equal(t, c.offerIn(folder(t, home, "one")), "Ada")
	Equal(t, c.offerIn(folder(t, home, "two")), "")
	Equal(t, isThere(filepath.Join(home, ".git", "parley-id")), false)
}

func TestPathsThatAreNotUTF8StayApart(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux is sure to allow such a name")
	}
	c, home := atHome(t)
	one := folder(t, home, "caf\xe9")
	other := folder(t, home, "caf\xe8")
	c.decideIn(one, "Ada")
	Equal(t, c.offerIn(one), "Ada")
	Equal(t, c.offerIn(other), "")

	// Another process reads the header back, and must find the same drafts and retries by it.
	origin := store.OriginOf(one, "test", "")
	stored, err := c.st.Header(KeepRequest(t, c.st, store.NewRequest(store.Body{Form: Parse(t, nameForm)}, origin)).ID)
	Must(t, err)
	Equal(t, stored.Origin, origin)
	Equal(t, origin.Project == store.OriginOf(other, "test", "").Project, false)
}

func TestAFormThatAnOlderReleaseFinishedIsAmendedWhereItWasFiled(t *testing.T) {
	c, home := atHome(t)
	before := repository(t, filepath.Join(home, "before"), "")
	after := filepath.Join(home, "after")
	c.decideIn(before, "Ada")
	Must(t, os.Rename(before, after))
	call := c.openIn(after)
	defer call.Close()
	request, err := c.st.Request(call.ID())
	Must(t, err)
	request.ProjectKey = ""
	filled := request.Sheet()
	Write(t, filled, "Grace")
	_, err = decisions.Finish(c.st, request, Submitted(t, filled))
	Must(t, err)

	Amend(t, c.st, call.ID(), "Linus")
	delivery, err := call.Wait(t.Context())
	Must(t, err)
	Contains(t, delivery.Text(), "out of date", "Linus")
	call.Ack()
	Equal(t, isThere(c.st.Path("untold", store.Key(request.Project))), false)
}
