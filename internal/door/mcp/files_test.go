package mcp_test

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/sheet"

	. "github.com/parley/parley/internal/testkit"
)

const planForm = `{"questions":[{"id":"plan","prompt":"Is it right?","files":["plan.md"]}]}`

// givesTheShot checks a reply that has one picture after its text.
func givesTheShot(t *testing.T, reply string) {
	t.Helper()
	content := gjson.Get(reply, "result.content")
	picture, err := base64.StdEncoding.DecodeString(content.Get("1.data").Str)
	Must(t, err)
	Equal(t, content.Get("#.type").Raw+content.Get("1.mimeType").Str+" "+Looks(picture), `["text","image"]image/png 3x2 green/green`)
	Contains(t, content.Get("0.text").Str, "Image 1", "Path: ")
	Lacks(t, reply, "structuredContent", "secret")
}

func TestEveryWayToAResultGivesItsPictures(t *testing.T) {
	st := NewStore(t)
	PutFile(t, st.Dir, "plan.md", []byte("the secret plan"))
	ticket, id := Ticket(callOnce(t, st, planForm, false))
	AnswerWithFiles(t, st, id, NamedFile{Name: "shot.png", Content: PNG(3, 2, GreenPixel)})
	for _, arguments := range []string{planForm, ticket, strings.Replace(ticket, "{", `{"withdraw":true,`, 1)} {
		givesTheShot(t, callOnce(t, st, arguments, false))
	}
}

func TestADialogsReplyGivesThePicturesOfTheDraft(t *testing.T) {
	h := startOldHost(t)
	request := Keep(t, h.store, nameForm)
	_, err := h.store.Edit(request, func(s *sheet.Sheet) error {
		Attach(t, request, s, 0, "shot.png", PNG(3, 2, GreenPixel))
		return nil
	})
	Must(t, err)
	givesTheShot(t, h.exchange(accepting(h.call(2, `{"ticket":"`+request.ID+`"}`), `{"q001":"Ada"}`)))
}

func TestARefusedFileIsWordedForTheModel(t *testing.T) {
	st := NewStore(t)
	pathInJSON := strings.ReplaceAll(st.Path("plan.md"), `\`, `\\`)
	Contains(t, callOnce(t, st, planForm, false), `"isError":true`, "fix it and call again", "no file at "+pathInJSON)
	Contains(t, callOnce(t, st, `{"ticket":"abcdefgh.1",`+planForm[1:], false), "send only the ticket", "does not exist")
}
