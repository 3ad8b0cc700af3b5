package hook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/text/safe"
)

// fileFields are the names that package form reads as paths.
var fileFields = []string{"files", "file", "image"}

// keepPathsAsExtras leaves the paths in a question readable, like any field that the host's tool does not have. No file is opened.
func (q question) keepPathsAsExtras(index int) {
	asked := &q.asking.Form.Questions[index]
	if asked.Files != nil {
		text := asked.Files[0]
		if len(asked.Files) > 1 {
			text = "- " + strings.Join(asked.Files, "\n- ")
		}
		asked.Extras = append(asked.Extras, form.Extra{Name: fileFieldIn(q.sent[index]), Text: text})
		asked.Files = nil
	}
	for row := range asked.Options {
		option := &asked.Options[row]
		if option.File == "" {
			continue
		}
		field := fileFieldIn(q.sent[index].Get(fmt.Sprint("options.", row)))
		name := field + ` of option "` + safe.Brief(option.Label, 60) + `"`
		asked.Extras = append(asked.Extras, form.Extra{Name: name, Text: option.File})
		option.File = ""
	}
}

// fileFieldIn is the name under which an object has its paths.
func fileFieldIn(object gjson.Result) string {
	for name := range object.ForEach {
		if slices.Contains(fileFields, strings.ToLower(name.Str)) {
			return name.Str
		}
	}
	return "file"
}
