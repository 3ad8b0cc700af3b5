package wizard

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/config"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/tui/keys"
	"github.com/parley/parley/internal/tui/terminal"
)

// This file takes what the clipboard holds: a picture or files to attach, or else text.

// maxPathBytes is the longest text that is tried as a path.
const maxPathBytes = 4096

// pastesText holds only for the first of the keys that attach, which is the one that pastes elsewhere.
func pastesText(event keys.Event) bool {
	return event.Name == config.Key(config.Anywhere, config.Attach)
}

// pasteClipboard is for a field on a page that takes no files.
func (w *Wizard) pasteClipboard() {
	read := w.opts.Desk.Clipboard
	w.fetch("Reading the clipboard", func() func(time.Time) {
		clipping, err := read()
		return func(time.Time) {
			switch {
			case err != nil:
				w.notice = fmt.Sprintf("Nothing was pasted: %v.", err)
			case clipping.Paths != nil, clipping.Picture != nil:
				w.refuseFile()
			case clipping.Text == "":
				w.notice = "The clipboard has no text."
			default:
				w.paste(clipping.Text)
			}
		}
	})
}

func (w *Wizard) paste(text string) {
	paste := keys.OfPaste(text)
	paste.At = w.glance.now
	w.Update(paste)
}

func (w *Wizard) readClipboard(event keys.Event) {
	desk := w.opts.Desk
	mayPaste := pastesText(event)
	w.fetch("Reading the clipboard", func() func(time.Time) {
		clipping, err := desk.Clipboard()
		if err == nil && clipping.Paths == nil && clipping.Picture == nil {
			isFile := desk.namesFile(clipping.Text)
			return func(time.Time) { w.takeText(clipping.Text, isFile, mayPaste) }
		}
		got := fetched{problems: []string{fmt.Sprintf("Not attached: %v.", err)}}
		if err == nil {
			got = desk.fromClipping(clipping)
		}
		return func(now time.Time) { w.takeClipped(got, now) }
	})
}

func (d Desk) fromClipping(clipping terminal.Clipping) (got fetched) {
	if clipping.Paths != nil {
		var paths []string
		for _, address := range clipping.Paths {
			paths = append(paths, files.Paths(address, d.Directory)...)
		}
		return d.fromPaths(paths)
	}
	copied, err := d.Files.Attach("clipboard."+clipping.Extension, bytes.NewReader(clipping.Picture))
	if err != nil {
		got.refuse("", err)
		return got
	}
	return fetched{copies: []form.Copy{copied}}
}

// namesFile reports whether a text is nothing but the paths of files that exist.
func (d Desk) namesFile(text string) bool {
	if strings.TrimSpace(text) == "" || len(text) > maxPathBytes {
		return false
	}
	return !slices.ContainsFunc(files.Paths(text, d.Directory), func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.Mode().IsRegular()
	})
}

func (w *Wizard) takeClipped(got fetched, now time.Time) {
	if len(got.copies) == 1 && got.paths == nil {
		got.copies[0].Name = w.nameForPasted(got.copies[0])
		w.undrawn = append(w.undrawn, got.copies[0].ID)
	}
	if w.takeFetched(got, now) {
		w.closePath()
	}
}

// nameForPasted numbers the pictures of a form, so that they can be told apart.
func (w *Wizard) nameForPasted(pasted form.Copy) string {
	known := slices.Clone(w.here().removed)
	for _, entry := range w.sheet.Draft().Entries {
		known = append(known, entry.Attachments...)
	}
	if index := slices.IndexFunc(known, func(other form.Copy) bool { return other.ID == pasted.ID }); index >= 0 {
		return known[index].Name
	}
	name := pasted.Name
	for number := 2; slices.ContainsFunc(known, func(other form.Copy) bool { return other.Name == name }); number++ {
		name = fmt.Sprintf("clipboard-%d%s", number, filepath.Ext(pasted.Name))
	}
	return name
}

func (w *Wizard) takeText(text string, isFile, mayPaste bool) {
	takesText := w.overlay == pathOverlay || w.field != nil || w.inProse()
	switch {
	case text != "" && mayPaste && w.filter != nil:
		w.paste(strings.TrimSpace(text)) // A path too, since the options may be files.
	case isFile:
		w.askForPath()
		w.showRefusal(w.path.editor.Update(keys.OfPaste(strings.TrimSpace(text))))
		w.notice = "The clipboard has the path of a file. " + config.Name(config.Key(config.InPath, config.Enter)) + " attaches it."
	case text != "" && mayPaste && takesText:
		w.paste(text)
	default:
		w.askForPath()
		w.notice = noPictureNotice
	}
}
