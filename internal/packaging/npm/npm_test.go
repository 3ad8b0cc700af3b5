package npm

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	. "github.com/parley/parley/internal/testkit"
)

func release(version string) Release { return Release{version, os.DirFS("../../..")} }

func unpack(t *testing.T, packed Package) map[string]file {
	plainTar, err := gzip.NewReader(bytes.NewReader(packed.Tarball))
	Must(t, err)
	archive := tar.NewReader(plainTar)
	files := map[string]file{}
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		Must(t, err)
		content, err := io.ReadAll(archive)
		Must(t, err)
		files[strings.TrimPrefix(header.Name, "package/")] = file{header.Name, content, header.Mode}
	}
}

func TestTheMainPackageHoldsWhatItsManifestNames(t *testing.T) {
	packed, err := release("1.2.3-dev").Main()
	Must(t, err)
	Equal(t, packed.FileName(), "parley-parley-1.2.3-dev.tgz")
	files := unpack(t, packed)
	manifest := gjson.ParseBytes(files["package.json"].content)
	Equal(t, manifest.Get("scripts").Exists(), false)
	Equal(t, files[manifest.Get("bin.parley").Str].mode, executable)
	Contains(t, string(files[strings.TrimPrefix(manifest.Get("pi.extensions.0").Str, "./")].content), "binary: findBinary()", "registerTool")
	Contains(t, string(files["skills/parley/SKILL.md"].content), "parley ask")
	// The package has no docs folder for a link to lead to.
	Lacks(t, string(files["README.md"].content), "](")

	pinned := manifest.Get("optionalDependencies").Map()
	Equal(t, len(pinned), 6)
	for _, system := range strings.Fields("darwin-x64 darwin-arm64 linux-x64 linux-arm64 win32-x64 win32-arm64") {
		Equal(t, pinned[Name+"-"+system].Str, "1.2.3-dev")
	}
}

func TestAPlatformsPackageUsesNodesNames(t *testing.T) {
	packed, err := release("1.2.3").ForPlatform(Platform{"windows", "amd64"}, []byte("MZ"))
	Must(t, err)
	files := unpack(t, packed)
	Equal(t, gjson.GetBytes(files["package.json"].content, "[name,os.0,cpu.0]").Raw, `["@parley/parley-win32-x64","win32","x64"]`)
	Equal(t, string(files["bin/parley.exe"].content), "MZ")
	Equal(t, files["bin/parley.exe"].mode, executable)
}

func TestAVersionThatNpmWouldRefuseIsRefused(t *testing.T) {
	for _, version := range []string{"", "v1.2.3", "1.2", "(devel)"} {
		if _, err := release(version).Main(); err == nil {
			t.Errorf("%q was taken", version)
		}
	}
}
