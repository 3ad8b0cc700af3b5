package wizard_test

import (
	"strings"
	"testing"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

const (
	number  = `{"prompt":"Disk?","type":"number","min":1,"max":5000,"unit":"GB"}`
	date    = `{"prompt":"When?","type":"date"}`
	limited = `{"prompt":"Which?","type":"checkbox","min":2,"max":3,"options":["ant","bee","cat","dog"]}`
)

func TestAValueIsExplainedAtEverySize(t *testing.T) {
	for _, size := range [][2]int{{40, 10}, {40, 16}, {100, 30}} {
		p := sitDown(t, `{"title":"Plan","questions":[{"context":"`+strings.Repeat(`line\n`, 50)+`",`+date[1:]+`,`+number+`]}`)
		p.width, p.height = size[0], size[1]
		Contains(t, flat(p.text()), "Type one like 2027-03-04")
		Contains(t, flat(p.play("4 Mar")), "│ 4 Mar The date needs its year", "or tomorrow.")
		Contains(t, flat(p.play("⏎")), "│ 4 Mar ! The date needs its year", "or tomorrow.")
		Lacks(t, p.play("<pause> 20"), "!")
		Contains(t, flat(p.play("27")), "│ 4 Mar 2027 Read as Thursday, 4 March 2027")
		Contains(t, flat(p.play("⏎")), "Answer 1 was read as Thursday", "Type a number from 1 to 5000, in GB.")
		Contains(t, flat(p.play("1,000<tab>")), "1 to answer or correct", "enter go to question 2")
		Contains(t, flat(p.play("⏎")), "│ 1,000 ! 1,000 could mean 1000 or 1.", "Correct this answer to submit.")
	}
}

func TestTypingReplacesAValueThatTheFormFilledIn(t *testing.T) {
	const three = `{"prompt":"Workers?","type":"number","default":3}`
	Contains(t, sitDown(t, three).text(), "Read as 3  (typing replaces it)")
	for keys, want := range map[string]string{
		"5": "5", "3 0": "30", "'12\n'": "12", "esc 5": "5", "tab shift+tab 5": "5", "5 ctrl+_ 7": "7", "5 6 ctrl+_ end 0": "30",
		"end 5": "35", "right 5": "35", "left 5": "53", "home 5": "53", "backspace 5": "5", "5 tab shift+tab 0": "0",
		"5 tab shift+tab end 0": "50", "5 0 esc 6": "6", "5 0 tab 1 enter 6 enter": "6",
	} {
		p := sitDown(t, three)
		p.press(keys + " enter")
		Equal(t, typists.Brief(p.Result()), "submitted; answered user "+want)
	}
	Contains(t, sitDown(t, `{"prompt":"When?","type":"date","default":"2027-01-01"}`).play("2027-03-04"), "│ 2027-03-04")
	Contains(t, sitDown(t, `{"prompt":"Branch?","default":"v"}`).play("2"), "│ v2")
}

func TestErasingClearsASelectedValue(t *testing.T) {
	for keys, want := range map[string]string{
		"backspace 6 4": "64", "delete 6 4": "64", "ctrl+w 6 4": "64", "ctrl+k 6 4": "64",
		"backspace ctrl+_": "512", "delete ctrl+_ 6 4": "64", "end backspace": "51", "end 0 ctrl+_ 1": "5121",
	} {
		p := sitDown(t, `{"prompt":"Memory?","type":"number","default":512}`)
		p.press(keys + " enter")
		Equal(t, typists.Brief(p.Result()), "submitted; answered user "+want)
	}
}

func TestOnlyWordsThatAreNoValueOutlastTyping(t *testing.T) {
	for _, leaveAndReturn := range []string{"⏎<pause>", "<tab><shift+tab>", "<esc>"} {
		Contains(t, sitDown(t, date).play("after the audit, maybe March"+leaveAndReturn+"4"), "│ after the audit, maybe March4")
		Contains(t, sitDown(t, number).play("9000"+leaveAndReturn+"30"), "│ 30")
		Contains(t, sitDown(t, number).play("GB 0"+leaveAndReturn+"30"), "│ 30")
	}
	Contains(t, sitDown(t, date).play("4 March 2027<tab><shift+tab>today"), "│ today")
}

func TestNewsFromElsewhereSelectsOnlyAnUntouchedValue(t *testing.T) {
	p := sitDown(t, number)
	_, err := p.sheet.Do(sheet.Action{Op: sheet.Write, Slot: p.sheet.Page(0).Input.Slot, Text: "4"})
	Must(t, err)
	p.Wake()
	p.play("6")
	p.Wake()
	p.play("7⏎")
	Equal(t, typists.Brief(p.Result()), "submitted; answered user 67")
}

func TestLongRemarksWrap(t *testing.T) {
	for width := 40; width <= 50; width++ {
		p := sitDown(t, `{"prompt":"Memory?","type":"number","unit":"MB","default":512,"min":64,"max":8192,"integer":true,"required":false}`)
		p.width = width
		Contains(t, flat(p.text()), "(a whole number from 64 to 8192, in MB, optional)")
	}
}

func TestAValueIsOneLine(t *testing.T) {
	p := sitDown(t, number)
	Lacks(t, p.press("'\n4\n' ctrl+j 2"), "new line")
	p.press("enter")
	Equal(t, typists.Brief(p.Result()), "submitted; answered user 42")
}

func TestAReadingIsSeenBeforeItIsSent(t *testing.T) {
	for script, source := range map[string]string{"1,5⏎": number, "tomorrow⏎": date} {
		Contains(t, sitDown(t, source).play(script), "[Review]", "was read as")
	}
	for script, want := range map[string]string{"1,5<pause>⏎": "1.5", "40⏎": "40", "forty⏎<ctrl+u>7⏎": "7"} {
		p := sitDown(t, number)
		p.play(script)
		Equal(t, typists.Brief(p.Result()), "submitted; answered user "+want)
	}

	// No frame is drawn between these keys, however long the rest is.
	p := sitDown(t, number)
	p.text()
	p.Update(event("'1,5'"))
	enter := event("enter")
	enter.At = p.now
	p.Update(enter)
	Contains(t, p.text(), "[Review]")
}

func TestADoubledEnterDoesNotPassThatReview(t *testing.T) {
	p := sitDown(t, number)
	Contains(t, p.play("10.000⏎⏎"), "[Review]", "not 10000", "Look your answer over")
	Equal(t, p.Done(), false)
	p.play("<pause>⏎")
	Equal(t, typists.Brief(p.Result()), "submitted; answered user 10.000")
}

func TestTicksAreCounted(t *testing.T) {
	p := sitDown(t, limited)
	p.width, p.height = 40, 10
	Contains(t, p.text(), "(choose 2 to 3)", "You have ticked 0.")
	Contains(t, p.play("1"), "\n Choose 2 to 3. You have ticked 1.")
	Contains(t, p.play("⏎"), "! Choose 2 to 3. You have ticked 1.")
	Contains(t, p.play("<pause>*"), "! Choose 2 to 3. You have ticked 4.")
	p.play("⏎<pause>2⏎")
	Equal(t, typists.Brief(p.Result()), "submitted; answered user +ant +cat +dog")
}

func TestOtherGivesWayWhenTicksAreMissing(t *testing.T) {
	p := sitDown(t, limited)
	Contains(t, p.play("<end>eel⏎"), "! Choose 2 to 3. You have ticked 1.", "Your text in Other is kept.")
	p.play("<pause>4⏎")
	Equal(t, typists.Brief(p.Result()), "submitted; answered user +dog eel")
}
