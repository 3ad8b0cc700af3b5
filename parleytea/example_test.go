package parleytea_test

import (
	"fmt"
	"io"
	"log"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/parley/parley/form"
	"github.com/parley/parley/parleytea"
)

// agent is a program that shows a form and ends with it.
type agent struct {
	*parleytea.Model
	transcript string
}

func (a *agent) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if done, ok := msg.(parleytea.DoneMsg); ok {
		a.transcript = done.Result.Text()
		return a, tea.Quit
	}
	_, cmd := a.Model.Update(msg)
	return a, cmd
}

func Example() {
	model, err := parleytea.New(form.Form{Questions: []form.Question{
		{ID: "db", Prompt: "Which database?", Options: []form.Option{{Label: "Postgres"}, {Label: "SQLite"}}},
		{ID: "why", Prompt: "Why?"},
	}}, parleytea.Options{})
	if err != nil {
		log.Fatal(err)
	}
	// In place of a person: Down, Enter, a word, a paste, Enter, and Enter on the review.
	typed := strings.NewReader("\x1b[B\rOne \x1b[200~file\x1b[201~\r\r")
	a := &agent{Model: model}
	if _, err := tea.NewProgram(a, tea.WithInput(typed), tea.WithOutput(io.Discard)).Run(); err != nil {
		log.Fatal(err)
	}
	fmt.Print(a.transcript)
	// Output:
	// The user submitted the form.
	//
	// 1. [db] Which database?
	//    Selected: SQLite (value: SQLite)
	//
	// 2. [why] Why?
	//    Text: One file
}
