//go:build e2e

package e2e

import (
	"crypto/sha512"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"sync"
	"testing"

	"github.com/parley/parley/internal/packaging/npm"
	. "github.com/parley/parley/internal/testkit"
)

// stubVersion is the version under which the stub registry offers the binary under test.
const stubVersion = "1.0.0"

// stubPackages are made once, by the generator of a release. Only this system's package holds a real binary.
var stubPackages = sync.OnceValues(func() ([]npm.Package, error) {
	release := npm.Release{Version: stubVersion, Repository: os.DirFS("..")}
	main, err := release.Main()
	if err != nil {
		return nil, err
	}
	underTest, err := os.ReadFile(Binary)
	if err != nil {
		return nil, err
	}
	packages := []npm.Package{main}
	for _, system := range npm.Platforms() {
		binary := []byte("This stands for another system's binary.")
		if system.OS == runtime.GOOS && system.Arch == runtime.GOARCH {
			binary = underTest
		}
		packed, err := release.ForPlatform(system, binary)
		if err != nil {
			return nil, err
		}
		packages = append(packages, packed)
	}
	return packages, nil
})

// stubRegistry serves parley's npm packages on loopback until the test ends. It returns the
// variables that make npm and npx use it and nothing else. Their cache is .npm in HOME.
func stubRegistry(t testing.TB) (env []string) {
	packages, err := stubPackages()
	Must(t, err)
	server := httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, request *http.Request) {
		for _, offered := range packages {
			tarballPath := "/" + offered.Manifest.Name + "/-/" + offered.FileName()
			switch request.URL.Path {
			case "/" + offered.Manifest.Name:
				reply.Header().Set("Content-Type", "application/json")
				_ = json.NewEncoder(reply).Encode(listingOf(offered, "http://"+request.Host+tarballPath))
				return
			case tarballPath:
				_, _ = reply.Write(offered.Tarball)
				return
			}
		}
		http.NotFound(reply, request)
	}))
	t.Cleanup(server.Close)
	return []string{"npm_config_registry=" + server.URL, "npm_config_audit=false", "npm_config_fund=false", "npm_config_update_notifier=false"}
}

// listingOf is what a registry says of a package that has one version.
func listingOf(offered npm.Package, tarballURL string) map[string]any {
	sum := sha512.Sum512(offered.Tarball)
	version := struct {
		npm.Manifest
		Dist map[string]string `json:"dist"`
	}{offered.Manifest, map[string]string{"tarball": tarballURL, "integrity": "sha512-" + base64.StdEncoding.EncodeToString(sum[:])}}
	return map[string]any{
		"name":      offered.Manifest.Name,
		"dist-tags": map[string]string{"latest": stubVersion},
		"time":      map[string]string{stubVersion: "2020-01-01T00:00:00Z"}, // yarn holds back a version that may be new.
		"versions":  map[string]any{stubVersion: version},
	}
}
