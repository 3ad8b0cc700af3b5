package tool

import (
	"fmt"
	"strings"

	"github.com/parley/parley/internal/safe"
	"github.com/parley/parley/internal/store"
)

// Refused tells a model that its form could not be read.
func Refused(cause error) error {
	return fmt.Errorf("the form was not shown; fix it and call again:\n%w", cause)
}

// Untold is what to add to a result: a line for each answer in the project that
// nobody collected. collect says how to get one, with %s for its id. The store may be nil.
func Untold(st *store.Store, project, collect string) string {
	if st == nil {
		return ""
	}
	var out strings.Builder
	for _, h := range st.TakeUntold(project) {
		fmt.Fprintf(&out, "\nAn earlier form in this project, \"%s\", was answered but never collected. If it is yours, %s\n",
			safe.Line(h.Title), fmt.Sprintf(collect, h.ID))
	}
	return out.String()
}
