package parley_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"time"

	"github.com/parley/parley"
	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
)

func ExampleAsk() {
	questions := form.Form{Questions: []form.Question{{
		ID:       "db",
		Prompt:   "Which database?",
		Options:  []form.Option{{Value: "pg", Label: "Postgres"}, {Value: "lite", Label: "SQLite"}},
		Required: true,
	}}}
	// parley.Options{} would open the wizard. Here a reader types "2" in plain mode, which counts as a script.
	options := parley.Options{UI: parley.Plain, NoStore: true, Stdin: strings.NewReader("2\n"), Stderr: io.Discard}

	result, err := parley.Ask(context.Background(), questions, options)
	if err != nil {
		log.Fatal(err)
	}
	if db := result.Answers; result.Status == answer.Submitted && db[0].Status == answer.Answered {
		fmt.Println(db[0].Selected[0].Value, db[0].Source)
	}
	// Output: lite script
}

// A form in the inbox outlasts the wait for it.
func ExampleWait() {
	questions, _, err := form.Parse([]byte(`{"question": "Ship it?", "type": "yesno"}`))
	if err != nil {
		log.Fatal(err)
	}
	stateDir, _ := os.MkdirTemp("", "example")
	defer func() { _ = os.RemoveAll(stateDir) }()
	options := parley.Options{UI: parley.Inbox, StateDir: stateDir, Stderr: io.Discard}
	ctx, cancel := context.WithTimeout(context.Background(), time.Millisecond)
	defer cancel()

	asked, _ := parley.Ask(ctx, questions, options)
	later, err := parley.Wait(ctx, asked.ID, options)
	fmt.Println(asked.Status, later.Status, err)
	// Output: pending pending <nil>
}

// A follow-up that is not asked has the status hidden.
func ExampleAsk_followUp() {
	questions := form.Form{Questions: []form.Question{
		{ID: "db", Prompt: "Which database?", Options: []form.Option{{Value: "pg", Label: "Postgres"}, {Value: "lite", Label: "SQLite"}}},
		{ID: "nodes", Prompt: "How many nodes?", Type: form.Number, Min: "1", ShowIf: &form.Condition{Question: "db", Is: []string{"pg"}}},
		{ID: "size", Prompt: "How large?", Type: form.Number, Unit: "GB"},
		{ID: "start", Prompt: "From when?", Type: form.Date},
		{ID: "goals", Prompt: "What matters most?", Type: form.Rank, Options: []form.Option{{Label: "Cost"}, {Label: "Speed"}}},
	}}
	replies := strings.NewReader("2\n1,5 GB\n4 March 2027\n2 1\nsubmit\n")
	options := parley.Options{UI: parley.Plain, NoStore: true, Stdin: replies, Stderr: io.Discard}

	result, err := parley.Ask(context.Background(), questions, options)
	if err != nil {
		log.Fatal(err)
	}
	answers := result.Answers
	fmt.Println(answers[1].Status, answers[2].Number, answers[3].Date, answers[4].Ranked[0].Label)
	// Output: hidden 1.5 2027-03-04 Speed
}
