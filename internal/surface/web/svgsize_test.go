package web

import (
	"fmt"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

func TestAnSVGHasItsOwnSize(t *testing.T) {
	for attributes, want := range map[string]string{
		`viewBox="0 0 4000 600"`:              "4000 600",
		`width="100%" viewBox="-8,0,900,5e3"`: "900 5000",
		`width="1in" viewBox="0 0 2 1"`:       "96 48",
		`height="50px" viewBox="0 0 2 1"`:     "100 50",
		`width="30" height="20"`:              "30 20",
		`viewBox="0 0 NaN 1e300"`:             "0 0",
		``:                                    "0 0",
	} {
		Equal(t, fmt.Sprint(svgSize([]byte(`<?xml version="1.0"?><!-- a --><svg `+attributes+`/>`))), want)
	}
}
