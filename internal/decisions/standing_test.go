package decisions_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

const queueForm = `{"title":"Queue","questions":[{"id":"broker","prompt":"Which broker?","options":["Redis","NATS","Kafka"]},
	{"id":"owner","question":"Who owns the queue?"}]}`

const (
	redis = iota
	nats
	kafka
)

// chosen lists the options that stand for a query, newest first.
func chosen(st *store.Store, query string) string {
	found, _ := decisions.Search(st, decisions.Query{Words: query, Current: true})
	var labels []string
	for _, d := range found {
		for _, c := range d.Answer.Selected {
			labels = append(labels, c.Label)
		}
	}
	return strings.Join(labels, " ")
}

// answerAll gives each question of a form its first option, or a text.
func answerAll(t *testing.T, st *store.Store, source string) string {
	var actions []sheet.Action
	for q, question := range Parse(t, source).Questions {
		switch {
		case strings.Contains(source, `"default"`):
		case len(question.Options) > 0:
			actions = append(actions, tick(q, 0))
		default:
			actions = append(actions, say(q, "words"))
		}
	}
	return decide(t, st, source, actions...)
}

func TestWhichAnswersReplaceAnEarlierOne(t *testing.T) {
	t.Parallel()
	const (
		replaced, doubted, untouched = "replaced", "doubted", "untouched"
		old, fresh, yesNo            = `,"options":["Redis","Postgres"]`, `,"options":["NATS","Kafka"]`, `,"type":"yesno"`
		broker                       = `"prompt":"Which broker?"`
	)
	for _, c := range []struct{ earlier, later, want string }{
		{broker + old, `"prompt":" which  BROKER ?","options":["postgres","redis"]`, replaced},
		{broker + old, broker + fresh, replaced},
		{broker + old, broker, replaced},
		{broker + old, broker + `,"type":"checkbox"` + fresh, replaced},
		{broker + old, broker + `,"context":"The load has grown."` + fresh, replaced},
		{`"prompt":"保存先は?"` + old, `"prompt":"保存先は?"` + fresh, replaced},
		{`"prompt":"Which broker should this project use?"` + old, `"prompt":"Which broker should this project use?"` + fresh, replaced},
		{broker + `,"id":"broker","context":"We need one."` + old, broker + `,"id":"broker","context":"The load has grown."` + fresh, replaced},
		{broker + `,"context":"We need one."` + old, broker + `,"context":"Redis is too slow."` + fresh, replaced},
		{`"id":"db","prompt":"Which database?"` + old, `"id":"db","prompt":"Where is it stored?"` + old, replaced},
		{`"prompt":"Run the tests?"` + yesNo, `"prompt":"Run the tests?"` + yesNo, replaced},
		{`"prompt":"Proceed?","context":"Drop the table."` + yesNo, `"prompt":"Proceed?","context":"Drop the table."` + yesNo, replaced},
		{broker + old + `,"default":"Redis"`, broker + fresh + `,"default":"NATS"`, replaced},

		{broker + old, broker + fresh + `,"default":"NATS"`, doubted},
		{broker + `,"label":"Broker","context":"For orders."` + old, broker + `,"label":"Broker","context":"For logs."` + old, doubted},
		{broker + `,"context":"For orders."` + old, broker + `,"context":"For logs."` + old, doubted},
		{`"id":"limit","prompt":"What timeout?","context":"HTTP"`, `"id":"limit","prompt":"What timeout?","context":"SQL"`, doubted},
		{`"prompt":"How should I fix this?"` + old, `"prompt":"How should I fix this?"` + fresh, doubted},
		{`"prompt":"Run the migration?","context":"Adds a column."` + yesNo, `"prompt":"Run the migration?","context":"Drops one."` + yesNo, doubted},
		{`"prompt":"Proceed?"` + yesNo, `"prompt":"Proceed?"` + yesNo, doubted},
		{`"prompt":"Anything else?"`, `"prompt":"Anything else?"`, doubted},
		{`"prompt":"Any concerns?"`, `"prompt":"Any concerns?"`, doubted},
		{`"id":"database","prompt":"Name of the database?"`, `"id":"database","prompt":"Who backs it up?"`, doubted},
		{`"id":"database","prompt":"Which database?"` + old, `"id":"database","prompt":"Which database for tests?"` + old, doubted},
		{`"id":"database","prompt":"Where do orders go?"` + old, `"id":"database","prompt":"Where do logs go?"` + old, doubted},
		{broker + old, broker + old + "},{" + broker + old, doubted},

		{`"id":"database","prompt":"Which database?"` + old, `"id":"database","prompt":"Where do logs go?"` + fresh, untouched},
		{`"prompt":"Proceed?","context":"Run tests."` + yesNo, `"prompt":"Proceed?","context":"Drop the table."` + yesNo, untouched},
		{`"prompt":"Which one?"` + old, `"prompt":"Which one?"` + fresh, untouched},
		{broker + old, `"prompt":"For logs: which broker?"` + old, untouched},
	} {
		st := NewStore(t)
		earlier := answerAll(t, st, "[{"+c.earlier+"}]")
		later := answerAll(t, st, "[{"+c.later+"}]")
		found, _ := decisions.Search(st, decisions.Query{Words: earlier})
		got := untouched
		if found[0].ReplacedBy == later {
			got = replaced
		} else if found[0].LaterIn == later {
			got = doubted
		}
		reply := told(st, "")
		isTold := strings.Contains(reply, "(form "+earlier)
		if got != c.want || isTold == (got == replaced) || strings.Contains(reply, "Later answer") != (got == doubted) {
			t.Errorf("%s, want %s:\n%s\n%s\n%s", got, c.want, c.earlier, c.later, reply)
		}
	}
}

func TestAnAnswerUnderAnotherSubjectReplacesNothing(t *testing.T) {
	t.Parallel()
	asked := func(title, options string) string {
		return `{"title":"` + title + `","questions":[{"prompt":"Which database?","options":[` + options + `]}]}`
	}
	for later, want := range map[string]string{
		asked("Mobile app cache", `"Realm","SQLite"`):   "Realm Postgres",
		asked("Billing, again", `"Realm","SQLite"`):     "Realm",
		asked("Second thoughts", `"Realm","Postgres"`):  "Realm",
		asked("Second thoughts", `"SQLite","Postgres"`): "SQLite",
	} {
		st := NewStore(t)
		answerAll(t, st, asked("Billing service", `"Postgres","SQLite"`))
		answerAll(t, st, later)
		Equal(t, chosen(st, ""), want)
	}
}

func TestQuestionsWithOnePromptInAFormAreToldApart(t *testing.T) {
	t.Parallel()
	const twins = `[{"id":"orders","prompt":"Which broker?","options":["Redis","NATS"]},{"id":"logs","prompt":"Which broker?","options":["Kafka","MQTT"]}]`
	st := NewStore(t)
	decide(t, st, twins, tick(0, 0), tick(1, 0))
	Equal(t, chosen(st, ""), "Redis Kafka")
	Lacks(t, told(st, ""), "Later answer")
	decide(t, st, twins, tick(0, 1), tick(1, 1))
	Equal(t, chosen(st, ""), "NATS MQTT")
	Equal(t, chosen(st, "kafka"), "MQTT")
}

func TestAQueryForAnOlderAnswerLeadsToTheLatest(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	first := decide(t, st, queueForm, tick(0, redis))
	second := decide(t, st, queueForm, tick(0, kafka))
	amend(t, st, second, tick(0, nats))
	for _, query := range []string{"redis", "kafka", first + "#1"} {
		Contains(t, told(st, query), "Selected: NATS", "replaces an older answer")
		Lacks(t, told(st, query), "Redis", "Kafka", "more match")
	}
	Lacks(t, told(st, "broker"), "replaces an older answer")
	Equal(t, chosen(st, "broker"), "NATS")
}

func TestASkipReplacesNothingAndADefaultStandsBesideAChoice(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	decide(t, st, queueForm, tick(0, redis))
	skip := sheet.Action{Op: sheet.Skip}
	decide(t, st, `[{"question":"Which broker?","options":["NATS"]},"Why?"]`, skip, say(1, "no idea"))
	Equal(t, chosen(st, ""), "Redis")
	decide(t, st, `{"prompt":"Which broker?","options":["NATS"],"default":"NATS"}`)
	Contains(t, told(st, "redis"), "Selected: NATS", "Source: default", "Selected: Redis", "Later answer")
}

func TestAnAmendmentIsTheNewestWordOnlyOnWhatItChanged(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	first := decide(t, st, queueForm, tick(0, redis))
	decide(t, st, queueForm, tick(0, nats))
	amend(t, st, first, say(1, "Ada"))
	Equal(t, chosen(st, "")+answersFor(st, "owns"), "NATSAda")
	Equal(t, chosen(st, "redis"), "NATS")
	request := Keep(t, st, queueForm)
	blank := request.Sheet()
	decisions.Recall(st, request, blank)
	Equal(t, blank.Page(0).Offer.Answer.Selected[0].Label, "NATS")

	Must(t, decisions.Forget(st, first))
	Equal(t, chosen(st, ""), "NATS")
	found, _ := decisions.Search(st, decisions.Query{Words: "ada"})
	amend(t, st, found[0].ID, tick(0, kafka))
	Equal(t, chosen(st, ""), "Kafka")
}

func TestTwoAmendmentsFromOneVersionLeaveOneAnswer(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	first := decide(t, st, queueForm, tick(0, redis))
	decide(t, st, queueForm, tick(0, nats))
	slow := openAmendment(t, st, first)
	amend(t, st, first, tick(0, kafka))
	finish(t, st, slow, Submitted(t, slow.Sheet()))
	Equal(t, chosen(st, ""), "Redis")
}

func TestForgettingRevivesNoOlderAnswer(t *testing.T) {
	t.Parallel()
	forgetAnswer := func(st *store.Store, id string) error { return decisions.ForgetAnswer(st, id, "broker") }
	for _, forget := range []func(*store.Store, string) error{decisions.Forget, forgetAnswer} {
		st := NewStore(t)
		first := decide(t, st, queueForm, tick(0, redis))
		second := decide(t, st, queueForm, tick(0, nats))
		third := decide(t, st, queueForm, tick(0, kafka))
		Must(t, forget(st, third))
		Equal(t, chosen(st, ""), "")
		Must(t, forget(st, second))
		Contains(t, told(st, "redis"), "No earlier answer")
		found, _ := decisions.Search(st, decisions.Query{})
		Equal(t, found[0].ReplacedBy, second)

		amended := amend(t, st, first, say(1, "Ada"))
		Must(t, decisions.Forget(st, first))
		Equal(t, chosen(st, ""), "")
		amend(t, st, amended, tick(0, kafka))
		Equal(t, chosen(st, ""), "Kafka")
	}
}

func TestOnlyAnswersThatStandAreCounted(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	var questions []string
	for q := range 23 {
		questions = append(questions, fmt.Sprintf(`{"prompt":"Name of part %d?"}`, q))
	}
	parts := "[" + strings.Join(questions, ",") + "]"
	decide(t, st, ownerForm, say(0, "Ada"))
	for range 3 {
		answerAll(t, st, parts)
	}
	Contains(t, told(st, ""), "\n4 more match")
	Lacks(t, told(st, "part 1"), "more match")
	for range 22 {
		answerAll(t, st, parts)
	}
	found, more := decisions.Search(st, decisions.Query{Current: true, Limit: 24})
	Equal(t, fmt.Sprint(found[23].Answer.Text, more), "Ada0")
}

func TestAClockThatWasSetBackChangesNoOrder(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	first := decide(t, st, queueForm, tick(0, redis))
	shelf := st.Shelves()[0]
	record, asked, err := shelf.ReadWhole(first)
	Must(t, err)
	stamp := func() string { return fmt.Sprint(record.Decided.UnixNano()) }
	before := stamp()
	record.Decided = record.Decided.AddDate(1, 0, 0)
	Must(t, shelf.Write(record, asked))
	Must(t, shelf.SearchIndex().Replace([]byte(strings.ReplaceAll(string(shelf.SearchIndex().Read()), before, stamp()))))
	decide(t, st, queueForm, tick(0, nats))
	Equal(t, chosen(st, ""), "NATS")
}

func TestWhatAReleaseStoredIsReplacedWithNoMigration(t *testing.T) {
	t.Parallel()
	st := NewStore(t)
	Must(t, os.CopyFS(st.Dir, os.DirFS("../../tests/testdata/store-v1")))
	Equal(t, chosen(st, "postgres"), "SQLite")
	asked := Parse(t, `{"prompt":"Which database?","options":["DuckDB"]}`)
	request := KeepRequest(t, st, store.NewRequest(store.Body{Form: asked}, store.Origin{ProjectKey: st.Shelves()[0].Key()}))
	finish(t, st, request, Submitted(t, enter(t, st, request, tick(0, 0))))
	Equal(t, chosen(st, "postgres"), "DuckDB")
	Equal(t, chosen(st, ""), "DuckDB")
}

// lostItsLastVersion reports whether an amendment would start from answers that were superseded, and so give them anew.
func lostItsLastVersion(t *testing.T, st *store.Store, id string) bool {
	request, err := decisions.Amendment(st, id)
	Must(t, err)
	return st.Shelf(request.Key()).Successor(request.Amends) != ""
}

func TestWhateverHappensOnlyTheLastAnswerGivenStands(t *testing.T) {
	t.Parallel()
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		st := NewStore(t)
		var kept []string
		last, hasForgotten := "", false
		for step := range 12 {
			text := fmt.Sprint("person", step)
			which := random.IntN(max(1, len(kept)))
			switch action := random.IntN(7); {
			case action < 2 || len(kept) == 0:
				kept = append(kept, decide(t, st, `[{"question":"Who owns billing?"},"Why?"]`, say(0, text), say(1, "because")))
				last, hasForgotten = text, false
			case action == 2, action < 5 && lostItsLastVersion(t, st, kept[which]):
				kept = append(kept, amend(t, st, kept[which], say(0, text)))
				last, hasForgotten = text, false
			case action < 5:
				kept = append(kept, amend(t, st, kept[which], say(1, fmt.Sprint("reason", step))))
			case action == 5:
				Must(t, decisions.ForgetAnswer(st, kept[which], "1"))
				hasForgotten = true
			default:
				Must(t, decisions.Forget(st, kept[which]))
				kept = slices.Delete(kept, which, which+1)
				hasForgotten = true
			}
			if got := answersFor(st, "billing"); got != last && (got != "" || !hasForgotten) {
				t.Fatalf("seed %d, step %d: %q stands, and the last answer was %q", seed, step, got, last)
			}
		}
	}
}
