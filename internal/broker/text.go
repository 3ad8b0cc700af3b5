package broker

import (
	"slices"
	"strings"

	"github.com/parley/parley/internal/broker/fit"
	"github.com/parley/parley/internal/store"
	"github.com/parley/parley/internal/text/safe"
)

// Limit is how many Bytes and Lines of text a caller is given. A field that is zero sets no limit.
type Limit = fit.Limit

// DefaultLimit is for a caller whose host is not known.
var DefaultLimit = Limit{Bytes: 15_000}

// doorsOwnWords is the room that News and Page leave.
var doorsOwnWords = Limit{Bytes: 1000, Lines: 10}

// Text is the result and the reminders, for a model. Over the policy's limit it is
// cut, and names files that hold the rest. If no file can be kept, it is whole.
func (d Delivery) Text() string {
	text, _ := d.text()
	return text
}

// IsCut reports whether Text is less than the whole.
func (d Delivery) IsCut() bool {
	_, isCut := d.text()
	return isCut
}

func (d Delivery) text() (text string, isCut bool) {
	caveat := ""
	if d.Superseded {
		caveat, _, _ = strings.Cut(d.Result.Notices[0], "\n")
	}
	whole := d.Result.Text() + paragraphs(d.Reminders)
	text, isCut = d.within(d.resultLimit(), whole, func(job fit.Job) fit.Short { return job.Result(d.Result, caveat) })
	return text + d.legend, isCut
}

// resultLimit leaves room for the pictures and their legend.
func (d Delivery) resultLimit() Limit {
	limit := d.policy.Limit
	if d.Pictures != nil {
		limit.Bytes = min(limit.Bytes, maxTextBesidePictures)
	}
	return limit.Less(Limit{Bytes: len(d.legend), Lines: strings.Count(d.legend, "\n")})
}

// News is the notices and the reminders alone, for a door that words a pending
// result itself. It is cut as Text is, and leaves room for those words.
func (d Delivery) News() string {
	text, _ := d.within(d.policy.Limit.Less(doorsOwnWords), paragraphs(d.news()), fit.Job.NewsAlone)
	return text
}

func (d Delivery) news() []string { return slices.Concat(d.Result.Notices, d.Reminders) }

// within shortens a text that is over a limit, and keeps the files that it then names.
func (d Delivery) within(limit Limit, whole string, shorten func(fit.Job) fit.Short) (text string, isCut bool) {
	if d.texts == nil || limit.Holds(whole) {
		return whole, false
	}
	pathOf := func(text store.Text) string { return d.texts.TextPath(d.Result.ID, text) }
	job := fit.Job{Whole: whole, News: d.news(), Limit: limit, PathOf: pathOf}
	if d.policy.HowToRead != nil {
		job.HowToRead = func(text store.Text) string {
			return d.policy.HowToRead(bookmark{id: d.Result.ID, name: text.Name()}.String())
		}
	}
	short := shorten(job)
	if err := d.texts.KeepTexts(d.Result.ID, short.Files); err != nil {
		d.texts.Report(err)
		return whole, false
	}
	return short.Text, true
}

// storeForTexts is the store whose files the caller can read after the call, or nil.
func (c *Call) storeForTexts() *store.Store {
	if !c.outlivesCall() || safe.Line(c.store.Dir) != c.store.Dir {
		return nil // A path that has to be spelled out would name no file.
	}
	return c.store
}

func paragraphs(texts []string) string {
	var out strings.Builder
	for _, text := range texts {
		out.WriteString("\n" + safe.Text(text) + "\n")
	}
	return out.String()
}
