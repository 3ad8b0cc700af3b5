package tool_test

import (
	"fmt"
	"testing"

	"github.com/parley/parley/internal/tool"

	. "github.com/parley/parley/internal/testkit"
)

func TestArgumentsAreTakenAsModelsSendThem(t *testing.T) {
	for call, want := range map[string]string{
		`{"ticket":"abc.2"}`:                                            "abc 2 wait=true withdraw=false only=true",
		`{"ticket":" 'ticket=abc.2' ","wait":"false"}`:                  "abc 2 wait=false withdraw=false only=true",
		`{"ticket":"abc","withdraw":"True","wait":null,"questions":[]}`: "abc 0 wait=true withdraw=true only=true",
		`{"ticket":"abc","wait":"30s"}`:                                 "abc 0 wait=true withdraw=false only=true",
		`{"ticket":"","wait":0,"withdraw":false,"questions":["Why?"]}`:  " 0 wait=false withdraw=false only=false",
		`{"ticket":"abc","items":["Why?"]}`:                             "abc 0 wait=true withdraw=false only=false",
		`["Why?"]`:                                                      " 0 wait=true withdraw=false only=false",
	} {
		a := tool.ReadArguments([]byte(call))
		Equal(t, fmt.Sprintf("%s %d wait=%v withdraw=%v only=%v", a.Ticket.ID, a.Ticket.Round, a.Wait, a.Withdraw, a.OnlyTicket()), want)
	}
}

func TestTheToolsOwnArgumentsAreNoPartOfTheForm(t *testing.T) {
	parsed, warnings, err := tool.ReadArguments([]byte(`{"ticket":"","wait":false,"withdraw":null,"questions":[{"prompt":"Why?"}]}`)).Form()
	Must(t, err)
	Equal(t, parsed.Questions[0].Prompt, "Why?")
	Equal(t, len(warnings), 0)

	_, warnings, err = tool.ReadArguments([]byte(`{"wait":"later","questions":[{"prompt":"Why?"}]}`)).Form()
	Must(t, err)
	Equal(t, warnings[0].Path, "wait")

	_, _, err = tool.ReadArguments([]byte(`{"withdraw":true,"ticket":"abc","questions":["Why?"]}`)).Form()
	Contains(t, err.Error(), "nothing was withdrawn or asked")
}
