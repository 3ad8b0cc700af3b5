// Package npm makes parley's npm packages from built binaries. It is no part of the parley binary.
//
// Each platform's package holds one binary. The main package holds the command
// that starts it, and pi's extension. It depends on all the others, and a
// package manager installs only the one that fits the system.
package npm

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/parley/parley/internal/host/lasting"
	"github.com/parley/parley/internal/pi/extension"
)

// Name is the main package's name.
const Name = lasting.Package

//go:embed files
var embedded embed.FS

// Platform is a system, as Go names it.
type Platform struct{ OS, Arch string }

// Platforms lists the systems that have a package.
func Platforms() []Platform {
	var all []Platform
	for _, system := range []string{"darwin", "linux", "windows"} {
		all = append(all, Platform{system, "amd64"}, Platform{system, "arm64"})
	}
	return all
}

func (p Platform) nodeOS() string   { return strings.Replace(p.OS, "windows", "win32", 1) }
func (p Platform) nodeArch() string { return strings.Replace(p.Arch, "amd64", "x64", 1) }

// PackageName is the name of the platform's package.
func (p Platform) PackageName() string { return Name + "-" + p.nodeOS() + "-" + p.nodeArch() }

// Manifest is a package.json.
type Manifest struct {
	Name                 string              `json:"name"`
	Version              string              `json:"version"`
	Description          string              `json:"description"`
	License              string              `json:"license"`
	Keywords             []string            `json:"keywords,omitempty"`
	Type                 string              `json:"type,omitempty"`
	Bin                  map[string]string   `json:"bin,omitempty"`
	Pi                   map[string][]string `json:"pi,omitempty"`
	Engines              map[string]string   `json:"engines,omitempty"`
	OptionalDependencies map[string]string   `json:"optionalDependencies,omitempty"`
	OS                   []string            `json:"os,omitempty"`
	CPU                  []string            `json:"cpu,omitempty"`
	// PreferUnplugged makes yarn unpack the package, since a program cannot run from inside a zip file.
	PreferUnplugged bool `json:"preferUnplugged,omitempty"`
}

// Release is what all packages of one version share.
type Release struct {
	Version    string
	Repository fs.FS // Repository is the root of a clone.
}

// Main makes the package that people install.
func (r Release) Main() (Package, error) {
	manifest := Manifest{
		Name:                 Name,
		Description:          "Lets an AI coding agent ask a person several structured questions at once.",
		Keywords:             []string{"pi-package", "mcp", "agent", "questionnaire"},
		Type:                 "module",
		Bin:                  map[string]string{"parley": "parley.mjs"},
		Pi:                   map[string][]string{"extensions": {"./questionnaire.ts"}},
		Engines:              map[string]string{"node": ">=18"},
		OptionalDependencies: map[string]string{},
	}
	for _, platform := range Platforms() {
		manifest.OptionalDependencies[platform.PackageName()] = r.Version
	}
	shim, shimErr := embedded.ReadFile("files/parley.mjs")
	finder, finderErr := embedded.ReadFile("files/binary.mjs")
	readme, readmeErr := embedded.ReadFile("files/README.md")
	skill, skillErr := fs.ReadFile(r.Repository, "plugin/skills/parley/SKILL.md")
	piExtension, extensionErr := packagedExtension()
	if err := errors.Join(shimErr, finderErr, readmeErr, skillErr, extensionErr); err != nil {
		return Package{}, err
	}
	return r.pack(manifest,
		file{"parley.mjs", shim, executable},
		file{"binary.mjs", finder, plain},
		file{"questionnaire.ts", piExtension, plain},
		file{"README.md", readme, plain},
		// pi loads only what the manifest lists, and with the real tool it has no use for the skill.
		file{"skills/parley/SKILL.md", skill, plain},
	)
}

// packagedExtension is pi's extension, set to start the binary of the platform's package. It has a
// scope of its own, by which it and a copy that was installed in another way agree that only one loads.
func packagedExtension() ([]byte, error) {
	const (
		blank  = `const installed = { binary: "parley", host: "pi", scope: "package",`
		filled = `import { findBinary } from "./binary.mjs";` + "\n\n" +
			`const installed = { binary: findBinary() ?? "parley", host: "pi", scope: "npm",`
	)
	before, after, found := strings.Cut(extension.Source, blank)
	if !found {
		return nil, fmt.Errorf("pi's extension no longer has the line that starts with `%s`", blank)
	}
	return []byte(before + filled + after), nil
}

// ForPlatform makes the package that holds one binary.
func (r Release) ForPlatform(platform Platform, binary []byte) (Package, error) {
	manifest := Manifest{
		Name:            platform.PackageName(),
		Description:     fmt.Sprintf("The parley binary for %s on %s.", platform.nodeOS(), platform.nodeArch()),
		OS:              []string{platform.nodeOS()},
		CPU:             []string{platform.nodeArch()},
		PreferUnplugged: true,
	}
	path := "bin/parley"
	if platform.OS == "windows" {
		path += ".exe"
	}
	readme := fmt.Sprintf("# %s\n\n%s Install `%s`, which brings this package with it.\n", manifest.Name, manifest.Description, Name)
	return r.pack(manifest, file{path, binary, executable}, file{"README.md", []byte(readme), plain})
}

// checkVersion refuses what Go takes for a version but npm does not, such as "v1.2.3" or "1.2".
func (r Release) checkVersion() error {
	if semver.Canonical("v"+r.Version) != "v"+r.Version {
		return fmt.Errorf("%q cannot be an npm package's version; use one like 1.2.3 or 1.2.3-dev", r.Version)
	}
	return nil
}
