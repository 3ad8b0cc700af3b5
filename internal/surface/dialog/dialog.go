// Package dialog asks a form as a series of simple prompts, for hosts that
// have only select and input dialogs and for line-by-line terminals.
package dialog

import (
	"errors"
	"slices"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store/live"
	"github.com/parley/parley/internal/text/safe"
)

// Kind is what a prompt takes as its reply.
type Kind string

// The kinds of prompt.
const (
	Select      Kind = "select"      // The reply is one row.
	Multiselect Kind = "multiselect" // The reply is any number of rows.
	Order       Kind = "order"       // The reply is every option, first to last, or else one of the other rows.
	Input       Kind = "input"       // The reply is a text. The rows are commands that an asker need not offer.
)

// Row is one thing that can be picked. An option's key is its number; an action's is a word.
type Row struct {
	Key   string
	Label string
	Name  string // Name is an option's own label, without the remarks that Label adds.
}

// Prompt is one dialog. Its text is safe to print.
type Prompt struct {
	Kind        Kind
	Problem     string // Problem says why the last reply was not taken, or how it was understood.
	Text        string
	Rows        []Row
	Placeholder string
	OneLine     bool // OneLine says that an input takes a number or a date.
	ShowsMore   bool // ShowsMore says that the question's extras are shown already, so that no row offers them.
	NotAll      bool // NotAll says that a multiselect has more options than may be ticked.
	// Unforeseen says that the person expected another prompt, so a reply that is already waiting was not meant for this one.
	Unforeseen bool
	// Files is nil unless the asker has [Options.FileCommands]. Its remarks then belong under the text.
	Files *FileCommands
	// Reworded, if set, is the text as it reads after one of those commands.
	Reworded func() string
}

// Reply holds the keys of the rows picked, or else the text.
type Reply struct {
	Keys []string
	Text string
}

// ErrCancelled is what an Asker returns when the person closes a prompt.
var ErrCancelled = errors.New("cancelled")

// Asker shows a prompt until it has a reply of the prompt's kind, naming only its rows.
// With an error it returns any text that was typed so far.
type Asker func(Prompt) (Reply, error)

// Options describe the asker.
type Options struct {
	Via         answer.Via
	Multiselect bool // Without Multiselect, a checkbox is a repeated select with ticks.
	Orders      bool // Without Orders, a rank is a select for each place.
	// FileCommands says that the asker offers [Prompt.Files]. Without it, attachments are only listed.
	FileCommands bool
}

const otherQuestionsNow = "An answer was changed somewhere else, and with it the questions that are asked."

type session struct {
	form  *live.Form
	sheet *sheet.Sheet
	asker Asker
	opts  Options

	at          sheet.Position
	typed       map[sheet.Slot]string // This is the last reply for each field.
	problem     string                // The next prompt shows this.
	unforeseen  bool                  // This goes into the next prompt.
	showsExtras map[int]bool          // These are the questions whose extras the person has asked for.
	markedRows  map[int][]Row         // This is the row for keeping its ticks, if any, that each checkbox had last.
	result      *answer.Result
	err         error // This is the asker's error. Once it is set, nothing more is asked or done.
}

// Run asks the form. Cancelling any prompt cancels it; any other error from the
// asker is returned as it is.
func Run(form *live.Form, asker Asker, opts Options) (answer.Result, error) {
	d := &session{form: form, sheet: form.Sheet, asker: asker, opts: opts, at: form.Sheet.Start()}
	d.typed = map[sheet.Slot]string{}
	d.showsExtras = map[int]bool{}
	d.markedRows = map[int][]Row{}
	last := d.at
	for d.result == nil && d.err == nil {
		d.catchUp(last)
		last = d.at
		if d.at.OnReview() {
			d.review()
		} else {
			d.question(d.sheet.Page(d.at.Page))
		}
	}
	switch {
	case errors.Is(d.err, ErrCancelled):
		return d.sheet.Cancelled(opts.Via), nil
	case d.err != nil:
		return answer.Result{}, d.err
	}
	return *d.result, nil
}

// catchUp takes in what other surfaces did while the last prompt was up. The reply to that
// prompt is in the sheet by now, so it is kept even if its question turns out to be hidden.
func (d *session) catchUp(last sheet.Position) {
	asked := d.sheet.Visible()
	d.form.SyncNow()
	if slices.Equal(asked, d.sheet.Visible()) {
		return
	}
	d.unforeseen = true
	d.at = d.sheet.Nearest(d.at)
	d.problem = otherQuestionsNow
	if !d.sheet.Shows(last.Page) {
		d.showRefusal(sheet.ErrHidden)
	}
}

// do sends an action to the sheet and follows its step. It reports whether the action was taken.
func (d *session) do(action sheet.Action) bool {
	if d.err != nil {
		return false
	}
	action.At = d.at
	action.Via = d.opts.Via
	step, err := d.sheet.Do(action)
	if step.SendsAnswers() {
		// A prompt is not redrawn, so the person cannot have seen what came in while it was up.
		changedElsewhere := d.form.SyncNow()
		if changedElsewhere {
			step = sheet.Step{To: &sheet.Position{Page: sheet.ReviewPage}}
			err = sheet.ErrChanged
		}
	}
	if step.To != nil {
		d.at = *step.To
	}
	d.result = step.Result
	if step.Notice != "" {
		d.problem = step.Notice
	}
	d.showRefusal(err)
	if err != nil && !d.at.OnReview() && d.sheet.Page(d.at.Page).Problem != "" {
		d.unforeseen = true
	}
	return err == nil
}

// showRefusal keeps an error for the next prompt. It does nothing for nil.
func (d *session) showRefusal(err error) {
	if err != nil {
		d.problem = err.Error()
	}
}

// ask reports false if there is no reply.
func (d *session) ask(p Prompt) (reply Reply, replied bool) {
	if d.err != nil {
		return Reply{}, false
	}
	d.form.SaveNow()
	messages := []string{d.form.Warning(), d.form.TakeNotice(), d.problem}
	p.Problem = safe.Text(strings.Join(slices.DeleteFunc(messages, func(message string) bool { return message == "" }), "\n"))
	d.problem = ""
	p.Unforeseen = d.unforeseen
	p.ShowsMore = d.showsExtras[d.at.Page]
	d.unforeseen = false
	if d.opts.FileCommands {
		p.Files = &FileCommands{d}
	}
	p.Text = safe.Text(p.Text)
	p.Placeholder = safe.Line(p.Placeholder)
	for i, row := range p.Rows {
		p.Rows[i].Label = safe.Line(row.Label)
	}
	reply, d.err = d.asker(p)
	return reply, d.err == nil
}

// choose shows a select. It returns the key picked, or "" if there is no reply.
func (d *session) choose(text string, rows []Row) string {
	reply, replied := d.ask(Prompt{Kind: Select, Text: text, Rows: rows})
	if !replied {
		return ""
	}
	return reply.Keys[0]
}
