package form_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/parley/parley/internal/testkit/generate"
)

func TestCheckingACheckedFormChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkStable(t, generate.Form.Draw(t, "form")) })
}
