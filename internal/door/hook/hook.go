// Package hook makes each call of a host's own question tool a form too. The
// host's dialog stays open meanwhile, and the first answer closes the other.
// It also wakes a conversation when a form that it asked has ended.
//
// Whatever fails here, nothing is printed, and so the host's dialog goes on as if there were no hook.
package hook

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/host"
	"github.com/parley/parley/internal/text/safe"
)

// Serve deals with one event of the host that args name.
func Serve(ctx context.Context, args []string, in io.Reader, out io.Writer, forms *broker.Broker) error {
	var err error
	switch name := strings.Join(args, " "); name {
	case "claude":
		err = serveClaude(ctx, in, out, forms)
	case "claude wake":
		err = wakeClaude(ctx, in, forms)
	case "opencode wake":
		err = wakeOpencode(ctx, in, out, forms)
	case "opencode":
		err = serveOpencode(ctx, in, out, forms)
	default:
		err = fmt.Errorf("there is no hook for %q; use claude or opencode", name)
	}
	if errors.Is(err, broker.ErrNotMirrored) {
		return nil
	}
	return err
}

// question is one call of a host's question tool.
type question struct {
	asking broker.Asking
	sent   []gjson.Result // These are its questions as the model sent them, in the form's order.
}

func readQuestion(hostName string, questions gjson.Result, directory, conversation string) (question, error) {
	// The warnings are dropped, because the model kept to its own tool's schema.
	parsed, _, err := form.Parse([]byte(`{"questions":` + questions.Raw + "}"))
	if err != nil {
		return question{}, fmt.Errorf("cannot read the host's question: %w", err)
	}
	if !questions.IsArray() || len(questions.Array()) != len(parsed.Questions) {
		return question{}, errors.New("cannot read the host's question: it is not a list of questions")
	}
	agent, _ := host.Find(hostName)
	asking := broker.Asking{Form: parsed, Directory: directory, Agent: agent.DisplayName, Conversation: conversation}
	asked := question{asking, questions.Array()}
	for index := range parsed.Questions {
		asked.keepToTheDialog(index)
		asked.keepPathsAsExtras(index)
		asked.restoreOptions(index)
		if len(parsed.Questions[index].Options) > len(asked.labels(index)) {
			return question{}, errors.New("cannot read the host's question: it has options that the host does not show")
		}
	}
	return asked, nil
}

// keepToTheDialog takes out what the host's dialog cannot ask: follow-ups, tick limits and orders, and
// a number or a date in place of options. An answer from either place has to be one in the other.
func (q question) keepToTheDialog(index int) {
	asked := &q.asking.Form.Questions[index]
	asked.ShowIf = nil
	isValue := asked.Type == form.Number || asked.Type == form.Date
	if isValue && q.labels(index) == nil {
		return
	}
	asked.Min = ""
	asked.Max = ""
	if !isValue && asked.Type != form.Rank {
		return
	}
	asked.Type = form.Radio
	if q.sent[index].Get("multiSelect").Bool() || q.sent[index].Get("multiple").Bool() {
		asked.Type = form.Checkbox
	}
	asked.AllowOther = true
	asked.Default = nil
	asked.RecommendedOrder = nil
	asked.Integer = false
	asked.Unit = ""
}

// restoreOptions puts back any last options that package form took for an imitation of Other. The
// host shows them as options, and the form must offer the same.
func (q question) restoreOptions(index int) {
	asked := &q.asking.Form.Questions[index]
	for row, label := range q.labels(index) {
		if row < len(asked.Options) || asked.Type == form.Text {
			continue
		}
		value := label
		for slices.ContainsFunc(asked.Options, func(option form.Option) bool { return option.Value == value }) {
			value += "_"
		}
		description := q.sent[index].Get("options").Array()[row].Get("description").Str
		asked.Options = append(asked.Options, form.Option{Value: value, Label: label, Description: description})
		if asked.Placeholder == description {
			asked.Placeholder = ""
		}
	}
}

// labels are the options of one question as they were sent, with any "(Recommended)".
func (q question) labels(index int) []string {
	var labels []string
	for _, option := range q.sent[index].Get("options").Array() {
		if option.IsObject() {
			option = option.Get("label")
		}
		labels = append(labels, option.String())
	}
	return labels
}

// mirror waits for the person to end the form in parley, and then has tell pass that on
// to the host. If ctx ends first, the host's dialog has closed, and the form is withdrawn.
func (q question) mirror(ctx context.Context, forms *broker.Broker, tell func(broker.Delivery) error) error {
	call, release, err := forms.Mirror(q.asking)
	if err != nil {
		return err
	}
	defer release()
	delivery, err := call.Wait(ctx)
	if err != nil {
		return err
	}
	switch result := delivery.Result; {
	case result.Status == answer.Pending:
		_, err := forms.Withdraw(call.ID())
		return err
	case result.Via == answer.ViaDialog, result.Reason == answer.Aborted:
		// The host has the answer already, or else its dialog is still the way to give one.
		return nil
	}
	if err := tell(delivery); err != nil {
		return err
	}
	call.Ack()
	return nil
}

func printJSON(out io.Writer, value any) error {
	line, err := safe.JSON(value, "")
	if err != nil {
		return err
	}
	_, err = out.Write(line)
	return err
}
