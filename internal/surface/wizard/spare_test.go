package wizard_test

import (
	"testing"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/wizard"
	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

func TestThePersonPicksBetweenTwoVersions(t *testing.T) {
	for keys, want := range map[string]string{
		"ctrl+x enter":          "theirs",
		"ctrl+x ctrl+x ! enter": "x!",
		"enter enter":           "x",
		"enter ctrl+x enter":    "theirs",
	} {
		p := open(t, text, wizard.Options{})
		p.press("x")
		_, err := p.sheet.Do(sheet.Action{Op: sheet.Write, Slot: sheet.Slot{Kind: sheet.TextAnswer}, Text: "theirs", Over: new(""), Late: true})
		Must(t, err)
		p.Wake()
		Contains(t, p.text(), "another version", "theirs", "ctrl+x other version")
		p.press(keys)
		Equal(t, typists.Brief(p.Result()), "submitted; answered user "+want)
	}
}

func TestCtrlYCopiesWhatTheMouseCannotSelect(t *testing.T) {
	p := open(t, `{"context":"Why.","prompt":"Which?","options":["ant",{"label":"bee","preview":"rm -rf\u001b x\n  y"}]}`, wizard.Options{})
	Contains(t, p.press("down ctrl+y"), "Copied")
	copied, _ := p.CopyRequest()
	Equal(t, copied, "Context: Why.\n\nWhich?\n\nbee\n\nrm -rf^[ x\n  y")
	_, again := p.CopyRequest()
	Equal(t, again, false)
	p.press("space tab ctrl+y")
	copied, _ = p.CopyRequest()
	Equal(t, copied, "Which?\nbee")
}
