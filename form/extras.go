package form

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/text/lazy"
	"github.com/parley/parley/internal/text/safe"
)

// Limits on the text that is kept from ignored fields.
const (
	maxExtraBytes  = 64 << 10 // This holds for one field.
	maxExtrasBytes = 1 << 20  // This holds for one form.
	maxExtras      = 1000
)

// leftOut stands for all the extras past a limit.
var leftOut = Extra{Name: "more", Text: "Further fields were left out, because the form has too many."}

// keeper gathers the text of ignored fields.
type keeper struct {
	extras    []Extra // These have not been handed to a question or the form yet.
	keptCount int
	keptBytes int
}

// ignore tells the agent that a field has no effect, and keeps any text in it for the person.
func (p *parser) ignore(f field, format string, args ...any) {
	p.warn(f.path, format, args...)
	if !isMachineName(f.name) && holdsText(f.Result) {
		var text strings.Builder
		outline(&text, f.Result, "")
		p.keep(safe.Brief(f.name, 60), strings.Trim(text.String(), "\n"))
	}
}

func (k *keeper) keep(name, text string) {
	if k.keptCount >= maxExtras || k.keptBytes >= maxExtrasBytes {
		// A question starts with no extras, so each one that loses some says so.
		if len(k.extras) == 0 || k.extras[len(k.extras)-1] != leftOut {
			k.extras = append(k.extras, leftOut)
		}
		return
	}
	if len(text) > maxExtraBytes {
		text = strings.ToValidUTF8(text[:maxExtraBytes], "") + "\n[The rest was left out.]"
	}
	k.keptCount++
	k.keptBytes += len(text)
	k.extras = append(k.extras, Extra{name, text})
}

// extrasOf returns what is kept while read runs, which then belongs to nothing else.
func (k *keeper) extrasOf(read func()) []Extra {
	outer := k.extras
	k.extras = nil
	read()
	kept := k.extras
	k.extras = outer
	return kept
}

// nameExtrasAfter says of the extras from some index on that they are an option's.
func (k *keeper) nameExtrasAfter(o Option, from int) {
	for i := from; i < len(k.extras); i++ {
		if k.extras[i] != leftOut {
			k.extras[i].Name = optionPart(o, k.extras[i].Name)
		}
	}
}

func optionPart(o Option, name string) string { return name + " of option " + quoted(o.Label) }

// keepGiven keeps the extras of a form that was checked before, exactly as they are.
func (k *keeper) keepGiven(list field) {
	var given []Extra
	for item := range list.items() {
		given = append(given, Extra{item.Get("name").Str, item.Get("text").Str})
	}
	k.extras = slices.Concat(given, k.extras)
}

var idName = lazy.Pattern(`([_-](id|ID)|[a-z](Id|ID))s?$`)

func isMachineName(name string) bool {
	return machineFields.meaning(name) != "" || idName().MatchString(name)
}

// holdsText looks into lists and objects. A flag or a number is no text, even in quotes.
func holdsText(v gjson.Result) bool {
	if v.Type != gjson.JSON {
		text := strings.TrimSpace(v.Str)
		isFlagOrNumber := gjson.Valid(text) && !strings.ContainsAny(text, `"`)
		return text != "" && !isFlagOrNumber
	}
	for name, member := range v.ForEach {
		if !isMachineName(name.Str) && holdsText(member) {
			return true
		}
	}
	return false
}

// outline writes a value for a person: each member or item on a line, and what is inside it indented.
func outline(out *strings.Builder, v gjson.Result, indent string) {
	if v.Type != gjson.JSON {
		out.WriteString(value{Result: v}.spelled())
		return
	}
	for name, member := range v.ForEach {
		if out.Len() > maxExtraBytes {
			return
		}
		if (value{Result: member}).absent() || isMachineName(name.Str) {
			continue
		}
		out.WriteString("\n" + indent)
		if v.IsArray() {
			out.WriteString("-")
		} else {
			out.WriteString(name.Str + ":")
		}
		if member.Type != gjson.JSON {
			out.WriteString(" ")
		}
		outline(out, member, indent+"  ")
	}
}
