package form

import (
	"encoding/json"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/text/safe"
)

// value is a piece of the input with its path. It points into the source, so
// nothing is built for input that is then refused. The zero value is absent.
type value struct {
	gjson.Result
	path string
}

func (v value) absent() bool {
	return v.Type == gjson.Null || v.Type == gjson.String && strings.TrimSpace(v.Str) == ""
}

func (v value) emptyContainer() bool {
	return v.Type == gjson.JSON && strings.TrimSpace(v.Raw[1:len(v.Raw)-1]) == ""
}

// spelled is a scalar as it was written: 1.10 stays 1.10.
func (v value) spelled() string {
	if v.Type == gjson.String {
		return v.Str
	}
	return v.Raw
}

func (v value) child(name string) string {
	if v.path == "" {
		return safe.Brief(name, 60)
	}
	return v.path + "." + safe.Brief(name, 60)
}

// items are an array's elements; any other value stands for an array of one.
func (v value) items() iter.Seq[value] {
	return func(yield func(value) bool) {
		if !v.IsArray() {
			if !v.absent() {
				yield(value{v.Result, v.path + "[0]"})
			}
			return
		}
		index := -1
		v.ForEach(func(_, item gjson.Result) bool {
			index++
			return yield(value{item, v.path + "[" + strconv.Itoa(index) + "]"})
		})
	}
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

var opensAsJSON = regexp.MustCompile("^\\s*(```\\w*\\s*)?(\\[\\s*[{\"]|\\{\\s*\")")

func holdsJSON(v value) bool {
	if v.Type != gjson.String {
		return false
	}
	text := strings.TrimSpace(v.Str)
	container := strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{")
	return opensAsJSON.MatchString(text) || container && json.Valid([]byte(text))
}

// unstring opens a list or object that was sent as a string of JSON.
func (p *parser) unstring(v value) (opened value, ok bool) {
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

func parseJSON(text string) gjson.Result { return gjson.Parse(strings.TrimSpace(text)) }

func orInput(path string) string {
	if path == "" {
		return "input"
	}
	return path
}

// field is an object's member under the best of the spellings it came in.
type field struct {
	value
	rank int
}

type fields map[string]field

// fields reads an object's members by meaning, leaving out null and blank ones.
func (p *parser) fields(object value, table spellingTable) fields {
	found := fields{}
	object.ForEach(func(name, member gjson.Result) bool {
		given := value{member, object.child(name.Str)}
		if given.absent() || given.emptyContainer() {
			return true
		}
		spelling, known := table.find(name.Str)
		if !known {
			p.warn(given.path, "unknown field, ignored")
			return true
		}
		best := field{given, spelling.rank}
		if rival, taken := found[spelling.meaning]; taken {
			best = p.settle(rival, best)
		}
		found[spelling.meaning] = best
		return true
	})
	return found
}

// settle picks between two members that mean the same thing.
func (p *parser) settle(best, other field) field {
	if other.rank < best.rank {
		best, other = other, best
	}
	bestFlag, bestIsFlag := asFlag(best.value)
	otherFlag, otherIsFlag := asFlag(other.value)
	bothFlags := bestIsFlag && otherIsFlag
	switch {
	case best.spelled() == other.spelled(), bothFlags && bestFlag == otherFlag:
	case best.rank == other.rank:
		p.refuse(other.path, "is given twice, with different values", "give it once")
	case bothFlags:
		p.refuse(other.path, "contradicts "+best.path, "give only one of them")
	default:
		p.warn(other.path, "ignored, because %s is given too", best.path)
	}
	return best
}

// meanings lists which of a table's meanings an object has, reporting nothing.
func meanings(object value, table spellingTable) map[string]value {
	found := map[string]value{}
	object.ForEach(func(name, member gjson.Result) bool {
		if spelling, known := table.find(name.Str); known && member.Type != gjson.Null {
			found[spelling.meaning] = value{Result: member}
		}
		return true
	})
	return found
}

func (p *parser) text(v value) string {
	if v = v.single(); v.absent() {
		return ""
	}
	if v.Type == gjson.JSON {
		p.refuse(v.path, "is a list or an object", "give one string")
		return ""
	}
	return v.spelled()
}

// prose is text that may also come as a list of lines, each put after bullet.
func (p *parser) prose(v value, bullet string) string {
	if v = v.single(); !v.IsArray() {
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
