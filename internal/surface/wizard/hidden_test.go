package wizard_test

import (
	"strings"
	"testing"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/wizard"
	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

const chain = `[
	{"id":"db","prompt":"Database?","options":["sqlite","postgres"]},
	{"id":"version","prompt":"Version?","options":["old","latest"],"showIf":{"question":"db","is":["postgres"]}},
	{"id":"why","prompt":"Why?","showIf":{"question":"version","is":["old"]}},
	{"id":"ship","prompt":"Ship?","options":["yes","no"]}]`

// chooseElsewhere answers the first question as another surface would.
func (p *typist) chooseElsewhere(t *testing.T, row int) string {
	_, err := p.sheet.Do(sheet.Action{Op: sheet.Tick, Row: row, On: true})
	Must(t, err)
	p.Wake()
	return p.text()
}

func TestFollowUpsComeAndGo(t *testing.T) {
	p := sitDown(t, chain)
	Contains(t, flat(p.text()), "[○ Q1] ○ Q2 Review")
	Contains(t, flat(p.play("2 ")), "[✓ Q1] ○ Q2 ○ Q3 Review")
	Contains(t, p.play("⏎⏎legacy⏎"), "4. Ship?")
	Contains(t, p.play("⏎1⏎1⏎"), "[Review]", "2. Ship?", `Written in the hidden "Why?" (not sent): legacy`)
	p.play("<ctrl+y>")
	copied, _ := p.CopyRequest()
	Lacks(t, copied, "Version?")
	Contains(t, p.play("2⏎"), "2. Ship?", "❯ 1 ● yes")
	Contains(t, p.play("⏎1⏎2⏎"), "[Review]", "3. Why?", "4. Ship?")
	p.play("⏎")
	Equal(t, typists.Brief(p.Result()), "submitted; answered user +postgres; answered user +old; answered user legacy; answered user +yes")
}

func TestAFollowUpThatOpensFromTheReviewIsAsked(t *testing.T) {
	p := sitDown(t, chain)
	Contains(t, p.play("⏎⏎1⏎2⏎"), "2. Version?")
	Contains(t, p.play("2⏎"), "[Review]")
}

func TestKeysForAHiddenQuestionAnswerNoOther(t *testing.T) {
	for name, c := range map[string]struct{ before, after, kept string }{
		"in its field":     {"2⏎⏎leg", "acy⏎⏎", "legacy"},
		"in its list":      {"2⏎", "2⏎2⏎⏎ R⏎", ""},
		"past a page turn": {"2⏎⏎leg", "acy<tab>2⏎⏎", "legacy"},
	} {
		t.Run(name, func(t *testing.T) {
			p := sitDown(t, chain)
			p.play(c.before)
			Contains(t, flat(p.chooseElsewhere(t, 0)), "✓ Q1 [No longer asked] ○ Q2 Review", "What you entered is kept.", "tab go on")
			p.play(c.after)
			Equal(t, typists.Brief(p.sheet.SoFar()), "pending; answered user +sqlite; hidden; hidden; unanswered")
			Equal(t, p.sheet.Read(sheet.Slot{Kind: sheet.TextAnswer, Question: 2}), c.kept)
		})
	}
}

func TestAHiddenQuestionCanBeLeftOrComeBack(t *testing.T) {
	p := sitDown(t, chain)
	p.play("2⏎⏎leg")
	p.chooseElsewhere(t, 0)
	Contains(t, p.chooseElsewhere(t, 1), "3. Why?", "│ leg")
	p.chooseElsewhere(t, 0)
	Contains(t, p.play("<tab>2"), "2. Ship?", "Keys were ignored, as the questions have changed.")
	p.play("<pause>2⏎⏎")
	Equal(t, typists.Brief(p.Result()), "submitted; answered user +sqlite; hidden; hidden; answered user +no")
}

func TestTheReviewsFocusStaysOnItsQuestion(t *testing.T) {
	p := sitDown(t, chain)
	Contains(t, p.play("2⏎⏎x⏎⏎4"), "❯ ✓ 4. Ship?")
	Contains(t, p.chooseElsewhere(t, 0), "❯ ✓ 2. Ship?")
	Contains(t, p.chooseElsewhere(t, 1), "❯ ✓ 4. Ship?")
	p.play("<up>")
	Contains(t, p.chooseElsewhere(t, 0), "❯ ✓ 1. Database?")
}

func TestAPaneHasRoomForAFollowUp(t *testing.T) {
	p := sitDown(t, strings.Replace(chain, `"old","latest"`, `"old",`+typists.Numbered(14), 1))
	p.height = wizard.Rows(p.sheet, p.width, 40)
	Contains(t, p.play("2⏎"), "old", "item 14", "Other")
}
