package parley_test

import (
	"os"
	"testing"
)

// TestMain leaves this repository, or the examples would take it for their project and write a token into it.
func TestMain(m *testing.M) {
	if err := os.Chdir(os.TempDir()); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}
