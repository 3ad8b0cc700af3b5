package wizard_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/surface/wizard"
	"github.com/parley/parley/internal/testkit"
	"github.com/parley/parley/internal/testkit/generate"
	"github.com/parley/parley/internal/testkit/typists"
)

// typist plays a script of package typists at a person's pace.
type typist struct {
	*player
	now time.Time
}

func (p *typist) play(script string) string {
	for _, key := range typists.Keys(script) {
		if key == typists.Pause {
			p.now = p.now.Add(typists.PauseTime)
			continue
		}
		p.now = p.now.Add(typists.KeyTime)
		pressed := event(key)
		pressed.At = p.now
		p.View(p.width, p.height)
		p.Update(pressed)
	}
	return p.text()
}

func sitDown(t testing.TB, source string) *typist {
	return &typist{open(t, source, wizard.Options{}), time.Now()}
}

func TestTypingIsNotTakenForCommands(t *testing.T) {
	playCases(t, typists.Cases)
}

func playCases(t *testing.T, cases []typists.Case) {
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			p := sitDown(t, c.Form)
			screen := p.play(c.Keys)
			if c.Says != "" {
				testkit.Equal(t, p.Done(), false)
				testkit.Contains(t, strings.Join(strings.Fields(screen), " "), c.Says)
				p.play(c.Then)
			}
			testkit.Equal(t, typists.Brief(p.Result()), c.Want)
		})
	}
}

func TestASentenceCanBePutIntoAField(t *testing.T) {
	p := sitDown(t, radio)
	testkit.Contains(t, p.play("use green⏎"), `"use green"`)
	p.play("<end>⏎<ctrl+y>⏎")
	testkit.Equal(t, typists.Brief(p.Result()), "submitted; answered user use green")
}

func TestAFirstEnterOnlySaysWhatItWouldDo(t *testing.T) {
	for source, says := range map[string]string{
		radio:                           `again to submit "ant"`,
		anyText:                         "again to skip",
		`{"prompt":"T?","default":"x"}`: "again to submit the text",
	} {
		p := sitDown(t, source)
		p.DoubtFirstEnter()
		testkit.Contains(t, p.play("<pause>⏎"), says)
		testkit.Equal(t, p.sheet.Touched(), false)
		p.play("⏎")
		testkit.Equal(t, p.Done(), true)
	}
	p := sitDown(t, text)
	p.DoubtFirstEnter()
	p.play("a⏎")
	testkit.Equal(t, p.Done(), true)
}

func TestKeysThatAnswerNothingLeaveTheFirstEnterInDoubt(t *testing.T) {
	scripts := []string{"<backspace>", "<ctrl+u>", "<ctrl+w>", "<home>", "<up>", " ", "?⏎<up>", "/⏎", "x<backspace>", "just so<home>"}
	for _, script := range scripts {
		p := sitDown(t, radio)
		p.DoubtFirstEnter()
		testkit.Contains(t, p.play(script+"⏎"), `again to submit "ant"`)
	}
	for _, script := range []string{"<backspace>", " "} {
		p := sitDown(t, `{"prompt":"T?","default":"main"}`)
		p.DoubtFirstEnter()
		testkit.Contains(t, p.play(script+"⏎"), "again to submit the text")
	}
	for script, source := range map[string]string{"1⏎": radio, "<down><up>⏎": radio, "<down>/ant⏎": radio, " ⏎": boxes} {
		p := sitDown(t, source)
		p.DoubtFirstEnter()
		p.play(script)
		testkit.Equal(t, p.Done(), true)
	}
}

func TestASlashCommandInAnUnnoticedFormStopsAtTheReview(t *testing.T) {
	p := sitDown(t, `{"prompt":"The old rows?","options":["Keep them","Clear the table"]}`)
	p.DoubtFirstEnter()
	testkit.Contains(t, p.play("/clear⏎⏎"), "[ Submit ]", "Enter was ignored")
	p.play("<pause>⏎")
	testkit.Equal(t, p.Done(), true)
}

func TestASlashCommandInAnUnnoticedFieldNeedsASecondEnter(t *testing.T) {
	p := sitDown(t, text)
	p.DoubtFirstEnter()
	testkit.Contains(t, p.play("/clear⏎"), "again to submit the text")
	p.play("⏎")
	testkit.Equal(t, p.Result().Answers[0].Text, "/clear")
}

func TestADoubtAboutAMessageStaysOnItsPage(t *testing.T) {
	p := sitDown(t, preset)
	p.play("b3<tab>⏎")
	testkit.Equal(t, typists.Brief(p.Result()), "submitted; answered default +bee")

	p = sitDown(t, preset)
	testkit.Contains(t, flat(p.play("<tab>b3<esc>⏎")), "again to send the form back")
}

func TestTicksFromElsewhereAreSeenBeforeTheyAreSent(t *testing.T) {
	p := sitDown(t, `{"prompt":"C?","type":"checkbox","options":[`+typists.Numbered(60)+`]}`)
	p.play(" ")
	_, err := p.sheet.Do(sheet.Action{Op: sheet.Tick, Row: 55, On: true})
	testkit.Must(t, err)
	p.Wake()
	testkit.Contains(t, p.play("⏎"), "[Review]", "item 56")
}

func TestProseNeverChoosesOrSkips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := sheet.New("id", generate.Lists.Draw(t, "form"), nil)
		p := &typist{&player{wizard.New(s, wizard.Options{}), s, 80, 24}, time.Now()}
		// The person first goes somewhere on purpose: to a list or the review, and to one of its options.
		pages := s.Pages()
		page := rapid.SampledFrom(pages).Filter(func(q int) bool { return q == sheet.ReviewPage || s.Page(q).Choices != nil }).Draw(t, "page")
		for _, passed := range pages {
			if passed == page {
				break
			}
			p.play("<tab>")
		}
		if page != sheet.ReviewPage {
			row := rapid.IntRange(0, len(s.Page(page).Choices.Options)-1).Draw(t, "row")
			p.play("<home>" + strings.Repeat("<down>", row))
		}
		before := s.Draft()
		screen := p.play(generate.Prose.Draw(t, "prose"))
		if p.Done() || !s.Draft().Equal(before) {
			t.Fatalf("prose gave %s\n%s\n%s", typists.Brief(p.Result()), fmt.Sprint(s.Draft()), screen)
		}
	})
}

func TestAFormFitsTheRowsThatItAsksFor(t *testing.T) {
	for _, source := range []string{radio, text, radio + "," + boxes + "," + text, `{"prompt":"L?","options":[` + typists.Numbered(14) + `]}`} {
		p := open(t, "["+source+"]", wizard.Options{Origin: "billing-api"})
		p.height = wizard.Rows(p.sheet, p.width, 40)
		if p.height > 26 {
			t.Errorf("%s asks for %d rows", source, p.height)
		}
		for range p.sheet.Pages() {
			testkit.Lacks(t, p.press("tab"), "more")
		}
	}
}

func TestAFiltersGuessIsReviewed(t *testing.T) {
	const options = `"options":[{"label":"SQLite","description":"Simpler than Postgres"},"MySQL","Redis Stack"]}`
	const one, several = `{"prompt":"Which?",` + options, `{"prompt":"Which?","type":"checkbox",` + options
	for script, source := range map[string]string{"/postgres⏎": one, "/rest⏎": one, "/<down>postgres⏎": one, "/postgres⏎⏎": several} {
		p := sitDown(t, source)
		testkit.Contains(t, p.play(script), "[ Submit ]")
		testkit.Equal(t, p.Done(), false)
	}
	for script, source := range map[string]string{"/stack red⏎": one, "/red⏎⏎": several} {
		p := sitDown(t, source)
		p.play(script)
		testkit.Equal(t, typists.Brief(p.Result()), "submitted; answered user +Redis Stack")
	}
}
