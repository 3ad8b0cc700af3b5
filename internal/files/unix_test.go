//go:build unix

package files_test

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/parley/parley/internal/files"
	. "github.com/parley/parley/internal/testkit"
)

func TestAPipeAndADeviceAreRefusedWithoutBeingRead(t *testing.T) {
	project := t.TempDir()
	pipe := filepath.Join(project, "pipe.png")
	Must(t, syscall.Mkfifo(pipe, 0o600))
	Contains(t, refusalOf(t, project, "pipe.png", "/dev/zero"), `"pipe.png" is a pipe`, `"/dev/zero" is a device`)
	_, err := files.InMemory().AttachPath(pipe)
	Contains(t, err.Error(), `Not attached: "pipe.png" is a pipe`)
}

func TestAPathIsReadAsPeopleTypeAndDropIt(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	for _, name := range []string{"a b.png", "it's.png", "c.png", "Shot 9.41\u202fAM.png", "$HOME.png"} {
		PutFile(t, home, name, nil)
	}
	for typed, want := range map[string]string{
		"a b.png":                             "a b.png",
		` a\ b.png `:                          "a b.png",
		`"~/a b.png"`:                         "a b.png",
		"'" + home + "/a b.png' ":             "a b.png",
		"file://" + home + "/a%20b.png\r\n":   "a b.png",
		"it's.png":                            "it's.png",
		`'it'\''s.png'`:                       "it's.png",
		"Shot\\ 9.41\u202fAM.png":             "Shot 9.41\u202fAM.png",
		"$HOME.png":                           "$HOME.png",
		`'a b.png' ~/c.png`:                   "a b.png|c.png",
		"c.png, a\\ b.png":                    "c.png|a b.png",
		"Shot 9.41 AM.png":                    "Shot 9.41\u202fAM.png",
		"$HOME/c.png":                         "c.png",
		"`c.png`":                             "c.png",
		"@c.png:12-30":                        "c.png",
		"c.png#L1-L3":                         "c.png",
		"a%20b.png":                           "a b.png",
		"c.png gone.png":                      "c.png|gone.png",
		"c.png is wrong at step 3":            "c.png is wrong at step 3",
		"c.png isn't right":                   "c.png isn't right",
		"compare c.png with c.png":            "compare c.png with c.png",
		"c.png and gone.png":                  "c.png|and|gone.png",
		"no such file.png":                    "no such file.png",
		"https://example.com/a.png":           "https://example.com/a.png",
		"file://elsewhere.example/share/a.md": "file://elsewhere.example/share/a.md",
		"  ":                                  "",
	} {
		Equal(t, strings.ReplaceAll(strings.Join(files.Paths(typed, home), "|"), home+"/", ""), want)
	}
	_, err := files.InMemory().AttachPath("https://example.com/a.png")
	Contains(t, err.Error(), "is not on this machine")
}
