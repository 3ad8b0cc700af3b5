//go:build unix

package tests

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/parley/parley/internal/testkit"
)

// maxPositionalFields is how many fields a struct literal may give without their names.
const maxPositionalFields = 3

// eachGoFile parses every Go file of the project. Paths start at its root.
func eachGoFile(t *testing.T, visit func(path string, file *ast.File, files *token.FileSet)) {
	files := token.NewFileSet()
	Must(t, filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{".git", ".tools", "node_modules", "dist"}, entry.Name()) {
			return fs.SkipDir
		}
		if filepath.Ext(path) != ".go" {
			return nil
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		Must(t, err)
		visit(strings.TrimPrefix(filepath.ToSlash(path), "../"), file, files)
		return nil
	}))
	if files.Base() == 1 {
		t.Fatal("found no Go file")
	}
}

func TestCodeTakesOneStepALine(t *testing.T) {
	t.Parallel()
	eachGoFile(t, func(path string, file *ast.File, files *token.FileSet) {
		for node := range ast.Preorder(file) {
			if fault := styleFault(node, strings.HasSuffix(path, "_test.go")); fault != "" {
				t.Errorf("%s:%d: %s", path, files.Position(node.Pos()).Line, fault)
			}
		}
	})
}

func styleFault(node ast.Node, inTest bool) string {
	var header ast.Stmt
	switch node := node.(type) {
	case *ast.IfStmt:
		header = node.Init
	case *ast.SwitchStmt:
		header = node.Init
	case *ast.ForStmt:
		header = node.Init
	case *ast.RangeStmt:
		if node.Tok == token.ASSIGN {
			return "the loop assigns to something outside it"
		}
	case *ast.IndexExpr:
		if _, literal := node.X.(*ast.CompositeLit); literal {
			return "a literal is indexed in place of a switch"
		}
	case *ast.CompositeLit:
		// The rows of a table of test cases may go without names.
		if !inTest && hasLongPositionalStruct(node) {
			return "a long struct literal does not name its fields"
		}
	}
	if declaration, ok := header.(*ast.AssignStmt); header != nil && (!ok || declaration.Tok != token.DEFINE) {
		return "the header hides a step that belongs on a line of its own"
	}
	return ""
}

func hasLongPositionalStruct(literal *ast.CompositeLit) bool {
	isLong := func(kind, value ast.Expr) bool {
		switch kind.(type) {
		case *ast.Ident, *ast.SelectorExpr, *ast.StructType:
			fields, ok := value.(*ast.CompositeLit)
			if !ok || len(fields.Elts) <= maxPositionalFields {
				return false
			}
			_, named := fields.Elts[0].(*ast.KeyValueExpr)
			return !named
		}
		return false
	}
	if list, ok := literal.Type.(*ast.ArrayType); ok {
		return slices.ContainsFunc(literal.Elts, func(item ast.Expr) bool { return isLong(list.Elt, item) })
	}
	return isLong(literal.Type, literal)
}
