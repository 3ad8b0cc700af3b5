package web

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tidwall/gjson"

	. "github.com/parley/parley/internal/testkit"
)

const namingForm = `{"title":"Naming","questions":[{"id":"name","prompt":"What name?"}]}`

// fetch calls any route, and checks the status. A header is given as its name and its value.
func (v *visitor) fetch(status int, method, path, body string, header ...string) gjson.Result {
	v.t.Helper()
	request := httptest.NewRequest(method, "http://127.0.0.1:1"+path, strings.NewReader(body))
	request.Header.Set("Origin", "http://127.0.0.1:1")
	request.Header.Set("Cookie", "parley-1=token")
	if header != nil {
		request.Header.Set(header[0], header[1])
	}
	response := httptest.NewRecorder()
	v.handler.ServeHTTP(response, request)
	Equal(v.t, response.Code, status)
	return gjson.Parse(response.Body.String())
}

func TestFinishedFormsAreOnlyTheOwners(t *testing.T) {
	v := visit(t, namingForm)
	finished := "/api/finished/" + v.id
	v.fetch(http.StatusNotFound, "POST", finished+"/forget", `{"whole":true}`)
	Answer(t, v.st, v.id, "Ada")
	for _, path := range []string{"/finished", "/api/finished", finished} {
		v.fetch(http.StatusUnauthorized, "GET", path, "", "Cookie", "")
	}
	for _, path := range []string{finished + "/forget", finished + "/amend", "/api/askers/" + v.id + "/show", "/api/forms/" + v.id + "/leave"} {
		v.fetch(http.StatusUnauthorized, "POST", path, `{"whole":true}`, "Cookie", "")
		v.fetch(http.StatusForbidden, "POST", path, `{"whole":true}`, "Origin", "")
		v.fetch(http.StatusNotFound, "GET", path, "")
	}
	for _, body := range []string{"", "{}", `{"whole":true,"question":"name"}`} {
		v.fetch(http.StatusBadRequest, "POST", finished+"/forget", body)
	}
	Equal(t, v.fetch(http.StatusOK, "POST", finished+"/forget", `{"question":"other"}`).Get("done").Bool(), false)
	Contains(t, v.fetch(http.StatusOK, "POST", "/api/askers/"+v.id+"/show", "{}").Raw, "not asked from a tmux pane")
	Contains(t, v.fetch(http.StatusOK, "GET", finished, "").Get("answers.0.lines").Raw, "Ada")

	v.fetch(http.StatusOK, "POST", finished+"/forget", `{"question":"name"}`)
	Lacks(t, v.fetch(http.StatusOK, "GET", finished, "").Raw, "Ada")
	v.fetch(http.StatusOK, "POST", finished+"/forget", `{"whole":true}`)
	Equal(t, v.fetch(http.StatusOK, "GET", "/api/finished", "").Get("status").Str, "No form has finished yet.")
}

func TestAnUntouchedAmendmentOutlastsAReloadAndNoMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := visit(t, namingForm)
		Answer(t, v.st, v.id, "Ada")
		original := v.id
		amend := func() { v.id = v.fetch(http.StatusOK, "POST", "/api/finished/"+original+"/amend", "{}").Get("id").Str }
		leave := func() { v.fetch(http.StatusOK, "POST", "/api/forms/"+v.id+"/leave", "") }
		waitingLater := func() int {
			<-time.After(2 * reloadTime)
			return len(v.st.Waiting())
		}

		amend()
		leave()
		Equal(t, v.fetch(http.StatusOK, "GET", "/api/inbox", "").Get("#").Int(), 0)
		v.get("/pages")
		Equal(t, waitingLater(), 1)
		leave()
		Equal(t, waitingLater(), 0)

		amend()
		v.revision = v.get("/state").Get("revision").Str
		v.act(first + `"op":"write","kind":"text","text":"Grace"`)
		leave()
		Equal(t, waitingLater(), 1)
		Contains(t, v.fetch(http.StatusOK, "GET", "/api/inbox", "").Get("0.facts").Str, "your amendment")
	})
}
