// Package pi is the Go half of the extension for pi and Selesai. The extension
// starts one process for each request and they exchange JSON lines.
package pi

import (
	"encoding/json"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
)

// Protocol is the newest version that this binary speaks. It also speaks every
// earlier one, because an installed extension outlives the binary that wrote it.
const Protocol = 1

// message comes from the extension. The first is "describe", "decisions" or "ask".
// After "ask" has opened, "size" starts the wizard and "dialogs" starts the dialogs.
type message struct {
	Op       string `json:"op"`
	Protocol int    `json:"protocol"`
	ToolName string `json:"toolName"`

	Arguments json.RawMessage `json:"arguments"`
	Demo      bool            `json:"demo"`
	Earlier   *details        `json:"earlier"`
	Host      string          `json:"host"`
	Directory string          `json:"directory"`
	Query     string          `json:"query"` // "decisions"
	Session   string          `json:"session"`

	Width int    `json:"width"` // "size"
	Rows  int    `json:"rows"`
	Data  string `json:"data"` // "input"

	Multiselect bool     `json:"multiselect"` // "dialogs"
	Values      []string `json:"values"`      // "reply"; absent for a cancel
}

// details is what pi keeps in its session beside the text that the model gets.
type details struct {
	Form   form.Form     `json:"form"`
	Result answer.Result `json:"result"`
	Echo   echo          `json:"echo"`
}

// event goes to the extension. "tools", "text", "result" and "error" are the last of a process.
type event struct {
	Type    string       `json:"type"`
	Text    string       `json:"text,omitempty"`
	Tools   []definition `json:"tools,omitempty"`
	Lines   []string     `json:"lines,omitempty"`   // "frame"
	Method  string       `json:"method,omitempty"`  // "dialog"
	Options []string     `json:"options,omitempty"` // "dialog"
	Hint    string       `json:"hint,omitempty"`    // "dialog"
	Details *details     `json:"details,omitempty"` // "result"
}

type definition struct {
	Name             string          `json:"name"`
	Description      string          `json:"description"`
	PromptSnippet    string          `json:"promptSnippet"`
	PromptGuidelines []string        `json:"promptGuidelines"`
	Parameters       json.RawMessage `json:"parameters"`
}
