package pi_test

import (
	"encoding/json"
	"fmt"
	"io"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/broker"
	"github.com/parley/parley/internal/door/pi"
	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

const nameForm = `{"title":"Naming","questions":[{"id":"name","prompt":"What name?"}]}`

// extension is the other end of one bridge.
type extension struct {
	t      *testing.T
	in     *io.PipeWriter
	events *json.Decoder
	served chan error
}

func start(t *testing.T, st *store.Store, first string) *extension {
	forms, err := broker.New(broker.Options{StateDir: st.Dir})
	Must(t, err)
	messages, in := io.Pipe()
	events, out := io.Pipe()
	e := &extension{t: t, in: in, events: json.NewDecoder(events), served: make(chan error, 1)}
	go func() {
		e.served <- pi.Serve(t.Context(), messages, out, pi.Options{Broker: forms})
		_ = out.Close()
	}()
	return e.send(first)
}

// ask opens a form in the store's own directory, under the agent's name that Keep uses.
func ask(t *testing.T, st *store.Store, arguments string, acknowledges bool) *extension {
	return start(t, st, fmt.Sprintf(`{"op":"ask","protocol":1,"host":"test","directory":%q,"acknowledges":%v,"arguments":%s}`,
		st.Dir, acknowledges, arguments))
}

func (e *extension) send(message string) *extension {
	_, err := io.WriteString(e.in, message+"\n")
	Must(e.t, err)
	return e
}

// next skips to the next event of a type.
func (e *extension) next(kind string) gjson.Result {
	e.t.Helper()
	for {
		var raw json.RawMessage
		Must(e.t, e.events.Decode(&raw))
		if event := gjson.ParseBytes(raw); event.Get("type").Str == kind {
			return event
		}
	}
}

func (e *extension) close() {
	Must(e.t, e.in.Close())
	Must(e.t, <-e.served)
}

func uncollected(st *store.Store) int {
	return len(st.News(store.Uncollected, store.OriginOf(st.Dir, "", "").Key()))
}

func TestTheToolsAreDescribedUnderTheirName(t *testing.T) {
	tools := start(t, NewStore(t), `{"op":"describe","protocol":1,"toolName":"ask"}`).next("tools").Get("tools")
	Equal(t, tools.Get("#.name").Raw, `["ask","ask_decisions"]`)
	Equal(t, tools.Get("0.parameters.properties.@keys").Raw, `["title","description","questions"]`)
}

func TestWhatCannotBeServedIsSaid(t *testing.T) {
	for request, want := range map[string]string{
		`{"op":"describe","protocol":2}`:            "too old",
		`{"op":"dance"}`:                            "unknown request",
		`{"op":"ask","arguments":{"questions":[]}}`: "fix it and call again",
		`not JSON`: "takes JSON lines",
	} {
		Contains(t, start(t, NewStore(t), request).next("error").Get("text").Str, want)
	}
}

func TestTheWizardIsDrawnAndTakesKeys(t *testing.T) {
	e := ask(t, NewStore(t), nameForm, false)
	Equal(t, e.next("opened").Get("text").Str, "Naming")
	Contains(t, e.send(`{"op":"size","width":60,"rows":30}`).next("frame").Raw, "What name?", "ctrl+t")
	Contains(t, e.send(`{"op":"input","data":"\u0014"}`).next("frame").Raw, "Waiting: Naming")
	result := e.send(`{"op":"abort"}`).next("result")
	Equal(t, result.Get("details.result.reason").Str, "aborted")
	e.close()
}

func TestAResultIsCollectedWhenTheExtensionHasIt(t *testing.T) {
	for name, c := range map[string]struct {
		acknowledges bool
		then         string
		uncollected  int
	}{
		"it acknowledges":          {true, `{"op":"input","data":"x"}` + "\n" + `{"op":"ack"}`, 0},
		"it goes away first":       {true, "", 1},
		"an older one never would": {false, "", 0},
	} {
		t.Run(name, func(t *testing.T) {
			st := NewStore(t)
			e := ask(t, st, nameForm, c.acknowledges)
			e.next("opened")
			Equal(t, e.send(`{"op":"dialogs"}`).next("dialog").Get("method").Str, "input")
			Contains(t, e.send(`{"op":"reply","values":["Ada"]}`).next("result").Get("text").Str, "Text: Ada")
			e.send(c.then).close()
			Equal(t, uncollected(st), c.uncollected)
		})
	}
}

func TestARetrySaysThatItsAnswerWasAmended(t *testing.T) {
	st := NewStore(t)
	// A bridge that was killed leaves its form like this.
	id := Keep(t, st, nameForm).ID
	Answer(t, st, id, "Ada")
	Amend(t, st, id, "Grace")
	another := ask(t, st, `"Something else?"`, false)
	another.next("opened")
	Contains(t, another.send(`{"op":"abort"}`).next("result").Get("text").Str, "changed their answers")
	another.close()

	retry := ask(t, st, nameForm, false)
	result := retry.next("result")
	Contains(t, result.Get("text").Str, "out of date", "Now: [name] What name?\n   Text: Grace")
	Contains(t, result.Get("details.echo.compact").Raw, "amended")
	retry.close()
}

func TestTextThatComesAfterTheFormHasClosedIsQuotedAndKept(t *testing.T) {
	st := NewStore(t)
	e := ask(t, st, nameForm, true)
	e.next("opened")
	e.send(`{"op":"size","width":60,"rows":30}`).next("frame")
	request, err := st.Request(st.Waiting()[0].ID)
	Must(t, err)
	Answer(t, st, request.ID, "Ada")
	e.next("result")
	e.send(`{"op":"input","data":"and th"}`).send(`{"op":"input","data":"en some"}`).send(`{"op":"ack"}`)
	Contains(t, e.next("notice").Get("text").Str, `"and then some"`)
	e.close()
	Equal(t, st.Unsent(request)[0].Text, "and then some")
}
