package wizard_test

import (
	"testing"
	"time"

	"github.com/parley/parley/internal/testkit/typists"

	. "github.com/parley/parley/internal/testkit"
)

func TestSeveralNumbersAreTheWholeOrder(t *testing.T) {
	for _, script := range []string{
		"312", "3 1 2", "3 1 2 ", "3,1,2", "3, 1, 2", "3 > 1 > 2", "3->1->2", "３、１、２", "3<pause>1<pause>2",
		"3 1 1<backspace>2", "3 3<pause>312", "<end>1<up>123", "2<down>321", "321<backspace>312",
		"3, 1, 2.", "3. 1. 2.", "213 321", "2 1 3 3 2 1", "321<pause><backspace>312",
	} {
		t.Run(script, func(t *testing.T) {
			p := sitDown(t, rank)
			Contains(t, flat(p.play(script)), "❯ 1. cat 2. ant 3. bee", "is taken as the whole order.")
			p.play("<pause>⏎")
			Equal(t, typists.Brief(p.Result()), "submitted; answered user >cat >ant >bee")
		})
	}
}

func TestAWholeOrderCanBeTakenBackOrChanged(t *testing.T) {
	for script, want := range map[string]string{
		"3 1 2<backspace>":          "❯ 1. ant 2. bee 3. cat",
		"<end>1<up>231<backspace>":  "❯ 1. cat 2. ant 3. bee",
		"312<pause>2":               "1. ant ❯ 2. cat 3. bee",
		"312<pause> <end>":          "1. ant 2. bee ↕ 3. cat",
		"3 1 2 would be my order⏎⏎": "❯ 1. ant 2. bee 3. cat",
	} {
		Contains(t, flat(sitDown(t, rank).play(script)), want)
	}
	Contains(t, sitDown(t, rank).play("3 1 2<backspace>"), "No answer until")
}

func TestADigitAfterAWholeOrderStartsANewOne(t *testing.T) {
	p := sitDown(t, rank)
	p.play("2 1 3")
	p.now = p.now.Add(time.Second)
	Contains(t, flat(p.play("3 2 1")), "❯ 1. cat 2. ant 3. bee")
	Contains(t, flat(p.play("<backspace>")), "❯ 1. bee 2. ant 3. cat")
	Contains(t, flat(sitDown(t, rank).play("3122")), "❯ 1. cat 2. ant 3. bee", `"2" moved nothing`)
}

func TestAPasteCanBeTheWholeOrder(t *testing.T) {
	for _, text := range []string{"3 1 2", "3, 1, 2.\n", "3\n1\n2", "３１２"} {
		p := sitDown(t, rank)
		p.Update(event("'" + text + "'"))
		Contains(t, flat(p.text()), "❯ 1. cat 2. ant 3. bee", "is taken as the whole order.")
		Contains(t, p.play("<backspace>"), "No answer until")
	}
	for _, text := range []string{"3 1", "3 1 2 4", "3 1 2 or so"} {
		p := sitDown(t, rank)
		p.Update(event("'" + text + "'"))
		Contains(t, flat(p.text()), "No answer until", "Typing does nothing here")
	}
}

func TestNumbersThatAreNoOrderMoveNothing(t *testing.T) {
	for script, source := range map[string]string{"3 1": rank, "31": rank, "3,": rank, "311": rank, "314": rank, "3 1 2": longRank} {
		t.Run(script, func(t *testing.T) {
			p := sitDown(t, source)
			Contains(t, flat(p.play(script)), "moved nothing. For an order, type all")
			Contains(t, flat(p.play("<pause>⏎⏎⏎")), "No answer until", "Press Enter again to confirm this order")
			Equal(t, p.sheet.Touched(), false)
			Contains(t, p.play("<pause>⏎"), "[Review]")
		})
	}
}
