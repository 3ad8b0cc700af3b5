// Package pi is the Go half of the extension for pi and Selesai. The extension
// starts one process for each request and they exchange JSON lines.
package pi

import (
	"encoding/json"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/broker"
)

// Protocol is the newest version that this binary speaks. It also speaks every
// earlier one, because an installed extension outlives the binary that wrote it.
const Protocol = 1

// message comes from the extension. The first is "describe", "decisions", "ask", "open" or "watch".
// After "ask" or "open" has opened a form, "size" starts the wizard and "dialogs" starts the dialogs.
// After the result, "ack" says that pi has it.
type message struct {
	Op       string `json:"op"`
	Protocol int    `json:"protocol"`
	ToolName string `json:"toolName"`
	// Wakes says that the extension runs "watch" and offers "open", so that a form can be left waiting. An older one does neither.
	Wakes bool `json:"wakes"`

	// These belong to "ask".
	Arguments json.RawMessage `json:"arguments"`
	Demo      bool            `json:"demo"`
	Earlier   *details        `json:"earlier"`
	Host      string          `json:"host"`
	Directory string          `json:"directory"`
	Session   string          `json:"session"`
	// Acknowledges says that an "ack" will follow the result. An older extension sends neither.
	Acknowledges bool `json:"acknowledges"`
	// TakesPictures says that the extension passes a result's pictures on. With an older one, the model has only their paths.
	TakesPictures bool `json:"takesPictures"`
	// Composing says that the person was writing a message or using another form in pi, so their next Enter may be meant for that.
	Composing bool `json:"composing"`

	// This belongs to "open".
	ID string `json:"id"`

	// This belongs to "decisions".
	Query string `json:"query"`

	// These belong to "size" and "input".
	Width int    `json:"width"`
	Rows  int    `json:"rows"`
	Data  string `json:"data"`

	// These belong to "dialogs" and "reply". A reply without values is a cancel.
	Multiselect bool     `json:"multiselect"`
	Values      []string `json:"values"`
}

// details is what pi keeps in its session beside the text that the model gets. It holds no file's content.
type details struct {
	Form   form.Form     `json:"form"`
	Result answer.Result `json:"result"`
	Echo   echo          `json:"echo"`
	// Digits is by the index of the question.
	Digits map[int]digits `json:"digits,omitempty"`
}

// event goes to the extension. "tools", "text", "result" and "error" are the last of a process, but for a "notice".
// "notice" is a message for the person, and "write" is a control sequence for pi's terminal. An older extension ignores both.
// "watch" gives "waiting" whenever that list changes, and "wake" with a form's id and the text for the model.
type event struct {
	Type     string           `json:"type"`
	Text     string           `json:"text,omitempty"`
	Tools    []definition     `json:"tools,omitempty"`
	Lines    []string         `json:"lines,omitempty"`    // Lines belong to "frame".
	Details  *details         `json:"details,omitempty"`  // Details belong to "result".
	Pictures []broker.Picture `json:"pictures,omitempty"` // Pictures belong to "result".

	ID      string           `json:"id,omitempty"`
	Waiting []broker.Waiting `json:"waiting,omitempty"`

	// These belong to "dialog".
	Method  string   `json:"method,omitempty"`
	Options []string `json:"options,omitempty"`
	Hint    string   `json:"hint,omitempty"`
}

type definition struct {
	Name             string             `json:"name"`
	Description      string             `json:"description"`
	PromptSnippet    string             `json:"promptSnippet"`
	PromptGuidelines []string           `json:"promptGuidelines"`
	Parameters       *jsonschema.Schema `json:"parameters"`
}
