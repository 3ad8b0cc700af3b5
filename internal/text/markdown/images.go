package markdown

import (
	"net/url"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/parley/parley/internal/text/typed"
)

// LocalImages lists the paths of the images in Markdown that are on this machine.
func LocalImages(markdown string) []string {
	if !strings.Contains(markdown, "![") {
		return nil
	}
	document, _ := parse(markdown)
	if document == nil {
		return nil
	}
	var paths []string
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if image, isImage := node.(*ast.Image); isImage && entering && LocalPath(string(image.Destination)) != "" {
			paths = append(paths, LocalPath(string(image.Destination)))
		}
		return ast.WalkContinue, nil
	})
	return paths
}

// LocalPath is the path that an image's address stands for, or "" if that is not on this machine.
func LocalPath(address string) string {
	path := typed.Path(address)
	if unescaped, err := url.PathUnescape(path); err == nil && path == address {
		path = unescaped
	}
	if typed.IsRemote(address) || typed.IsRemote(path) {
		return ""
	}
	return path
}
