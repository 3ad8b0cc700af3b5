package web

import (
	"fmt"
	"image/color"
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/form"
	"github.com/parley/parley/internal/decisions"
	"github.com/parley/parley/internal/sheet"

	. "github.com/parley/parley/internal/testkit"
)

const submitNow = `"at":{"page":-1},"op":"submit"`

var fileInMarkup = regexp.MustCompile(`/files/[0-9a-f]+(\.\w+)?`)

func visitWithFiles(t *testing.T, source string, contents map[string]string) *visitor {
	v := visit(t, radio)
	for name, content := range contents {
		PutFile(t, v.st.Dir, name, []byte(content))
	}
	v.id = Keep(t, v.st, source).ID
	return v
}

// stage sends a file, and returns the reply and the action that attaches the file.
func (v *visitor) stage(query, content string) (reply gjson.Result, attach string) {
	v.t.Helper()
	response := v.send("POST", "/attachments?question=0&"+query, content)
	Equal(v.t, response.Code, http.StatusOK)
	reply = gjson.Parse(response.Body.String())
	return reply, first + `"op":"attach","ticket":` + reply.Get("ticket").Raw
}

func (v *visitor) upload(name, content string) gjson.Result {
	v.t.Helper()
	reply, attach := v.stage("name="+url.QueryEscape(name), content)
	if reply.Get("refusal").Str != "" {
		return reply
	}
	return v.act(attach)
}

func (v *visitor) lastAttached() string {
	return fileInMarkup.FindString(v.get("/state").Get("entries.0.attachments.@reverse.0.address").Str)
}

func (v *visitor) copiesOnDisk() int {
	entries, _ := os.ReadDir(v.st.Files(v.id).Dir)
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == "draft.json" })
	return len(entries)
}

func TestEachFileIsDrawnOnceInItsPlace(t *testing.T) {
	NeedsUnix(t, "a file with < in its name")
	v := visitWithFiles(t, `{"description":"![top](a.png)","questions":[{"prompt":"P? ![<i>](a.png) ![far](https://example.com/a.png)",
		"files":["docs/plan.md","<b>.go","long.txt"],"options":[{"label":"x","file":"a.png"},{"label":"y","file":"<b>.go"}]}]}`,
		map[string]string{
			"a.png":        string(PNG(2000, 1000, color.Black)),
			"docs/in.png":  string(PNG(300, 200, color.White)),
			"docs/plan.md": "**Plan** ![inner](in.png) after",
			"<b>.go":       "package secret",
			"long.txt":     strings.Repeat("long\n", maxTextAhead/4),
		})
	view := v.get("/pages")
	Equal(t, strings.Count(view.Get("descriptionHTML").Str, "<img"), 1)
	Contains(t, view.Get("pages.0.blocks.0.textHTML").Str, `width="960" height="480"`, "&lt;i&gt;", "![far](https://example.com/a.png)")
	shown := view.Get("pages.0.filesHTML").Str
	Equal(t, strings.Count(shown, "<img"), 1)
	Contains(t, shown, "<strong>Plan</strong>", "&lt;b&gt;.go", `class="numbered"`, "/text?question=0&amp;file=3")
	Lacks(t, shown, "<b>", "![inner]", "long\n")
	Contains(t, v.get("/text?question=0&file=3").Get("textHTML").Str, "long\n")
	Equal(t, view.Get("pages.0.choices.first.options.#.hasDetails").Raw, "[false,true]")
	Contains(t, view.Get("pages.0.choices.first.options.0.pictureHTML").Str, "<img", "PNG, 2000 x 1000")
	Contains(t, v.get("/details?question=0&option=1").Get("detailsHTML").Str, "secret")
	Lacks(t, v.get("/state").Raw, "secret", "<img")

	Must(t, os.RemoveAll(v.st.Files(v.id).Dir))
	Contains(t, v.get("/pages").Get("descriptionHTML").Str, "no longer kept", "a.png")
	Equal(t, v.send("GET", fileInMarkup.FindString(shown), "").Code, http.StatusGone)
}

func TestAFileIsServedWithATypeOfOurChoosing(t *testing.T) {
	v := visit(t, `{"prompt":"T?"}`)
	for _, c := range []struct{ name, content, served string }{
		{"really.html", string(PNG(2, 2, color.Black)), "inline image/png"},
		{"a.svg", `<svg xmlns="http://www.w3.org/2000/svg"/>`, "inline image/svg+xml"},
		{"a\"; é\r\nX: 1.html", "<script>1</script>", "inline text/plain; charset=utf-8"},
		{"a.pdf", "%PDF-1.7", "attachment application/octet-stream"},
	} {
		Equal(t, v.upload(c.name, c.content).Get("refusal").Str, "")
		response := v.send("GET", v.lastAttached(), "")
		header := response.Header()
		disposition, parameters, err := mime.ParseMediaType(header.Get("Content-Disposition"))
		Must(t, err)
		Equal(t, disposition+" "+header.Get("Content-Type"), c.served)
		Lacks(t, parameters["filename"], "\r", "\n")
		Equal(t, header.Get("X-Content-Type-Options"), "nosniff")
		Contains(t, header.Get("Content-Security-Policy"), "sandbox;", "default-src 'none'")
		Equal(t, response.Body.String(), c.content)
	}
}

func TestAFileIsServedOnlyToTheOwnerWhileItsFormNamesIt(t *testing.T) {
	v := visit(t, `{"prompt":"T?"}`)
	v.upload("kept.txt", "kept")
	kept := v.lastAttached()
	v.upload("removed.txt", "removed")
	removed := v.lastAttached()
	removedID := strings.TrimPrefix(removed, "/files/")
	detach := first + `"op":"detach","file":"` + removedID + `"`
	v.act(detach)
	Equal(t, v.send("GET", removed, "").Code, http.StatusGone)
	_, putBack := v.stage("name=removed.txt&again="+removedID, "")
	v.act(putBack)
	Equal(t, v.send("GET", removed, "").Body.String(), "removed")
	v.act(detach)

	withoutCookie := httptest.NewRecorder()
	v.handler.ServeHTTP(withoutCookie, httptest.NewRequest("GET", "http://127.0.0.1:1/api/forms/"+v.id+kept, nil))
	Equal(t, withoutCookie.Code, http.StatusUnauthorized)
	otherForm := *v
	otherForm.id = Keep(t, v.st, radio).ID
	Equal(t, otherForm.send("GET", kept, "").Code, http.StatusGone)

	v.act(submitNow)
	Contains(t, v.result(), "kept.txt")
	Lacks(t, v.result(), "removed.txt")
	Equal(t, v.send("GET", kept, "").Body.String(), "kept")
}

func TestARefusedUploadLeavesNothing(t *testing.T) {
	v := visit(t, `{"prompt":"T?"}`)
	v.act(first + `"op":"write","kind":"text","text":"typed"`)
	Contains(t, v.upload("a.png", string(PNG(9, 9, color.Black))[:20]).Get("refusal").Str, "Not attached", "a.png")
	Contains(t, v.upload("a.bin", strings.Repeat("\x00", form.MaxFileBytes+1)).Get("refusal").Str, "20 MiB")
	Equal(t, v.send("POST", "/attachments?question=0", strings.Repeat("\x00", maxUploadBytes+1)).Code, http.StatusRequestEntityTooLarge)
	Equal(t, v.send("POST", "/attachments?question=1", "text").Code, http.StatusBadRequest)
	Equal(t, v.copiesOnDisk(), 0)
	Equal(t, v.upload("largest.bin", strings.Repeat("\x00", form.MaxFileBytes)).Get("refusal").Str, "")
	for n := range form.MaxFiles - 1 {
		v.upload("n.txt", fmt.Sprint(n))
	}
	Equal(t, v.upload("more.txt", "more").Get("refusal").Str, sheet.ErrNoRoom.Error())
	Equal(t, v.copiesOnDisk(), form.MaxFiles)
	Equal(t, v.get("/state").Get("entries.0.text").Str, "typed")
}

func TestASubmitDoesNotSendAnAttachmentFromAnotherTab(t *testing.T) {
	v := visit(t, `{"prompt":"T?"}`)
	otherTab := *v
	otherTab.upload("unseen.txt", "unseen")
	Equal(t, v.act(submitNow).Get("refusal").Str, sheet.ErrChanged.Error())
}

func TestAnUploadThatIsGivenUpChangesNothing(t *testing.T) {
	v := visit(t, `{"prompt":"T?","required":false}`)
	reply, attach := v.stage("name=private.txt", "private")
	Equal(t, v.get("/state").Get("entries.0.attachments.#").Int(), 0)

	// The removal overtakes the action that would attach the file.
	v.act(first + `"op":"detach","file":` + reply.Get("file").Raw + `,"ticket":` + reply.Get("ticket").Raw)
	Equal(t, v.act(attach).Get("refusal").Str, errNotStaged.Error())
	Equal(t, v.copiesOnDisk(), 0)
	Equal(t, v.act(submitNow).Get("refusal").Str, "")

	v.stage("name=private.txt", "private")
	Lacks(t, v.result()+v.get("/state").Raw, "private.txt")
}

func TestLeavingOutAFileWhoseReplyWasLostIsNoChangeFromElsewhere(t *testing.T) {
	for _, source := range []string{radio, `{"prompt":"T?","default":"a text"}`} {
		v := visit(t, source)
		reply, attach := v.stage("name=a.txt", "a")
		known := v.get("/state").Get("revision").Raw
		v.act(attach)
		detach := first + `"op":"detach","file":` + reply.Get("file").Raw + `,"ticket":` + reply.Get("ticket").Raw
		Contains(t, v.send("POST", "/batch", `{"revision":`+known+`,"actions":[{`+detach+`}]}`).Body.String(), `"diverged":false`)
	}
}

// bodyAfter is a request's body that arrives only after something has happened.
type bodyAfter func()

func (happen bodyAfter) Read(into []byte) (int, error) {
	happen()
	return copy(into, "late"), io.EOF
}

func (v *visitor) uploadDuring(event func()) *httptest.ResponseRecorder {
	request := httptest.NewRequest("POST", "http://127.0.0.1:1/api/forms/"+v.id+"/attachments?question=0&name=late.txt", bodyAfter(event))
	request.Header.Set("Origin", "http://127.0.0.1:1")
	request.Header.Set("Cookie", "parley-1=token")
	response := httptest.NewRecorder()
	v.handler.ServeHTTP(response, request)
	ticket := gjson.Get(response.Body.String(), "ticket").Str
	return v.send("POST", "/batch", `{"actions":[{`+first+`"op":"attach","ticket":"`+ticket+`"}]}`)
}

func TestAnUploadToAFormThatHasEndedIsKeptAsUnsent(t *testing.T) {
	for _, ending := range []string{`"op":"enter","row":0`, `"op":"cancel"`} {
		v := visit(t, radio)
		Contains(t, v.uploadDuring(func() { v.act(first + ending) }).Body.String(), keptAsUnsent)
		Lacks(t, v.result(), "late.txt")
		unsent := v.get("/state").Get("unsent.texts.0.text").Str
		Contains(t, unsent, "late.txt")
		_, id, _ := strings.Cut(strings.ReplaceAll(unsent, `\`, "/"), v.id+"/")
		Equal(t, v.send("GET", "/files/"+id, "").Body.String(), "late")
	}
}

func TestAnUploadToAForgottenFormLeavesNothing(t *testing.T) {
	v := visit(t, radio)
	Equal(t, v.uploadDuring(func() { Must(t, decisions.Forget(v.st, v.id)) }).Code, http.StatusNotFound)
	Equal(t, v.copiesOnDisk(), 0)
}
