//go:build e2e

package e2e

import (
	"flag"
	"strings"
	"testing"
	"time"

	. "github.com/parley/parley/internal/testkit"
)

var thinking = flag.Duration("thinking", time.Second, "how long the person takes to answer in BenchmarkLongWait")

// longWait is one host whose model has asked a form with an ordinary call, and does as it is told.
type longWait struct {
	name  string
	world *World
	model *model
}

// turns counts the requests to the model that come after the one in which it asked.
func (l longWait) turns() (count int) {
	for _, request := range l.model.sent() {
		if strings.Contains(toolsIn(request), `questionnaire"`) && strings.Contains(request.Raw, "We replay events.") {
			count++
		}
	}
	return count
}

// BenchmarkLongWait leaves a form unanswered in every host at once. It reports the model calls from the asking to
// the answer, and the time from the answer to the first of them that follows. Run it with -benchtime 1x.
func BenchmarkLongWait(b *testing.B) {
	var waits []longWait
	for _, host := range mcpHosts {
		s := host.interactive(b, nil, "--allow")
		s.asks(queueForm)
		waits = append(waits, longWait{host.name, s.World, s.model})

		w := NewWorld(b)
		_, m := host.start(w, asksAndWaits(queueForm), "--ui", "inbox")
		waits = append(waits, longWait{host.name + "-headless", w, m})
	}
	h := newPiHost(b, NewWorld(b), newPi, askingThenAsTold(withoutWaiting(queueForm)))
	h.Run(0, "", "setup", "pi")
	h.interactive("go").Shows("A form is waiting")
	waits = append(waits, longWait{"pi", h.World, h.model})

	// The person's thinking is what is measured, so this is a span of time and no wait for a state.
	<-time.After(*thinking)
	for _, wait := range waits {
		id := wait.world.Inbox(1)[0].ID
		before := len(wait.model.sent())
		wait.world.Run(0, `{"broker":"nats"}`, "answer", id)
		answered := time.Now()
		wait.model.request(before + 1)
		delay := time.Since(answered)
		Until(b, func() bool { return wait.model.lastWith("Selected: NATS") != "" }, wait.model.last)
		b.ReportMetric(float64(wait.turns()), wait.name+"-calls")
		b.ReportMetric(float64(delay.Milliseconds()), wait.name+"-ms")
	}
}
