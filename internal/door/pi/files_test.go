package pi_test

import (
	"encoding/base64"
	"fmt"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

const planForm = `{"questions":[{"id":"plan","prompt":"Is it right?","files":["plan.md"]}]}`

func TestARefusedFileIsWordedForTheModel(t *testing.T) {
	Contains(t, ask(t, NewStore(t), planForm, false).next("error").Get("text").Str, "fix it and call again", "questions[0].files[0]", "does not exist")
}

func TestOnlyAnExtensionThatTakesPicturesGetsThem(t *testing.T) {
	st := NewStore(t)
	PutFile(t, st.Dir, "plan.md", []byte("the secret plan"))
	id := Keep(t, st, planForm).ID
	AnswerWithFiles(t, st, id, NamedFile{Name: "shot.png", Content: PNG(3, 2, GreenPixel)})
	const collect = `{"op":"ask","protocol":1,"wakes":true,"takesPictures":%v,"arguments":{"ticket":%q}}`

	result := start(t, st, fmt.Sprintf(collect, true, id)).next("result")
	picture, err := base64.StdEncoding.DecodeString(result.Get("pictures.0.data").Str)
	Must(t, err)
	Equal(t, result.Get("pictures.0.mimeType").Str+" "+Looks(picture), "image/png 3x2 green/green")
	Contains(t, result.Get("text").Str, "Image 1", "Path: "+st.Files(id).Dir)
	Contains(t, result.Get("details.echo.compact").Raw, "Attached: shot.png")
	Contains(t, result.Get("details.echo.whole").Raw, "plan.md")
	Lacks(t, result.Raw, "secret")

	older := start(t, st, fmt.Sprintf(collect, false, id)).next("result")
	Contains(t, older.Get("text").Str, "Path: "+st.Files(id).Dir)
	Lacks(t, older.Raw, "pictures", "Image 1")

	// A redo keeps the attachment, and does not need the file that was shown.
	redo := start(t, st, `{"op":"ask","protocol":1,"takesPictures":true,"directory":"/nowhere","earlier":`+result.Get("details").Raw+`}`)
	redo.next("opened")
	AnswerWithFiles(t, st, st.Waiting()[0].ID)
	redone := redo.next("result")
	Equal(t, redone.Get("pictures").Raw, result.Get("pictures").Raw)
	Equal(t, redone.Get("details.form").Raw, result.Get("details.form").Raw)
}
