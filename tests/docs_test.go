package tests

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	. "github.com/parley/parley/internal/testkit"
)

const readme = "../README.md"

// manualPage is what a page of the manual links to, and the anchors of its own headings.
type manualPage struct {
	links, anchors []string
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

func readManualPage(t *testing.T, path string) (page manualPage) {
	source, err := os.ReadFile(path)
	Must(t, err)
	document := goldmark.DefaultParser().Parse(text.NewReader(source))
	Must(t, ast.Walk(document, func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		switch node := node.(type) {
		case *ast.Link:
			page.links = append(page.links, string(node.Destination))
		case *ast.Image:
			page.links = append(page.links, string(node.Destination))
		case *ast.Heading:
			words := notInAnchor.ReplaceAllString(strings.ToLower(string(node.Lines().Value(source))), "")
			page.anchors = append(page.anchors, strings.ReplaceAll(words, " ", "-"))
		}
		return ast.WalkContinue, nil
	}))
	return page
}

func TestTheManualsLinksLeadSomewhereAndReachEveryPage(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob("../docs/*.md")
	Must(t, err)
	pages := map[string]manualPage{}
	for _, path := range append(paths, readme) {
		pages[filepath.ToSlash(path)] = readManualPage(t, path)
	}
	for path, page := range pages {
		if path != readme && !slices.Contains(pages[readme].links, strings.TrimPrefix(path, "../")) {
			t.Errorf("the README does not link to %s", path)
		}
		for _, link := range slices.Compact(page.links) {
			if strings.Contains(link, "://") {
				continue
			}
			file, anchor, _ := strings.Cut(link, "#")
			target := path
			if file != "" {
				target = filepath.ToSlash(filepath.Join(filepath.Dir(path), file))
			}
			_, err := os.Stat(target)
			if err != nil || anchor != "" && !slices.Contains(pages[target].anchors, anchor) {
				t.Errorf("%s links to %s, which is not there", path, link)
			}
		}
	}
}
