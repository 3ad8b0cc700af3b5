// Package answer defines the result of a form, as JSON and as text.
package answer

import (
	_ "embed"
	"encoding/json"
	"time"

	"github.com/parley/parley/form"
)

// Version is the version of the result's JSON.
const Version = 1

// Status says how a form ended, or that it has not.
type Status string

// The statuses of a result.
const (
	Submitted Status = "submitted" // The result has every answer.
	Returned  Status = "returned"  // The form was sent back with a note and the answers so far.
	Cancelled Status = "cancelled" // There are no answers, and Reason says why.
	Pending   Status = "pending"   // There are no answers yet.
)

// Reason says who cancelled a form.
type Reason string

// The reasons for a cancel.
const (
	ByUser  Reason = "user"    // The person closed the form.
	Aborted Reason = "aborted" // A program or a signal closed the form.
)

// Via names the surface on which a form ended.
type Via string

// The surfaces.
const (
	ViaTerminal Via = "terminal"
	ViaPlain    Via = "plain"
	ViaBrowser  Via = "browser"
	ViaDialog   Via = "dialog"
	ViaScript   Via = "script"
)

// State says whether one question was settled.
type State string

// The states of an answer.
const (
	Answered   State = "answered"
	Skipped    State = "skipped"    // The question was passed on purpose.
	Unanswered State = "unanswered" // The question was never settled.
	Hidden     State = "hidden"     // The question was not asked, because its showIf did not hold.
)

// Source says where an answer came from.
type Source string

// The sources of an answer.
const (
	FromUser        Source = "user"
	FromDefault     Source = "default"     // The answer was left as the form filled it in.
	FromRecommended Source = "recommended" // The answer was taken by "accept all".
	FromScript      Source = "script"      // The answer came from `parley answer`, or from a pipe in plain mode.
)

// Result is what the asker gets. Only a submitted or returned one has answers:
// one for each question, in form order.
type Result struct {
	Version  int            `json:"version"`
	ID       string         `json:"id"`
	Status   Status         `json:"status"`
	Reason   Reason         `json:"reason,omitempty"`
	Via      Via            `json:"via,omitempty"` // Via is empty if no surface ended the form.
	Title    string         `json:"title"`
	Note     string         `json:"note"` // Note is the person's note on the whole form.
	Answers  []Answer       `json:"answers"`
	Warnings []form.Warning `json:"warnings"`
	// About is the id of the question from which a returned form was sent back. It is empty if that was the review.
	About string `json:"about,omitempty"`
	// Notices tell of earlier answers in the project that the person has since changed, and of shown files that have.
	Notices []string `json:"notices,omitempty"`
	// Scripted says that a program ended the form in the person's place. Use [Result.ByScript], which also knows older results.
	Scripted bool `json:"scripted,omitempty"`
	// Ended is when the form ended. It is zero while the form is pending.
	Ended time.Time `json:"ended,omitzero"`
}

// ByScript reports whether a program, and not the person, submitted the form or sent it back.
func (r Result) ByScript() bool { return r.Scripted || r.Via == ViaScript }

// Answer is the outcome of one question. Notes can be there in any state but Hidden, which carries nothing.
type Answer struct {
	ID      string    `json:"id"`
	GivenID string    `json:"givenId,omitempty"` // GivenID is the id as sent, if it was changed.
	Label   string    `json:"label"`
	Prompt  string    `json:"prompt"`
	Type    form.Type `json:"type"`
	Status  State     `json:"status"`
	Source  Source    `json:"source,omitempty"` // Source is set when the question is answered.
	// Selected is in option order. It is never nil on an answered radio or
	// checkbox; empty with no Other means "none of these".
	Selected  []Choice `json:"selected,omitzero"`
	NotChosen []Choice `json:"notChosen,omitempty"` // NotChosen lists the options that have a response note but were not picked.
	Other     string   `json:"other,omitempty"`
	Text      string   `json:"text,omitempty"`
	Note      string   `json:"note,omitempty"`

	Ranked []Choice    `json:"ranked,omitempty"` // Ranked holds every option of a rank, first to last.
	Number json.Number `json:"number,omitempty"` // Number has the digits as they were typed, and is never rounded.
	Unit   string      `json:"unit,omitempty"`   // Unit is the question's. It is set beside a Number.
	Date   string      `json:"date,omitempty"`   // Date is written as YYYY-MM-DD.

	// Attachments can be there in any state but Hidden. One alone answers a text question.
	Attachments []Attachment `json:"attachments,omitempty"`
}

// Attachment is a file that the person added to an answer.
type Attachment struct {
	Name      string `json:"name"` // Name is only for reading. It is no path.
	MediaType string `json:"mediaType"`
	Bytes     int64  `json:"bytes"`
	// Path is the copy in the store. Where nothing is stored, it is the person's own file, or "" if there is none.
	Path string `json:"path"`
	// Data is the content of a file that has no Path.
	Data []byte `json:"data,omitempty"`
}

// Choice is an option as the result reports it.
type Choice struct {
	Index         int    `json:"index"` // Index counts from 1, as on screen.
	Value         string `json:"value"`
	Label         string `json:"label"`
	PresenterNote string `json:"presenterNote,omitempty"` // PresenterNote comes from the form's author.
	ResponseNote  string `json:"responseNote,omitempty"`  // ResponseNote comes from the person.
}

//go:embed schema.json
var schema string

// Schema returns the JSON Schema of a result.
func Schema() []byte { return []byte(schema) }
