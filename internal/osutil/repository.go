package osutil

import (
	"crypto/rand"
	"path/filepath"
	"strings"
)

// This file tells one git repository from another. Its methods need a project with a GitDir.

func (p Project) tokenPath() string { return filepath.Join(p.GitDir, "parley-id") }

// Token is the random text by which the repository is known wherever it is moved, or "" if it has none.
func (p Project) Token() string { return firstLine(p.tokenPath()) }

// EnsureToken gives the repository a token, unless it has one.
func (p Project) EnsureToken() error {
	if p.Token() != "" {
		return nil
	}
	// It is no secret, and other users of a shared repository must be able to read it.
	return WriteAtomically(p.tokenPath(), []byte(rand.Text()+"\n"), 0o644)
}

// OriginURL is the address of the remote "origin" as git's config spells it, or "" if there is none.
func (p Project) OriginURL() string {
	config, _ := ReadFile(filepath.Join(p.GitDir, "config"))
	inOrigin := false
	for line := range strings.Lines(string(config)) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			inOrigin = strings.HasPrefix(line, `[remote "origin"]`)
		}
		name, value, _ := strings.Cut(line, "=")
		if inOrigin && strings.EqualFold(strings.TrimSpace(name), "url") {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
