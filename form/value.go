package form

import (
	"encoding/json"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/text/lazy"
	"github.com/parley/parley/internal/text/safe"
)

// value is a piece of the input with its path. It points into the source, so
// nothing is built for input that is then refused. The zero value is absent.
type value struct {
	gjson.Result
	path string
}

// absent reports whether the value is missing, null or a blank string.
func (v value) absent() bool {
	return v.Type == gjson.Null || v.Type == gjson.String && strings.TrimSpace(v.Str) == ""
}

func (v value) emptyContainer() bool {
	return v.Type == gjson.JSON && strings.TrimSpace(v.Raw[1:len(v.Raw)-1]) == ""
}

// spelled returns a scalar as it was written, so the number 1.10 stays "1.10".
func (v value) spelled() string {
	if v.Type == gjson.String {
		return v.Str
	}
	return v.Raw
}

// child returns the path of the member with the given name.
func (v value) child(name string) string {
	if v.path == "" {
		return safe.Brief(name, 60)
	}
	return v.path + "." + safe.Brief(name, 60)
}

// items yields an array's elements. Any other value stands for an array of one.
func (v value) items() iter.Seq[value] {
	return func(yield func(value) bool) {
		for index, element := range v.elements() {
			if !yield(v.item(index, element)) {
				return
			}
		}
	}
}

// elements is items without their paths.
func (v value) elements() iter.Seq2[int, gjson.Result] {
	return func(yield func(int, gjson.Result) bool) {
		if !v.IsArray() {
			if !v.absent() {
				yield(0, v.Result)
			}
			return
		}
		index := -1
		v.ForEach(func(_, element gjson.Result) bool {
			index++
			return yield(index, element)
		})
	}
}

func (v value) item(index int, element gjson.Result) value {
	return value{element, v.path + "[" + strconv.Itoa(index) + "]"}
}

// count is the number of items, counted no further than one past limit.
func (v value) count(limit int) int {
	if v.absent() {
		return 0
	}
	if !v.IsArray() {
		return 1
	}
	count := 0
	v.ForEach(func(_, _ gjson.Result) bool {
		count++
		return count <= limit
	})
	return count
}

// single unwraps an array of one.
func (v value) single() value {
	for v.IsArray() && v.count(1) == 1 {
		v.Result = v.Get("0")
	}
	return v
}

var opensAsJSON = lazy.Pattern("^\\s*(```\\w*\\s*)?(\\[\\s*[{\"]|\\{\\s*\")")

// holdsJSON reports whether v is a string that is meant as a JSON list or object,
// even a broken one.
func holdsJSON(v value) bool {
	if v.Type != gjson.String {
		return false
	}
	text := strings.TrimSpace(v.Str)
	container := strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{")
	return opensAsJSON().MatchString(text) || container && json.Valid([]byte(text))
}

// unstring decodes a list or object that was sent as a string of JSON, and returns
// any other value as it is. If the JSON is broken, it refuses the form and ok is false.
func (p *parser) unstring(v value) (decoded value, ok bool) {
	if !holdsJSON(v) {
		return v, true
	}
	text, refused := strictJSON([]byte(v.Str))
	if refused != nil {
		problem := refused.Problems[0]
		p.refuse(orInput(v.path), "in this string of JSON, at "+problem.Path+": "+problem.Message,
			"send it as JSON itself, not inside a string; "+problem.Hint)
		return value{}, false
	}
	return value{parseJSON(text), v.path}, true
}

// opened is unstring for a look ahead: broken JSON stays a string, and nothing is reported.
func opened(v value) value {
	if holdsJSON(v) {
		if text, refused := strictJSON([]byte(v.Str)); refused == nil {
			v.Result = parseJSON(text)
		}
	}
	return v
}

// byPosition turns an object whose names count up from 0 or 1 into the list that it stands for.
func byPosition(v value) value {
	var items []string
	next := 0
	for member := range v.members() {
		if len(items) == 0 && member.name == "1" {
			next = 1
		}
		if member.name != strconv.Itoa(next) {
			return v
		}
		items = append(items, member.Raw)
		next++
	}
	if len(items) == 0 {
		return v
	}
	return listOf(items, v.path)
}

// listOf makes a list from pieces of JSON.
func listOf(items []string, path string) value {
	return value{parseJSON("[" + strings.Join(items, ",") + "]"), path}
}

// asJSON writes a string as JSON.
func asJSON(text string) string { return string(gjson.AppendJSONString(nil, text)) }

func parseJSON(text string) gjson.Result { return gjson.Parse(strings.TrimSpace(text)) }

func orInput(path string) string {
	if path == "" {
		return "input"
	}
	return path
}

// text reads a scalar as a string, and refuses a list or an object.
func (p *parser) text(v value) string {
	v = v.single()
	if v.absent() {
		return ""
	}
	if v.Type == gjson.JSON {
		p.refuse(v.path, "is a list or an object", "give one string")
		return ""
	}
	return v.spelled()
}

// prose reads text that may also come as a list. Each item of a list becomes a
// line that starts with bullet.
func (p *parser) prose(v value, bullet string) string {
	v = v.single()
	if !v.IsArray() {
		return p.text(v)
	}
	var lines []string
	for item := range v.items() {
		lines = append(lines, bullet+p.text(item))
	}
	p.warn(v.path, "a list was joined into one text; give one string")
	if joined := strings.Join(lines, "\n"); strings.TrimSpace(joined) != "" {
		return joined
	}
	return ""
}

func asFlag(v value) (flag, ok bool) {
	word := strings.TrimSpace(v.single().spelled())
	flag = strings.EqualFold(word, "true")
	return flag, flag || strings.EqualFold(word, "false")
}

func (p *parser) flag(v value, fallback bool) bool {
	if v.single().absent() {
		return fallback
	}
	flag, ok := asFlag(v)
	if !ok {
		p.refuse(v.path, quoted(v.spelled())+" is not true or false", "use true or false, or leave it out")
	}
	return flag
}

// isYes and isNo read a word in lower case more loosely than asFlag.
func isYes(word string) bool { return slices.Contains([]string{"true", "yes", "on", "1"}, word) }

func isNo(word string) bool { return slices.Contains([]string{"false", "no", "off", "0"}, word) }
