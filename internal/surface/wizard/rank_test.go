package wizard_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/testkit/generate"
	"github.com/parley/parley/internal/testkit/typists"
	"github.com/parley/parley/internal/tui/keys"

	. "github.com/parley/parley/internal/testkit"
)

const (
	rank        = `{"prompt":"Order?","type":"rank","options":["ant","bee",{"label":"cat","details":"Furry."}]}`
	advisedRank = `{"prompt":"Order?","type":"rank","options":["ant","bee","cat"],"default":["bee","ant","cat"],"recommended":["cat","ant","bee"]}`
)

var longRank = `{"prompt":"Order?","type":"rank","required":false,"options":[` + typists.Numbered(14) + `]}`

// flat is a screen as one line, for a sentence that may wrap.
func flat(screen string) string { return strings.Join(strings.Fields(screen), " ") }

func TestKeysOrderARank(t *testing.T) {
	for name, c := range map[string]struct{ form, script, want string }{
		"Enter confirms what shows":         {advisedRank, "", ">bee >ant >cat"},
		"Space and an arrow":                {rank, " <down> ", ">bee >ant >cat"},
		"letters move too":                  {rank, " jjk ", ">bee >ant >cat"},
		"Home, and Esc puts down":           {rank, "<end> <home><esc>", ">cat >ant >bee"},
		"Enter only puts down":              {rank, " <end>⏎", ">bee >cat >ant"},
		"arrows alone move nothing":         {rank, "<down><down><up>", ">ant >bee >cat"},
		"the ends hold":                     {rank, " <up><down><down><down> ", ">bee >cat >ant"},
		"a digit":                           {rank, "<end>1", ">cat >ant >bee"},
		"a full-width digit":                {rank, "３", ">bee >cat >ant"},
		"digits for two options":            {rank, "3k1", ">cat >bee >ant"},
		"Backspace takes a digit back":      {rank, "2k3<backspace>", ">bee >ant >cat"},
		"the recommended order":             {advisedRank, "r", ">cat >ant >bee"},
		"Backspace gives one's own back":    {advisedRank, "3<up>r<backspace>", ">ant >cat >bee"},
		"a note stays with its option":      {rank, "3n<pause>x⏎", ">bee >cat >antx"},
		"a note puts the option down":       {rank, " n<pause>x⏎<down>", ">antx >bee >cat"},
		"the filter finds and never orders": {rank, "/cat⏎1", ">cat >ant >bee"},
		"a sentence is taken back":          {rank, "<end>1<up> 2 just rank it⏎⏎<esc>", ">cat >ant >bee"},
	} {
		t.Run(name, func(t *testing.T) {
			p := sitDown(t, c.form)
			p.play(c.script)
			Equal(t, p.Done(), false)
			p.play("<pause>⏎")
			Equal(t, typists.Brief(p.Result()), "submitted; answered user "+c.want)
		})
	}
}

func TestARankSaysHowItStands(t *testing.T) {
	p := sitDown(t, advisedRank)
	Contains(t, p.text(), "❯ 1. bee  ★ place 3", "No answer until", "r takes it", "space pick up")
	Contains(t, p.play(" <down>"), "  1. ant", "↕ 2. bee", "Held: 2 of 3", "space put down")
	Contains(t, p.play(" r"), "❯ 1. cat  ★ place 1", "This order is your answer.", "This is the recommended order.")
	Contains(t, p.play("?"), "In a rank", "While you hold")

	p = sitDown(t, advisedRank)
	p.width, p.height = 40, 10
	Contains(t, p.text(), "1. bee", "3. cat", "No answer yet  r takes the ★ places")

	p = sitDown(t, rank)
	Contains(t, p.play("r"), "No order is recommended")
	Contains(t, p.play("<end>1"), "❯ 1. cat", "Furry.")
	Contains(t, sitDown(t, rank).play(" 1 <tab>"), "Needs an answer")
}

func TestDigitsSpellAPlaceInALongRank(t *testing.T) {
	p := sitDown(t, longRank)
	Contains(t, p.play("12"), "❯ 12. item 1", "11. item 12")
	Contains(t, flat(p.play("<pause><home>25⏎")), "❯ 1. item 2", "There is no place 25. Nothing has moved. Press Enter again")
}

func TestAnOrderThatMayBeUnmeantIsReviewed(t *testing.T) {
	for _, script := range []string{"3⏎", " <down> ⏎", "r⏎", "3 1 2 ⏎", "3 1⏎<pause>⏎", "/ct⏎<pause>⏎"} {
		Contains(t, sitDown(t, advisedRank).play(script), "[Review]")
	}
}

func TestAnOrderFromElsewhereIsSeenBeforeItIsSent(t *testing.T) {
	p := sitDown(t, longRank)
	p.height = 10
	_, err := p.sheet.Do(sheet.Action{Op: sheet.Move, Row: 13, To: 12})
	Must(t, err)
	p.Wake()
	Contains(t, p.play("<pause>⏎"), "[Review]")
}

func TestADoubledEnterConfirmsNoUnseenOrder(t *testing.T) {
	for before, script := range map[string]string{radio: "⏎⏎", text: "x⏎⏎⏎", anyText: "<tab><tab>⏎<pause><tab><pause>⏎⏎"} {
		p := sitDown(t, "["+before+","+rank+"]")
		Contains(t, flat(p.play(script)), "No answer until", "Enter was ignored, as this order had only just appeared.")
		Contains(t, p.play("<pause>⏎"), "[Review]", "1. ant")
	}
	Contains(t, sitDown(t, "["+radio+","+rank+"]").play("⏎<home>⏎"), "[Review]", "1. ant")
}

func TestAHeldOptionShowsItsNeighboursOnALowScreen(t *testing.T) {
	wordy := strings.Repeat(" and so on", 9)
	p := sitDown(t, `{"title":"Plan`+wordy+`","questions":[{"prompt":"Which of these goals should come first, and which last?","type":"rank",
		"small_print":"x","options":["ant`+wordy+`","bee`+wordy+`","cat`+wordy+`","dog`+wordy+`","eel`+wordy+`"]}]}`)
	p.width, p.height = 40, 10
	Contains(t, flat(p.text()), "Which of these goals should come first, and which last?", "The form has more text: press +")
	Equal(t, strings.Count(p.text(), "Plan"), 1)
	Contains(t, p.play(" <down><down><down>"), "3. dog", "↕ 4. ant", "5. eel")
	Contains(t, p.play("<up><up>"), "1. bee", "↕ 2. ant", "3. cat")
	Contains(t, flat(p.play(" <pgdown>")), "Form Plan and so on")
}

func TestThePromptComesFirstWhereLittleFits(t *testing.T) {
	p := sitDown(t, `{"title":"Plan","description":"Opening words.","questions":[{"prompt":"Which of these goals should come first, and which last?",
		"context":"Twelve weeks.","type":"rank","small_print":"x","options":[{"label":"ant","details":"Small."},"bee","cat"]}]}`)
	p.width, p.height = 40, 10
	Contains(t, flat(p.text()), "Which of these goals should come first, and which last?")
	Contains(t, p.play("<pgdown>"), "Opening words.", "Twelve weeks.")
}

func TestAFilteredRankKeepsItsPlaces(t *testing.T) {
	p := sitDown(t, `{"prompt":"Order?","type":"rank","options":["red ant","bee","ant"]}`)
	Contains(t, flat(p.play("/ant")), "2 of 3 1. red ant ❯ 3. ant", "enter go to it")
	_, err := p.sheet.Do(sheet.Action{Op: sheet.Move, Row: 2, To: 0})
	Must(t, err)
	p.Wake()
	Contains(t, flat(p.text()), "❯ 1. ant 2. red ant")
	Contains(t, flat(p.play("⏎")), "❯ 1. ant 2. red ant 3. bee")
}

func TestAClickInARankOnlyFocuses(t *testing.T) {
	p := sitDown(t, rank)
	rows := strings.Split(p.play("3 "), "\n")
	y := slices.IndexFunc(rows, func(row string) bool { return strings.Contains(row, "1. bee") })
	p.Update(keys.Event{Name: keys.Click, X: 5, Y: y})
	Contains(t, flat(p.play("<down>")), "1. bee ❯ 2. cat 3. ant")
}

func TestProseNeverOrdersARank(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		p := sitDown(t, rapid.SampledFrom([]string{rank, advisedRank, longRank, "[" + longRank + "," + rank + "]"}).Draw(r, "form"))
		p.play(rapid.SampledFrom([]string{"", "<down>", " <down>", "2<up>"}).Draw(r, "on purpose"))
		before := p.sheet.Draft()
		screen := p.play(rapid.SampledFrom([]string{"", " "}).Draw(r, "lead") + generate.Prose.Draw(r, "prose"))
		if p.Done() || !p.sheet.Draft().Equal(before) {
			r.Fatalf("prose gave %v\n%s", p.sheet.Draft(), screen)
		}
	})
}
