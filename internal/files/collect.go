package files

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/markdown"
	"github.com/parley/parley/internal/text/safe"
	"github.com/parley/parley/internal/text/typed"
)

// maxReported bounds the problems and the warnings of one form's files.
const maxReported = 20

// writesAtOnce bounds the files that are in memory.
const writesAtOnce = 4

// maxImagesInFiles keeps a form small whose many options each name one Markdown file with many images.
const maxImagesInFiles = 10_000

// Collect copies every file that a checked form shows into the folder, and returns the form with
// their descriptions. Paths are relative to a directory. A refusal is a [*form.Error], and a folder that cannot be written gives [CannotKeep].
//
// A Markdown image that cannot be shown is only a warning, since its text may just be an example.
func (f Folder) Collect(asked form.Form, directory string) (form.Form, []form.Warning, error) {
	c := collector{put: f.put, directory: directory}
	return c.form(asked)
}

// Check is Collect without making the copies.
func Check(asked form.Form, directory string) ([]form.Warning, error) {
	c := collector{put: func(string, []byte) error { return nil }, directory: directory}
	_, warnings, err := c.form(asked)
	return warnings, err
}

type collector struct {
	put       func(id string, data []byte) error
	directory string

	taken         map[string]taken // Each path is read once, however often the form names it.
	count         int
	bytes         int64
	imagesInFiles int
	refused       form.Error
	warnings      []form.Warning
	// The copies are written side by side, since each mostly waits for the disk.
	writing errgroup.Group
}

// taken is what came of reading one file.
type taken struct {
	copy   form.Copy
	images []string // These are the local images of a Markdown file.
	err    error
}

func (c *collector) form(asked form.Form) (form.Form, []form.Warning, error) {
	c.taken = map[string]taken{}
	c.writing.SetLimit(writesAtOnce)
	asked.Questions = slices.Clone(asked.Questions)
	// Named files come first, so that images do not use up the limits before them.
	for q := range asked.Questions {
		c.named(&asked.Questions[q], q)
	}
	asked.Copies = c.misplaced(nil, "", asked.Extras)
	asked.Copies = c.images(asked.Copies, "description", "", asked.Description)
	for q := range asked.Questions {
		c.embedded(&asked.Questions[q], q)
	}
	failure := c.writing.Wait()
	switch {
	case c.refused.Problems != nil:
		return form.Form{}, nil, &c.refused
	case failure != nil:
		return form.Form{}, nil, failure
	}
	return asked, c.warnings, nil
}

// named copies the files in a question's fields "files" and "file".
func (c *collector) named(question *form.Question, q int) {
	question.Copies = nil
	for index, path := range question.Files {
		question.Copies = c.file(question.Copies, fmt.Sprintf("questions[%d].files[%d]", q, index), "", path)
	}
	for index := range question.Options {
		if option := &question.Options[index]; option.File != "" {
			question.Copies = c.file(question.Copies, fmt.Sprintf("questions[%d].options[%d].file", q, index), option.Value, option.File)
		}
	}
}

// embedded copies the files that a question mentions in its texts.
func (c *collector) embedded(question *form.Question, q int) {
	place := fmt.Sprintf("questions[%d]", q)
	question.Copies = c.misplaced(question.Copies, place, question.Extras)
	question.Copies = c.images(question.Copies, place, "", question.Context, question.Prompt, question.Body, question.Recommendation, question.Caveats)
	for index := range question.Options {
		option := &question.Options[index]
		question.Copies = c.images(question.Copies, place, option.Value, option.Description, option.Details)
	}
}

// misplaced shows the files in a field such as a question's "file" or a form's "files". Parse ignores those fields, since
// a form may use them for something else. So a path there that cannot be shown is no fault.
func (c *collector) misplaced(copies []form.Copy, place string, extras []form.Extra) []form.Copy {
	for _, extra := range extras {
		if !slices.Contains([]string{"file", "files", "image", "images"}, strings.ToLower(extra.Name)) {
			continue
		}
		for line := range strings.Lines(extra.Text) {
			path := strings.TrimSpace(strings.TrimPrefix(line, "- "))
			if !typed.IsRemote(path) && c.take(path).err == nil {
				copies = c.file(copies, place, "", path)
				c.warn(place, fmt.Sprintf(`%s in %s was shown all the same; it belongs in a question's "files"`, quoted(path), quoted(extra.Name)))
			}
		}
	}
	return copies
}

// file adds a named file to some copies, and after it the images in it.
func (c *collector) file(copies []form.Copy, place, option, path string) []form.Copy {
	path = meant(path, c.directory)
	got := c.take(path)
	if refused, ok := errors.AsType[refusal](got.err); ok {
		c.refuse(form.Problem{Path: place, Message: quoted(path) + " " + refused.fault, Hint: refused.hint})
		return copies
	}
	copies = withCopy(copies, got.copy, path, option)
	for index, image := range got.images {
		c.imagesInFiles++
		if c.imagesInFiles > maxImagesInFiles {
			c.warn(place, "some images in "+quoted(path)+" are not shown, because the form has too many")
			break
		}
		if !filepath.IsAbs(image) {
			image = filepath.Join(filepath.Dir(path), image)
		}
		// The warning must not name the image, since that would give a model some of the file's content.
		if embedded := c.take(image); embedded.err == nil {
			embedded.copy.Within = path
			copies = withCopy(copies, embedded.copy, image, option)
		} else {
			c.warn(place, fmt.Sprintf("local image %d in %s %v", index+1, quoted(path), embedded.err))
		}
	}
	return copies
}

func (c *collector) images(copies []form.Copy, place, option string, texts ...string) []form.Copy {
	for _, text := range texts {
		for _, path := range markdown.LocalImages(text) {
			if got := c.take(path); got.err == nil {
				copies = withCopy(copies, got.copy, path, option)
			} else {
				c.warn(place, fmt.Sprintf("the image %s %v, so only its Markdown is shown", quoted(path), got.err))
			}
		}
	}
	return copies
}

func withCopy(copies []form.Copy, added form.Copy, name, option string) []form.Copy {
	added.Name = name
	added.Option = option
	// Searching all of them would be slow where 100,000 options have an icon, and a repeat does no harm.
	if slices.Contains(copies[max(0, len(copies)-form.MaxFiles):], added) {
		return copies
	}
	return append(copies, added)
}

func (c *collector) take(path string) taken {
	path = find(path, c.directory)
	got, known := c.taken[path]
	if !known {
		got = c.read(path)
		c.taken[path] = got
	}
	return got
}

func (c *collector) read(path string) taken {
	const fewer = "show fewer or smaller files, or ask in several forms"
	if c.count == form.MaxFiles {
		return taken{err: refusal{"is past the limit of 100 files for a form", fewer}}
	}
	data, err := readFile(path)
	if err != nil {
		return taken{err: err}
	}
	described, err := describe(path, data)
	switch {
	case err != nil:
		return taken{err: err}
	case !described.IsPicture() && !described.IsText():
		return taken{err: refusal{"is neither text nor a PNG, JPEG, GIF, WebP or SVG picture", "convert it, or give its path in the question's text"}}
	case c.bytes+described.Bytes > form.MaxFilesBytes:
		return taken{err: refusal{"is past the limit of 100 MiB for a form's files", fewer}}
	}
	c.count++
	c.bytes += described.Bytes
	if c.refused.Problems == nil {
		c.writing.Go(func() error { return c.put(described.ID, data) })
	}
	got := taken{copy: described}
	if described.MediaType == "text/markdown" {
		got.images = markdown.LocalImages(decodeText(data))
	}
	return got
}

func (c *collector) refuse(problem form.Problem) {
	if len(c.refused.Problems) == maxReported {
		c.refused.More++
		return
	}
	c.refused.Problems = append(c.refused.Problems, problem)
}

func (c *collector) warn(place, message string) {
	warning := form.Warning{Path: place, Message: message}
	if len(c.warnings) < maxReported && !slices.Contains(c.warnings, warning) {
		c.warnings = append(c.warnings, warning)
	}
}

func quoted(path string) string { return `"` + safe.Brief(path, pathRunes) + `"` }

// Copies lists every copy that a form shows.
func Copies(asked form.Form) []form.Copy {
	copies := slices.Clone(asked.Copies)
	for q := range asked.Questions {
		copies = append(copies, asked.Questions[q].Copies...)
	}
	return copies
}

// Shown lists the ids of those copies, each once.
func Shown(asked form.Form) []string {
	var ids []string
	for _, shown := range Copies(asked) {
		ids = append(ids, shown.ID)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
