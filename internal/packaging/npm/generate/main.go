// Command generate packs the binaries that GoReleaser left in dist as npm
// packages, into dist/npm. It runs in the root of a clone.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"

	"github.com/parley/parley/internal/packaging/npm"
)

const folder = "dist/npm"

func main() {
	log.SetFlags(0)
	if err := generate(); err != nil {
		log.Fatal(err)
	}
}

func generate() error {
	metadata, metadataErr := os.ReadFile("dist/metadata.json")
	artifacts, artifactsErr := os.ReadFile("dist/artifacts.json")
	if err := errors.Join(metadataErr, artifactsErr); err != nil {
		return fmt.Errorf("%w\nrun scripts/release, which builds the binaries first", err)
	}
	release := npm.Release{Version: gjson.GetBytes(metadata, "version").Str, Repository: os.DirFS(".")}
	for _, built := range gjson.GetBytes(artifacts, `#(type=="Binary")#`).Array() {
		binary, err := os.ReadFile(built.Get("path").Str)
		if err != nil {
			return err
		}
		packed, err := release.ForPlatform(npm.Platform{OS: built.Get("goos").Str, Arch: built.Get("goarch").Str}, binary)
		if err != nil {
			return err
		}
		if err := write(packed); err != nil {
			return err
		}
	}
	packed, err := release.Main()
	if err != nil {
		return err
	}
	return write(packed)
}

func write(packed npm.Package) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	path := filepath.Join(folder, packed.FileName())
	log.Println("writing", path)
	return os.WriteFile(path, packed.Tarball, 0o644)
}
