package files_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/files"
	. "github.com/parley/parley/internal/testkit"
)

const drawing = `<?xml version="1.0" encoding="ISO-8859-1"?><svg xmlns="http://www.w3.org/2000/svg"><rect/></svg>`

func names(copies []form.Copy) string {
	var all []string
	for _, described := range copies {
		all = append(all, strings.TrimSpace(described.Option+" "+filepath.ToSlash(described.Name)+" "+described.MediaType))
	}
	return strings.Join(all, "; ")
}

func refusalOf(t *testing.T, directory string, paths ...string) string {
	t.Helper()
	asked := Parse(t, `{"prompt": "Right?"}`)
	asked.Questions[0].Files = paths
	_, err := files.Check(asked, directory)
	refused, ok := errors.AsType[*form.Error](err)
	if !ok {
		t.Fatalf("%v gave %v", paths, err)
	}
	return refused.Error()
}

func TestAFormGetsCopiesOfItsFilesAndImagesAsTheyWere(t *testing.T) {
	project := t.TempDir()
	red := PutFile(t, project, "my shot.png", PNG(4, 2, RedPixel))
	PutFile(t, project, "docs/plan.md", []byte("# Plan\n![flow](img/flow.svg) ![gone](secret-name.png)"))
	PutFile(t, project, "docs/img/flow.svg", []byte(drawing))
	PutFile(t, project, "fix.patch", []byte("+a\n"))
	asked := Parse(t, `{"description": "![all](my%20shot.png)", "questions": [{"prompt": "Right?", "files": ["docs/plan.md", "fix.patch"],
		"body": "![x](https://example.com/a.png) ![y](nothing.png) `+"`![z](code.png)`"+`",
		"options": [{"label": "A", "image": "my shot.png", "details": "![again](<my shot.png>)"}, "B"]}]}`)
	folder := files.Folder{Dir: filepath.Join(t.TempDir(), "copies")}
	collected, warnings, err := folder.Collect(asked, project)
	Must(t, err)
	Equal(t, names(collected.Copies), "my shot.png image/png")
	Equal(t, names(collected.Questions[0].Copies),
		"docs/plan.md text/markdown; docs/img/flow.svg image/svg+xml; fix.patch text/x-diff; A my shot.png image/png")
	Equal(t, fmt.Sprint(warnings), `[{questions[0].files[0] local image 2 in "docs/plan.md" does not exist} `+
		`{questions[0] the image "nothing.png" does not exist, so only its Markdown is shown}]`)
	Equal(t, len(asked.Questions[0].Copies), 0)

	Must(t, os.WriteFile(red, PNG(4, 2, BluePixel), 0o600))
	kept, err := folder.Read(collected.Copies[0].ID)
	Must(t, err)
	Equal(t, bytes.Equal(kept, PNG(4, 2, RedPixel)), true)
	Equal(t, len(files.Shown(collected)), 4)
}

func TestABadFileIsRefusedByPathWithAHintAndWithoutItsContent(t *testing.T) {
	project := t.TempDir()
	whole := PNG(40, 20, RedPixel)
	for name, sample := range map[string]struct{ content, fault string }{
		"cut.png":    {string(whole[:len(whole)-20]), "is a damaged or unfinished picture"},
		"lfs.png":    {"version CONTENT", "has the name of a picture"},
		"empty.jpg":  {"", "has the name of a picture"},
		"open.svg":   {`<svg xmlns="http://www.w3.org/2000/svg"><CONTENT>`, "damaged or unfinished SVG"},
		"long.txt":   {strings.Repeat("CONTENT\n", 150_000), "is 1.1 MiB of text, and the limit is 1 MiB"},
		"report.pdf": {"%PDF-1.7 CONTENT", "is neither text nor"},
	} {
		PutFile(t, project, name, []byte(sample.content))
		refusal := refusalOf(t, project, name)
		Contains(t, refusal, `questions[0].files[0]: "`+name+`" `, sample.fault, "hint: ")
		Equal(t, strings.Contains(refusal, "CONTENT"), false)
	}
	Must(t, os.Truncate(PutFile(t, project, "huge.png", whole), 1<<32))
	Contains(t, refusalOf(t, project, "huge.png", ".", "no\x1b.md"),
		"is 4096.0 MiB, and the limit is 20 MiB", `files[1]: "." is a directory`, `"no^[.md" `)
}

func TestTheLimitsOfAFormCountEachFileOnce(t *testing.T) {
	project := t.TempDir()
	var paths []string
	for number := range form.MaxFiles + 1 {
		paths = append(paths, PutFile(t, project, fmt.Sprint(number, ".txt"), nil), fmt.Sprint(number, ".txt"))
	}
	refusal := refusalOf(t, project, paths...)
	Contains(t, refusal, "files[200]", "past the limit of 100 files")
	Equal(t, strings.Contains(refusal, "files[199]"), false)

	paths = nil
	for number := range 6 {
		paths = append(paths, PutFile(t, project, fmt.Sprint(number, ".png"), PNG(1, 1, RedPixel)))
		Must(t, os.Truncate(paths[number], form.MaxFileBytes))
	}
	Contains(t, refusalOf(t, project, paths...), "files[5]", "past the limit of 100 MiB")
}

func TestTextReadsTheSameHoweverItWasSaved(t *testing.T) {
	folder := files.InMemory()
	for _, saved := range []string{"é\n", "\xef\xbb\xbfé\n", "\xff\xfe\xe9\x00\n\x00", "\xfe\xff\x00\xe9\x00\n"} {
		attached, err := folder.Attach("notes.txt", strings.NewReader(saved))
		Must(t, err)
		text, err := folder.Text(attached.ID)
		Must(t, err)
		Equal(t, attached.MediaType+" "+text, "text/plain é\n")
	}
}

type endless struct{}

func (endless) Read(into []byte) (int, error) { return len(into), nil }

func TestAnAttachmentIsKnownByItsContentAndItsNameIsNoPath(t *testing.T) {
	folder := files.Folder{Dir: t.TempDir()}
	attached, err := folder.Attach("../../shot.html", bytes.NewReader(PNG(4, 2, RedPixel)))
	Must(t, err)
	Equal(t, fmt.Sprint(attached.Name, " ", attached.MediaType, " ", filepath.Ext(attached.ID), " ", attached.Width), "shot.html image/png .png 4")
	attached, err = folder.Attach("a.$(x) y", strings.NewReader("\x00\x01"))
	Must(t, err)
	Equal(t, attached.MediaType+filepath.Ext(attached.ID), "application/octet-stream")
	Equal(t, folder.Has(attached.ID), true)

	_, err = folder.Attach("stream\n.bin", endless{})
	Equal(t, err.Error(), `Not attached: "stream .bin" is too large, and the limit is 20 MiB, or 1 MiB for text; make it smaller.`)
	_, err = folder.Read("../" + filepath.Base(folder.Dir) + "/" + attached.ID)
	Is(t, err, files.ErrGone)
}

func TestATemporaryFolderHandsOverThePersonsFileOrTheContent(t *testing.T) {
	folder := files.InMemory()
	own := PutFile(t, t.TempDir(), "log.txt", []byte("by path"))
	byPath, err := folder.AttachPath(own)
	Must(t, err)
	pasted, err := folder.Attach("pasted.txt", strings.NewReader("pasted"))
	Must(t, err)
	result := answer.Result{Answers: []answer.Answer{{Attachments: []answer.Attachment{{Path: byPath.ID}, {Path: pasted.ID}}}}}
	handed := folder.HandedOver(result).Answers[0].Attachments
	Equal(t, handed[0].Path+"|"+string(handed[0].Data), own+"|")
	Equal(t, handed[1].Path+"|"+string(handed[1].Data), "|pasted")
	Equal(t, result.Answers[0].Attachments[0].Path, byPath.ID)

	Must(t, os.WriteFile(own, []byte("changed"), 0o600))
	handed = folder.HandedOver(result).Answers[0].Attachments
	Equal(t, handed[0].Path+"|"+string(handed[0].Data), "|by path")
}

func TestAFileInAFieldThatIsIgnoredIsShownIfItExists(t *testing.T) {
	project := t.TempDir()
	PutFile(t, project, "plan.md", nil)
	PutFile(t, project, "a.diff", nil)
	asked := Parse(t, `{"files": ["a.diff", "deleted.go"], "questions": [{"prompt": "Right?", "file": "plan.md:3", "image": "nginx"}]}`)
	collected, warnings, err := files.InMemory().Collect(asked, project)
	Must(t, err)
	Equal(t, names(collected.Copies)+" | "+names(collected.Questions[0].Copies), "a.diff text/x-diff | plan.md text/markdown")
	Contains(t, fmt.Sprint(warnings), `"plan.md:3" in "file" was shown all the same`)
}

func TestAChangedOriginalIsFoundWithoutNamingWhatAFileHolds(t *testing.T) {
	project := t.TempDir()
	PutFile(t, project, "plan.md", []byte("![flow](flow.png)"))
	for _, name := range []string{"flow.png", "same.png", "gone.png", "changed.png"} {
		PutFile(t, project, name, PNG(1, 1, RedPixel))
	}
	collected, _, err := files.InMemory().Collect(Parse(t, `{"prompt": "Right?", "files": ["plan.md", "same.png", "gone.png", "changed.png"]}`), project)
	Must(t, err)
	PutFile(t, project, "flow.png", PNG(1, 1, BluePixel))
	PutFile(t, project, "changed.png", PNG(1, 1, BluePixel))
	Must(t, os.Remove(filepath.Join(project, "gone.png")))
	Equal(t, fmt.Sprint(files.Hashes{}.Originals(files.Copies(collected), project)), "[{plan.md true} {same.png false} {gone.png false} {changed.png true}]")
}
