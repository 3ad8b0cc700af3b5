// Command generate writes the plugins' manifests into the repository that it is given.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/parley/parley/internal/host"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate REPOSITORY")
	}
	manifests, err := host.Manifests(os.DirFS(os.Args[1]))
	if err != nil {
		log.Fatal(err)
	}
	for _, manifest := range manifests {
		manifest.Path = filepath.Join(os.Args[1], manifest.Path)
		if err := manifest.Apply(); err != nil {
			log.Fatal(err)
		}
	}
}
