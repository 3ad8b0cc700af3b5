//go:build unix

package tests

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

func TestAChoiceBetweenTwoLongLogsReachesAPipe(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	logs := []string{strings.Repeat("first log\n", 40_000) + "end", strings.Repeat("other log\n", 40_000) + "end"}
	id := w.Post(`[{"id":"old","prompt":"Old log?"},{"id":"new","prompt":"New log?"},{"id":"pick","prompt":"Which?","options":["Old","New"]}]`)
	answers, err := json.Marshal(map[string]string{"old": logs[0], "new": logs[1], "pick": "New"})
	Must(t, err)
	w.Run(0, string(answers), "answer", id)

	text := w.Run(0, "", "wait", id, "--format", "text")
	Equal(t, len(text) <= 15_000, true)
	list, _, _ := strings.Cut(text, "first log")
	Contains(t, list, "Selected: New", "Source: script")
	var files []string
	for _, path := range regexp.MustCompile(`/\S+\.txt`).FindAllString(text, -1) {
		content, err := os.ReadFile(path)
		Must(t, err)
		files = append(files, string(content))
	}
	Equal(t, len(files) == 3 && files[1] == logs[0] && files[2] == logs[1], true)
	Equal(t, strings.Count(files[0], " log\n"), 80_000)

	Equal(t, w.Start("", "wait", id).Result(0).Answers[1].Text == logs[1], true)
	toFile := w.Command("sh", "-c", "parley wait "+id+" --format text >out && cat out")
	Equal(t, strings.Count(Launch(t, toFile).Exits(0), " log\n"), 80_000)

	w.Run(0, "", "forget", id, "--yes")
	Equal(t, w.Stored("texts"), "")
}
