package fit_test

import (
	"strings"
	"testing"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/broker/fit"
	"github.com/parley/parley/internal/store"

	. "github.com/parley/parley/internal/testkit"
)

func TestAShortenedResultStillSaysWhatTheMessageIsAbout(t *testing.T) {
	result := answer.Result{Status: answer.Returned, About: "broker", Note: strings.Repeat("why? ", 5000)}
	job := fit.Job{Whole: result.Text(), Limit: fit.Limit{Bytes: 2000}, PathOf: func(store.Text) string { return "/file" }}
	short := job.Result(result, "").Text
	Contains(t, short, "about the question [broker]", "keep the ids", "why?")
	Equal(t, len(short) <= 2000, true)
}
