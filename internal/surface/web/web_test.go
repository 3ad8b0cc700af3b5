package web

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

// visitor calls the handlers for one form, behind the guard.
type visitor struct {
	t        *testing.T
	st       *store.Store
	handler  http.Handler
	id       string
	revision string
}

func visit(t *testing.T, source string) *visitor {
	st := NewStore(t)
	s := &server{store: st, address: store.Address{Port: 1, Token: "token"}}
	v := &visitor{t: t, st: st, handler: s.guard(s.routes()), id: Keep(t, st, source).ID}
	v.revision = v.get("/state").Get("revision").Str
	return v
}

func (v *visitor) send(method, path, body string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(method, "http://127.0.0.1:1/api/forms/"+v.id+path, strings.NewReader(body))
	request.Header.Set("Origin", "http://127.0.0.1:1")
	request.Header.Set("Cookie", "parley-1=token")
	response := httptest.NewRecorder()
	v.handler.ServeHTTP(response, request)
	return response
}

func (v *visitor) get(path string) gjson.Result {
	v.t.Helper()
	response := v.send("GET", path, "")
	Equal(v.t, response.Code, http.StatusOK)
	return gjson.Parse(response.Body.String())
}

// act sends the members of an action, with the revision that this visitor saw last.
func (v *visitor) act(members string) gjson.Result {
	v.t.Helper()
	response := v.send("POST", "/actions", `{"revision":"`+v.revision+`",`+members+`}`)
	Equal(v.t, response.Code, http.StatusOK)
	state := gjson.Parse(response.Body.String())
	v.revision = state.Get("revision").Str
	return state
}

func (v *visitor) result() string {
	result, err := v.st.Result(v.id)
	Must(v.t, err)
	return result.Text()
}

const (
	radio = `{"prompt":"R?","context":"**Why**","options":["ant","bee"]}`
	boxes = `{"prompt":"C?","type":"checkbox","required":false,"options":["ant",{"label":"bee","recommended":true}]}`
	first = `"at":{"page":0},`
)

func TestThePagesComeWithTheirBlocksRowsAndKeys(t *testing.T) {
	view := visit(t, "["+radio+","+boxes+`,"Why?"]`).get("/pages")
	Equal(t, view.Get("pages.0.blocks.#.label").Raw, `["Context",""]`)
	Contains(t, view.Get("pages.0.blocks.0.textHTML").Str, "<strong>Why</strong>")
	Equal(t, view.Get("pages.1.choices.lastRows.#.labelHTML").Raw, `["Other","None of these"]`)
	Equal(t, view.Get("pages.2.input.slot.kind").Str, "text")
	Equal(t, view.Get(`keys.#(scope=="page").bindings.#(command=="down").keys`).Raw, `["down","j"]`)
	Lacks(t, view.Get("keys").Raw, "ctrl+p", "ctrl+n", "ctrl+j", `"tab"`)
}

func TestTheServerSaysWhereEachActionLeads(t *testing.T) {
	v := visit(t, "["+boxes+","+radio+"]")
	Contains(t, v.act(first+`"op":"enter"`).Get("refusal").Str, "Nothing is chosen", "s skips")
	Equal(t, v.act(first+`"op":"enter","row":2`).Get("step.open.kind").Str, "other")
	Equal(t, v.act(first+`"op":"enter","row":3`).Get("step.to").Raw, `{"page":1,"fromReview":false}`)
	missing := v.act(`"at":{"page":-1},"op":"submit"`)
	Equal(t, missing.Get("step.to").Raw, `{"page":1,"fromReview":true}`)
	Contains(t, missing.Get("refusal").Str, "Question 2 is required")
	Equal(t, v.act(`"at":{"page":1,"fromReview":true},"op":"enter","row":1`).Get("step.to.page").Int(), -1)
	Contains(t, v.act(`"at":{"page":-1},"op":"submit"`).Get("ended").Str, "submitted")
	Contains(t, v.result(), "None of these", "Selected: bee")
}

func TestACommitDoesNotSubmitWhatAnotherTabChose(t *testing.T) {
	v := visit(t, boxes)
	otherTab := *v
	otherTab.act(first + `"op":"tick","row":1,"on":true`)
	refused := v.act(first + `"op":"commit"`)
	Equal(t, refused.Get("refusal").Str, sheet.ErrChanged.Error())
	Equal(t, refused.Get("entries.0.chosen").Raw, "[1]")
	v.act(first + `"op":"commit"`)
	Contains(t, v.result(), "Selected: bee")
}

func TestTheReleasedShapesStillWork(t *testing.T) {
	v := visit(t, boxes)
	question := v.get("").Get("questions.0")
	Equal(t, question.Get("[optionCount,recommended,isText,several,hasOther,hasNone,canSkip]").Raw, "[2,[1],false,true,true,true,true]")
	Equal(t, v.act(`"op":"other","on":true`).Get("refusal").Str, sheet.ErrOtherBlank.Error())
	Equal(t, v.act(`"op":"pick","option":2,"on":true`).Get("refusal").Str, sheet.ErrNotOffered.Error())
	Equal(t, v.act(`"op":"none","on":true`).Get("entries.0.noneChosen").Bool(), true)
	v.act(`"op":"pick","option":1,"on":true`)
	v.act(`"op":"write","kind":"other","text":"wasp"`)
	committed := v.act(`"op":"commit"`)
	Equal(t, committed.Get("[ended,endsOnCommit,entries.0.picks,entries.0.otherChosen]").Raw, `["",true,[1],true]`)
	v.act(`"op":"submit"`)
	Contains(t, v.result(), "Selected: bee", "Other: wasp")
}

func TestActionsThatThePageNeverSendsChangeNothing(t *testing.T) {
	v := visit(t, radio)
	for _, body := range []string{`{"op":"dance"}`, `{` + first + `"op":"later"}`, `{"op":"write","question":1}`, `[`} {
		Equal(t, v.send("POST", "/actions", body).Code, http.StatusBadRequest)
	}
	for _, members := range []string{`"at":{"page":7},"op":"skip"`, first + `"op":"write","kind":"optionNote","option":9,"text":"x"`} {
		state := v.act(members)
		Equal(t, state.Get("refusal").Str, sheet.ErrNotOffered.Error())
		Equal(t, state.Get("touched").Bool(), false)
	}
}

func TestAFormFromANewerParleyIsRefused(t *testing.T) {
	v := visit(t, radio)
	later := Parse(t, radio)
	later.Questions[0].Type = "slider"
	v.id = KeepRequest(t, v.st, store.NewRequest(store.Body{Form: later}, store.Origin{})).ID
	response := v.send("GET", "/pages", "")
	Equal(t, response.Code, http.StatusConflict)
	Contains(t, response.Body.String(), "newer parley")
}

func TestAChoiceStaysWhenItsSubmitIsHeldBack(t *testing.T) {
	v := visit(t, radio)
	otherTab := *v
	otherTab.act(first + `"op":"write","kind":"note","text":"unseen"`)
	held := v.act(first + `"op":"enter","row":1`)
	Equal(t, held.Get("[ended,refusal,entries.0.chosen]").Raw, `["","`+sheet.ErrChanged.Error()+`",[1]]`)
}

func TestABatchEndsTheFormOnlyOnWhatWasSeen(t *testing.T) {
	const submit = `{"op":"submit","at":{"page":-1}`
	write := func(text string) string { return `{"op":"write","kind":"text",` + first + `"text":"` + text + `"},` }
	for name, c := range map[string]struct{ revision, actions, refusal string }{
		"all is well":        {"", write("a") + submit + "}," + write("late") + submit + "}", ""},
		"changed elsewhere":  {"older", write("a") + submit + "}", sheet.ErrChanged.Error()},
		"marked as stale":    {"", write("a") + submit + `,"stale":true}`, sheet.ErrChanged.Error()},
		"a text was refused": {"", write("a") + write(strings.Repeat("x", 1<<20+1)) + submit + "}", sheet.ErrChanged.Error()},
		"too late":           {"", write("a") + submit + `,"expires":1}`, errLate.Error()},
	} {
		t.Run(name, func(t *testing.T) {
			v := visit(t, `{"prompt":"T?"}`)
			reply := gjson.Parse(v.send("POST", "/batch", `{"revision":"`+v.revision+c.revision+`","actions":[`+c.actions+`]}`).Body.String())
			Equal(t, reply.Get("outcomes.@reverse.0.refusal").Str, c.refusal)
			if c.refusal == "" {
				Equal(t, reply.Get("outcomes.#").Int(), 2)
				Contains(t, v.result(), "Text: a\n")
			} else {
				Contains(t, v.result(), "Nothing is answered")
				Equal(t, reply.Get("state.entries.0.text").Str, "a")
			}
		})
	}
}

func TestADraftThatCannotBeReadIsNotShownAsBlank(t *testing.T) {
	v := visit(t, `{"prompt":"T?"}`)
	v.act(first + `"op":"write","kind":"text","text":"kept"`)
	mend := BlockDrafts(t, v.st)
	for _, response := range []*httptest.ResponseRecorder{v.send("GET", "/state", ""), v.send("POST", "/actions", `{"op":"write","kind":"text","text":"x"}`)} {
		Equal(t, response.Code, http.StatusInternalServerError)
		Contains(t, response.Body.String(), "cannot save or read this form")
	}
	mend()
	Equal(t, v.get("/state").Get("entries.0.text").Str, "kept")
}
