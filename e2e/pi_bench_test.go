//go:build e2e

package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/parley/parley/internal/testkit"
)

// BenchmarkPiKey times Down and Up, from the key to the right screen, in
// parley and in pi's own example questionnaire, in turns.
func BenchmarkPiKey(b *testing.B) {
	const form = `{"questions":[{"id":"a","prompt":"Which?","options":[{"value":"a","label":"Ant"},{"value":"b","label":"Bee"},{"value":"c","label":"Cat"}]}]}`
	start := func(extension string) *Screen {
		h := newPiHost(b, NewWorld(b), newPi, calling(ask(form)))
		return h.OnScreen(100, 30, h.ToTerminal(append(h.command, "-e", extension, "go")...)).Shows("Cat")
	}
	ours := start(installed(b, "../../internal/pi/extension/questionnaire.ts"))
	example := start(installed(b, "@earendil-works/pi-coding-agent/examples/extensions/questionnaire.ts"))
	ours.KeepQuiet()
	press := func(s *Screen, key, want string) time.Duration {
		return s.Time(key, func(text string) bool { return strings.Contains(text, want) })
	}
	var ourTimes, exampleTimes []time.Duration
	for b.Loop() {
		ourTimes = append(ourTimes, press(ours, Down, "❯ 2"))
		exampleTimes = append(exampleTimes, press(example, Down, "> 2"))
		ourTimes = append(ourTimes, press(ours, Up, "❯ 1"))
		exampleTimes = append(exampleTimes, press(example, Up, "> 1"))
	}
	median := func(times []time.Duration) float64 {
		return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1000
	}
	b.ReportMetric(median(ourTimes), "parley-ms")
	b.ReportMetric(median(exampleTimes), "example-ms")
	b.ReportMetric(median(ourTimes)/median(exampleTimes), "ratio")
}
