package web

import (
	"net/http"
	"testing"

	"github.com/parley/parley/internal/sheet"

	. "github.com/parley/parley/internal/testkit"
)

const (
	ranking   = `{"prompt":"Order?","type":"rank","options":["ant","bee","cat"],"default":["cat","ant","bee"],"recommended":["bee","cat","ant"]}`
	branching = `[{"id":"db","prompt":"Which?","options":["Postgres","SQLite"]},
		{"id":"version","prompt":"Version?","default":"17","showIf":{"question":"db","is":["Postgres"]}},
		{"id":"workers","prompt":"Workers?","type":"number","max":8,"unit":"cores"}]`
)

func TestThePageIsToldEnoughToForeseeFollowUps(t *testing.T) {
	v := visit(t, branching)
	view := v.get("/pages")
	Equal(t, view.Get("pages.#.showIf").Raw, `[null,{"question":0,"rows":[0]},null]`)
	Equal(t, view.Get("pages.#.hasOwnLabel").Raw, "[false,false,false]")
	hidden := v.get("/state").Get("entries.1")
	Equal(t, hidden.Get("[state,source,ifShown.state,ifShown.source]").Raw, `["hidden","","answered","default"]`)
	shown := v.act(first + `"op":"tick","row":0,"on":true`).Get("entries.1")
	Equal(t, shown.Get("[state,source,ifShown]").Raw, `["answered","default"]`)
}

func TestAHiddenQuestionTakesTextAndNothingElse(t *testing.T) {
	v := visit(t, branching)
	const onHidden = `"at":{"page":1},"question":1,"kind":"text",`
	v.act(onHidden + `"op":"write","text":"sixteen"`)
	clash := v.act(onHidden + `"op":"write","text":"fifteen","over":"17","late":true`)
	Equal(t, clash.Get("[entries.1.text,spares.0.text]").Raw, `["sixteen","fifteen"]`)
	refused := v.act(onHidden + `"op":"enterField"`)
	Equal(t, refused.Get("refusal").Str, v.get("/pages").Get("words.hidden").Str)
	Equal(t, refused.Get("step.to.page").Raw, "0")
}

func TestOnlyAFormOfOneQuestionMayEndOnACommit(t *testing.T) {
	Equal(t, visit(t, radio).get("/pages").Get("mayEndOnCommit").Bool(), true)
	v := visit(t, `[{"id":"a","prompt":"A?"},{"prompt":"B?","showIf":{"question":"a"}}]`)
	Equal(t, v.get("/pages").Get("mayEndOnCommit").Bool(), false)
}

func TestARankKeepsItsStartingOrderApartFromTheAnswer(t *testing.T) {
	v := visit(t, ranking)
	Equal(t, v.get("/state").Get("entries.0.[state,chosen]").Raw, `["unanswered",[]]`)
	Equal(t, v.act(first+`"op":"set","rows":[0,0,1]`).Get("refusal").Str, sheet.ErrWholeOrder.Error())
	Equal(t, v.act(first+`"op":"set","rows":[0,2,1]`).Get("entries.0.chosen").Raw, "[0,2,1]")
	Equal(t, v.get("/pages").Get("pages.0.choices.rank.[start,advised,rows.#.labelHTML]").Raw, `[[2,0,1],[1,2,0],["ant","bee","cat"]]`)
}

func TestAReadingThatWasNotSeenStopsAtTheReview(t *testing.T) {
	for _, c := range []struct{ text, unseen, outcome string }{
		{"1 000", "true", `["",-1]`},
		{"1 000", "false", `["Your answers are submitted."]`},
		{"1000", "true", `["Your answers are submitted."]`},
	} {
		v := visit(t, `{"prompt":"How many?","type":"number"}`)
		Equal(t, v.act(first+`"op":"write","kind":"text","text":"`+c.text+`"`).Get("entries.0.reading").Str, "1000")
		Equal(t, v.act(first+`"op":"enterField","kind":"text","unseen":`+c.unseen).Get("[ended,step.to.page]").Raw, c.outcome)
	}
}

func TestATextIsReadEarlyWithoutBeingStored(t *testing.T) {
	v := visit(t, `[{"id":"a","prompt":"Why?"},{"prompt":"Workers?","type":"number","max":8,"unit":"cores","default":2,"showIf":{"question":"a"}}]`)
	const unread = `{"reading":"","plain":""}`
	for asked, want := range map[string]string{
		`{"question":1,"text":" 04"}`: `{"reading":"4 cores","plain":"4"}`,
		`{"question":1,"text":"40"}`:  unread,
		`{"question":1,"text":""}`:    unread,
		`{"question":0,"text":"4"}`:   unread,
		`{"question":2,"text":"4"}`:   errBadRequest.Error(),
	} {
		Contains(t, v.send("POST", "/reading", asked).Body.String(), want)
	}
	Equal(t, v.get("/state").Get("revision").Str, v.revision)
}

func TestTheReleasedShapesMisreportNoNewType(t *testing.T) {
	v := visit(t, ranking)
	Equal(t, v.get("").Get("questions.0.[type,isText,several]").Raw, `["rank",false,false]`)
	Equal(t, v.act(`"op":"pick","option":1,"on":true`).Get("refusal").Str, sheet.ErrNotOffered.Error())
	Equal(t, v.act(`"op":"commit"`).Get("entries.0.state").Str, "unanswered")
	Equal(t, v.act(`"op":"set","rows":[1,0,2]`).Get("entries.0.[state,picks]").Raw, `["answered",[]]`)

	v = visit(t, branching)
	wrong := v.act(`"op":"write","question":2,"kind":"text","text":"40"`).Get("entries.2")
	Equal(t, wrong.Get("[state,missing,text,reading]").Raw, `["unanswered",true,"40",""]`)
	Contains(t, wrong.Get("problem").Str, "too large")
	Equal(t, v.act(`"op":"commit","question":1`).Get("refusal").Str, sheet.ErrHidden.Error())
}

func TestAFinishedFormHasTheNumbersThatThePersonSaw(t *testing.T) {
	v := visit(t, branching)
	v.act(first + `"op":"enter","row":1`)
	v.act(`"op":"write","question":2,"kind":"text","text":"4"`)
	v.act(`"op":"submit"`)
	finished := "/api/finished/" + v.id
	answers := v.fetch(http.StatusOK, "GET", finished, "").Get("answers")
	Equal(t, answers.Get("#.[number,id,lines.0.text]").Raw, `[[1,"db","SQLite"],[2,"workers","4 cores"]]`)
	Contains(t, answers.Get("1.forget.question").Str, "Workers?")
	v.fetch(http.StatusOK, "POST", finished+"/forget", `{"question":"workers"}`)
	left := v.fetch(http.StatusOK, "GET", finished, "").Get("answers").Raw
	Contains(t, left, "SQLite")
	Lacks(t, left, "4 cores")
}
