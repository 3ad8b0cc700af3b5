package listing_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/surface/listing"

	. "github.com/parley/parley/internal/testkit"
)

func named(origins ...store.Origin) []string {
	askers := listing.Among(origins)
	askers.Window = func(h store.Header) string { return h.Pane.ID }
	var names []string
	for _, origin := range origins {
		names = append(names, strings.Join(askers.Origin(store.Header{Origin: origin}), ","))
	}
	return names
}

func TestProjectsGetOnlyAsMuchPathAsTellsThemApart(t *testing.T) {
	for paths, want := range map[string]string{
		"/a/api /a/web /a/api":         "api web api",
		"/work/api /play/api /a/web":   "work/api play/api web",
		"/a/x/api /b/x/api /b/y/api":   "a/x/api b/x/api y/api",
		"/api /work/api /old/work/api": "/api /work/api old/work/api",
		"/ /a":                         "/ a",
	} {
		var origins []store.Origin
		for path := range strings.FieldsSeq(paths) {
			origins = append(origins, store.Origin{Project: filepath.FromSlash(path)})
		}
		Equal(t, strings.Join(named(origins...), " "), filepath.FromSlash(want))
	}
}

func TestOnlyConversationsThatLookAlikeAreTagged(t *testing.T) {
	one := store.Origin{Project: "api", Agent: "Codex", Asker: "one", Pane: store.Pane{Server: "/s,1,0", ID: "%1"}}
	older := store.Origin{Project: "api", Agent: "Codex", Conversation: "two"}
	unknown := store.Origin{Project: "api", Agent: "Codex"}
	otherAgent := store.Origin{Project: "api", Agent: "pi", Asker: "three"}
	otherBranch := store.Origin{Project: "api", Branch: "topic", Agent: "Codex", Asker: "four"}
	Equal(t, strings.Join(named(one, one, otherAgent, otherBranch), "|"), "api,Codex|api,Codex|api,pi|api,topic,Codex")
	Equal(t, strings.Join(named(unknown, unknown), "|"), "api,Codex|api,Codex")
	want := fmt.Sprintf("api %s,Codex,%%1|api %s,Codex|api,Codex|api,pi", listing.Tag(one), listing.Tag(older))
	Equal(t, strings.Join(named(one, older, unknown, otherAgent), "|"), want)
}

func TestTagsGrowUntilTheyDiffer(t *testing.T) {
	var origins []store.Origin
	for i := range 2000 {
		origins = append(origins, store.Origin{Project: "api", Asker: fmt.Sprint(i)})
	}
	distinct := map[string]bool{}
	for i, name := range named(origins...) {
		Contains(t, name, listing.Tag(origins[i]))
		distinct[name] = true
	}
	Equal(t, len(distinct), len(origins))
}
