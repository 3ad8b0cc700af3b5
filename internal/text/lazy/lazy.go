// Package lazy puts off work that most runs never need, so that it adds nothing to the program's start.
package lazy

import (
	"regexp"
	"sync"
)

// Pattern compiles an expression when it is first used.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
