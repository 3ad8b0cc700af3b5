package npm

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"strings"
	"time"

	"github.com/parley/parley/internal/text/safe"
)

// The modes of a package's files.
const (
	plain      = 0o644
	executable = 0o755
)

// Package is one npm package, ready to install or publish.
type Package struct {
	Manifest Manifest
	Tarball  []byte
}

// FileName is what `npm pack` would call the tarball.
func (p Package) FileName() string {
	return strings.NewReplacer("@", "", "/", "-").Replace(p.Manifest.Name) + "-" + p.Manifest.Version + ".tgz"
}

type file struct {
	path    string
	content []byte
	mode    int64
}

// pack adds what every package has: the version, the licence and package.json.
func (r Release) pack(manifest Manifest, files ...file) (Package, error) {
	manifest.Version = r.Version
	manifest.License = "MIT"
	encoded, encodeErr := safe.JSON(manifest, "  ")
	licence, licenceErr := fs.ReadFile(r.Repository, "LICENSE")
	if err := errors.Join(r.checkVersion(), encodeErr, licenceErr); err != nil {
		return Package{}, err
	}
	shared := []file{{"package.json", encoded, plain}, {"LICENSE", licence, plain}}
	tarball, err := tarballOf(append(shared, files...))
	return Package{manifest, tarball}, err
}

// tarballOf gives the same bytes for the same files.
func tarballOf(files []file) ([]byte, error) {
	// The date is fixed, and late enough for the zip files in which yarn keeps packages.
	modified := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	for _, entry := range files {
		header := &tar.Header{Name: "package/" + entry.path, Mode: entry.mode, Size: int64(len(entry.content)), ModTime: modified}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(entry.content); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressor.Close())
	return packed.Bytes(), err
}
