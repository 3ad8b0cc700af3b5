// Package dialog asks a form as a series of simple prompts, for hosts that
// have only select and input dialogs and for line-by-line terminals.
package dialog

import (
	"errors"
	"strings"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/live"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/safe"
)

// Kind is what a prompt takes as its reply.
type Kind string

// The kinds of prompt.
const (
	Select      Kind = "select"      // one row
	Multiselect Kind = "multiselect" // any rows
	Input       Kind = "input"       // a text; its rows are commands that an asker need not offer
)

// Row is one thing that can be picked. An option's key is its number; an action's is a word.
type Row struct{ Key, Label string }

// Prompt is one dialog. Its text is safe to print.
type Prompt struct {
	Kind        Kind
	Problem     string // why the last reply was not taken
	Text        string
	Rows        []Row
	Placeholder string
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
	Multiselect bool // else a checkbox is a repeated select with ticks
}

// step says where to go from a prompt.
type step int

const (
	stay step = iota
	forward
	backward
)

type session struct {
	form    *live.Form
	sheet   *sheet.Sheet
	asker   Asker
	opts    Options
	problem string
	err     error // from the asker; once set, nothing more is asked
}

// Run asks the form. Cancelling any prompt cancels it; any other error from the
// asker is returned as it is.
func Run(form *live.Form, asker Asker, opts Options) (answer.Result, error) {
	s := form.Sheet
	d := &session{form: form, sheet: s, asker: asker, opts: opts}
	for q := 0; q < s.Len() && d.err == nil; {
		switch d.question(q, false) {
		case forward:
			q++
		case backward:
			q--
		}
	}
	if d.err == nil && s.EndsOnCommit() && !form.Request.Review && !d.changedElsewhere() {
		return s.Submit(opts.Via)
	}
	for d.err == nil {
		if result, ended := d.review(); ended {
			return result, nil
		}
	}
	if errors.Is(d.err, ErrCancelled) {
		return s.Cancel(opts.Via, answer.ByUser), nil
	}
	return answer.Result{}, d.err
}

// ask reports false if there is no reply.
func (d *session) ask(p Prompt) (reply Reply, replied bool) {
	if d.err != nil {
		return Reply{}, false
	}
	d.form.Save()
	d.problem = strings.TrimSpace(d.form.TakeNotice() + " " + d.problem)
	p.Problem, p.Text, p.Placeholder, d.problem = safe.Text(d.problem), safe.Text(p.Text), safe.Line(p.Placeholder), ""
	for i, row := range p.Rows {
		p.Rows[i].Label = safe.Line(row.Label)
	}
	reply, d.err = d.asker(p)
	return reply, d.err == nil
}

// input asks for a slot's text. What was typed before the asker failed goes into the draft.
func (d *session) input(slot sheet.Slot, p Prompt) (reply Reply, replied bool) {
	p.Kind = Input
	if reply, replied = d.ask(p); !replied && reply.Text != "" {
		d.ok(d.sheet.Write(slot, reply.Text))
	}
	return reply, replied
}

// choose is a select. It returns the key picked, or "" if there is no reply.
func (d *session) choose(text string, rows []Row) string {
	if reply, replied := d.ask(Prompt{Kind: Select, Text: text, Rows: rows}); replied {
		return reply.Keys[0]
	}
	return ""
}

// ok keeps a refusal for the next prompt.
func (d *session) ok(err error) bool {
	if err != nil {
		d.problem = err.Error()
	}
	return err == nil
}

// settled is the step after an action that may have been refused.
func (d *session) settled(err error) step {
	if d.ok(err) {
		return forward
	}
	return stay
}
