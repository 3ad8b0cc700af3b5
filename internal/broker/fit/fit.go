// Package fit shortens the text of a result to what its reader is given. Every
// status and choice comes first, and the long texts share the room that is left.
// Whatever is left out is in a file that the text names. The package writes no file itself.
package fit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
)

// Job is a text that is over its limit.
type Job struct {
	Whole  string                  // Whole is the text as it would read with no limit.
	News   []string                // News is the notices and reminders in it.
	Limit  Limit                   // A limit too small for a headline and a path is exceeded.
	PathOf func(store.Text) string // PathOf says where a text will be kept.
	// HowToRead words how a reader gets a text if it may not open the file. It is nil if there is no such way.
	HowToRead func(store.Text) string
}

// Short is a shortened text. It must not be handed over until its files are kept.
type Short struct {
	Text  string
	Files []store.Text
}

// Result shortens the text of a result. The caveat, if any, is a line that is never left out.
func (j Job) Result(result answer.Result, caveat string) Short {
	head := headline(result)
	if caveat != "" {
		head += safe.Line(caveat) + "\n"
	}
	head += j.pointer("This result is too long to pass on whole.")
	free := j.Limit.room().after(head)

	list, long := outline(result)
	passages := j.withNews(long)
	if !holdsAll(free.after(list), passages) {
		list, long = compactList(result, free.after(leftOutAtMost))
		passages = j.withNews(long)
	}
	return j.finish(head+list, passages)
}

// NewsAlone shortens a text that has nothing but news.
func (j Job) NewsAlone() Short {
	return j.finish("\n"+j.pointer("There is more news of earlier forms than can be passed on."), j.withNews(nil))
}

// headline says how the form ended, and when if that was a while ago.
func headline(result answer.Result) string {
	result.Title = safe.Brief(result.Title, startRunes)
	result.Note = ""
	result.Answers = nil
	result.Warnings = nil
	result.Notices = nil
	return result.Text()
}

func (j Job) wholeFile() store.Text { return store.Text{Content: j.Whole, IsNews: len(j.News) > 0} }

func (j Job) pointer(why string) string {
	pointer := why + " All of it is in the file " + j.PathOf(j.wholeFile()) + "\n"
	if j.HowToRead != nil {
		pointer += "To get it in pages instead, " + j.HowToRead(j.wholeFile()) + "\n"
	}
	return pointer
}

// withNews puts the news before the long texts, and gives each the path of its file.
func (j Job) withNews(long []passage) []passage {
	var passages []passage
	for _, news := range j.News {
		passages = append(passages, passage{Text: store.Text{Content: news, IsNews: true}})
	}
	passages = append(passages, long...)
	for i := range passages {
		passages[i].path = j.PathOf(passages[i].Text)
	}
	return passages
}

// finish fills the room after the start of the text with passages.
func (j Job) finish(start string, passages []passage) Short {
	free := j.Limit.room().after(start)
	closing := ""
	if !holdsAll(free, passages) {
		var omitted []passage
		passages, omitted = thoseThatFit(free.after(leftOutAtMost), passages)
		closing = leftOut(omitted)
	}
	share := evenShare(free.after(closing), passages)
	files := []store.Text{j.wholeFile()}
	var out strings.Builder
	for _, p := range passages {
		text, isCut := p.within(share)
		out.WriteString(text)
		if isCut {
			files = append(files, p.Text)
		}
	}
	return Short{start + out.String() + closing, files}
}

const (
	leftOutFormat = "\n[Texts left out for lack of room: %d.%s Read them in the file named at the top.]\n"
	newsLeftOut   = " Some are news of earlier forms, whose answers may have changed."
)

// leftOutAtMost is as long as any line that leftOut makes.
var leftOutAtMost = fmt.Sprintf(leftOutFormat, unlimited, newsLeftOut)

func leftOut(omitted []passage) string {
	if len(omitted) == 0 {
		return ""
	}
	if slices.ContainsFunc(omitted, func(p passage) bool { return p.IsNews }) {
		return fmt.Sprintf(leftOutFormat, len(omitted), newsLeftOut)
	}
	return fmt.Sprintf(leftOutFormat, len(omitted), "")
}
