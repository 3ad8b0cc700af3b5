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
