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
	if err != nil {
		log.Fatal(err)
	}
	options := huh.NewOptions(strings.Split(string(labels), "\n")...)
	question := huh.NewSelect[string]().Title("Which?").Options(options...)
	if err := huh.NewForm(huh.NewGroup(question)).Run(); err != nil {
		log.Fatal(err)
	}
}
