// Command bench measures parley beside other pickers, on a pty with an emulated
// screen, and prints the tables of docs/performance.md. Run it with scripts/bench.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parley/parley/internal/testkit"
)

// session lets testkit run outside `go test`.
type session struct {
	testing.TB
	cleanups []func()
}

func (s *session) Helper()                           {}
func (s *session) Cleanup(cleanup func())            { s.cleanups = append(s.cleanups, cleanup) }
func (s *session) Fatal(args ...any)                 { panic(fmt.Sprint(args...)) }
func (s *session) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }

func (s *session) close() {
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
}

// programs is the directory of the built contestants.
var programs string

// measure prints one or more rows of the table.
type measure struct {
	name string
	run  func(*testkit.World)
}

var measures = []measure{
	{"start", startToFrame},
	{"key", keyToFrame},
	{"options", startWithManyOptions},
	{"filter", filtering},
	{"paste", keyAfterPaste},
	{"mcp", submitToReply},
	{"idle", idleCost},
	{"decisions", manyDecisions},
	{"scale", scaling},
	{"pictures", pictures},
	{"remotes", remotes},
	{"page", pageOnSlowLink},
}

func main() {
	only := flag.String("only", "", "run only these measures, with commas between them: "+measureNames())
	flag.Parse()
	chosen := measuresNamed(*only)
	var err error
	programs, err = os.MkdirTemp("", "parley-bench-")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(programs) }()
	testkit.Binary = filepath.Join(programs, "parley")
	build(programs, "..", "./cmd/parley")
	build(programs, ".", "./huh", "./floor", "github.com/junegunn/fzf")

	fmt.Println("| Measure | Medians | Target | Outcome |\n|---|---|---|---|")
	for _, m := range chosen {
		inNewWorld(m.run)
	}
}

// measuresNamed returns the measures of a list such as "start,key". An empty list stands for all.
func measuresNamed(list string) []measure {
	if list == "" {
		return measures
	}
	var chosen []measure
	for name := range strings.SplitSeq(list, ",") {
		index := slices.IndexFunc(measures, func(m measure) bool { return m.name == strings.TrimSpace(name) })
		if index < 0 {
			log.Fatalf("there is no measure %q; there are %s", name, measureNames())
		}
		chosen = append(chosen, measures[index])
	}
	return chosen
}

func measureNames() string {
	var names []string
	for _, m := range measures {
		names = append(names, m.name)
	}
	return strings.Join(names, ", ")
}

// inNewWorld runs a measure and then ends the processes that it started.
func inNewWorld(measure func(*testkit.World)) {
	s := &session{}
	defer s.close()
	measure(testkit.NewWorld(s))
}

func build(output, dir string, packages ...string) {
	command := exec.Command("go", append([]string{"build", "-o", output}, packages...)...)
	command.Dir = dir
	command.Env = append(os.Environ(), "CGO_ENABLED=0")
	out, err := command.CombinedOutput()
	if err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
}

// trial is one way of doing a thing, timed once for each call.
type trial struct {
	name string
	once func() time.Duration
}

// medians holds the median time of each of several trials.
type medians struct {
	of   map[string]float64 // Each trial's name has its median in milliseconds.
	text string             // This words all the medians for a table's cell.
}

// inTurns runs each trial once in every round, so that a change in the machine's
// load affects them all alike.
func inTurns(rounds int, trials ...trial) medians {
	times := make([][]time.Duration, len(trials))
	for range rounds {
		for i, t := range trials {
			times[i] = append(times[i], t.once())
		}
	}
	m := medians{of: map[string]float64{}}
	var figures []string
	for i, t := range trials {
		slices.Sort(times[i])
		m.of[t.name] = times[i][rounds/2].Seconds() * 1000
		figures = append(figures, fmt.Sprintf("%s %.*f ms", t.name, decimals(m.of[t.name]), m.of[t.name]))
	}
	m.text = strings.Join(figures, ", ")
	return m
}

func decimals(ms float64) int {
	switch {
	case ms < 1:
		return 2
	case ms < 100:
		return 1
	}
	return 0
}

func report(measure, figures, target string, met bool, detail string) {
	outcome := "**missed**"
	if met {
		outcome = "met"
	}
	fmt.Printf("| %s | %s | %s | %s%s |\n", measure, figures, target, outcome, detail)
}

// compare reports the ratio of two medians against its limit.
func compare(measure string, m medians, ours, theirs string, limit float64) {
	ratio := m.of[ours] / m.of[theirs]
	report(measure, m.text, fmt.Sprintf("at most %g x %s", limit, theirs), ratio <= limit, fmt.Sprintf(": %.2f x", ratio))
}
