package wizard_test

import (
	"testing"

	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

func TestKeysAfterARefusedEnterChangeNoAnswer(t *testing.T) {
	const few = `{"prompt":"How many?","type":"number","max":8}`
	for name, c := range map[string]struct{ question, script, stays, quoted string }{
		"a number":       {number, "1,000⏎4⏎", "│ 1,000 !", `type "4"`},
		"two more":       {few, "40⏎2⏎tomorrow⏎", "│ 40 !", `type "2 tomorrow"`},
		"a slip in them": {few, "40⏎2<backspace>3⏎", "│ 40 !", `type "3"`},
		"ticks":          {limited, "1⏎3⏎", "You have ticked 1.", `type "3"`},
		"from Other":     {limited, "<end>eel⏎3⏎", "You have ticked 1.", `type "3"`},
		"arrows":         {limited, "1⏎<down> ⏎", "You have ticked 1.", "were ignored"},
	} {
		t.Run(name, func(t *testing.T) {
			p := sitDown(t, "["+c.question+","+radio+"]")
			Contains(t, flat(p.play(c.script)), c.stays, c.quoted)
			Equal(t, typists.Brief(p.sheet.SoFar()), "pending; unanswered; unanswered")
		})
	}
}

func TestARefusedAnswerCanBeCorrected(t *testing.T) {
	for script, want := range map[string]string{
		"9000⏎<backspace>90⏎":                    "submitted; answered user 90",
		"9000⏎<pause>2⏎":                         "submitted; answered user 2",
		"9000⏎<pause><end><backspace>⏎":          "submitted; answered user 900",
		"9000⏎⏎<ctrl+w>7⏎":                       "submitted; answered user 7",
		"9000⏎1<pause><backspace>900⏎":           "submitted; answered user 900",
		"x⏎42<pause><backspace><ctrl+y><pause>⏎": "submitted; answered user 42",
		"9000⏎1<ctrl+c>":                         "cancelled user",
	} {
		p := sitDown(t, number)
		p.play(script)
		Equal(t, typists.Brief(p.Result()), want)
	}
}
