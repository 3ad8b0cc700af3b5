package broker

import (
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
)

// A form that is asked again with its earlier result shows the files that the result is about.
// A file that has changed since is never shown in the place of one of those, since the answers were not given to it.

// pastFiles finds the files of an earlier asking.
type pastFiles struct {
	stored    files.Folder // This is the zero value if nothing is stored.
	directory string
	lost      []string // These are the names of the attachments that are nowhere.
}

func (b *Broker) copyAsTheyWere(asking *Asking, folder files.Folder) error {
	past := &pastFiles{directory: asking.Directory}
	if b.Keeps() && store.ValidID(asking.Earlier.ID) {
		past.stored = b.shared.Files(asking.Earlier.ID)
	}
	earlier, err := past.copyInto(folder, asking.Form, *asking.Earlier)
	if err != nil {
		return err
	}
	asking.Earlier = &earlier
	asking.notice = past.notice()
	return nil
}

// copyInto fills a folder, and returns the earlier result with only the attachments that it then has.
func (p *pastFiles) copyInto(folder files.Folder, asked form.Form, earlier answer.Result) (answer.Result, error) {
	for _, described := range files.Copies(asked) {
		if err := p.copyShown(folder, described); isUnwritable(err) {
			return earlier, err
		}
	}
	var failure error
	earlier = files.Edited(earlier, func(attached answer.Attachment) (answer.Attachment, bool) {
		id, err := p.copyAttached(folder, attached)
		switch {
		case isUnwritable(err):
			failure = err
		case err != nil:
			p.lost = append(p.lost, `"`+safe.Brief(attached.Name, legendNameRunes)+`"`)
		}
		attached.Path = id
		return attached, err == nil
	})
	return earlier, failure
}

// copyShown falls back on the file itself. An id comes from the content, so a file that has changed does not have it.
func (p *pastFiles) copyShown(folder files.Folder, described form.Copy) error {
	err := folder.Adopt(described.ID, p.stored)
	if err == nil || isUnwritable(err) {
		return err
	}
	now := files.InMemory()
	onlyThis := form.Form{Questions: []form.Question{{Files: []string{described.Name}}}}
	if _, _, err := now.Collect(onlyThis, p.directory); err != nil {
		return err
	}
	return folder.Adopt(described.ID, now)
}

// copyAttached falls back on the person's own file, which is what a result names if nothing was stored.
func (p *pastFiles) copyAttached(folder files.Folder, attached answer.Attachment) (id string, err error) {
	id = files.IDOf(attached)
	if attached.Path == "" {
		return "", files.ErrGone
	}
	if files.ValidID(id) {
		return id, folder.Adopt(id, p.stored)
	}
	own, err := folder.AttachPath(attached.Path)
	if err != nil || own.Bytes != attached.Bytes {
		return "", files.ErrGone
	}
	return own.ID, nil
}

// notice tells the person of the attachments that the form no longer has, or is "".
func (p *pastFiles) notice() string {
	if p.lost == nil {
		return ""
	}
	return "No longer kept, so attach again if wanted: " + strings.Join(p.lost, ", ") + "."
}
