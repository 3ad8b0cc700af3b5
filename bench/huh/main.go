// Command huh is a huh select over the lines of a file.
package main

import (
	"log"
	"os"
	"strings"

	"charm.land/huh/v2"
)

func main() {
	labels, err := os.ReadFile(os.Args[1])
	if err == nil {
		options := huh.NewOptions(strings.Split(string(labels), "\n")...)
		err = huh.NewForm(huh.NewGroup(huh.NewSelect[string]().Title("Which?").Options(options...))).Run()
	}
	if err != nil {
		log.Fatal(err)
	}
}
