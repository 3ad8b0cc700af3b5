package markdown

import (
	"fmt"
	"html"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"

	"github.com/parley/parley/internal/text/safe"
)

// shortCellRunes is the longest CJK text that a table keeps on one line.
const shortCellRunes = 9

// HTML renders Markdown for a page. All text is escaped, an image is only its
// description and address, and only web and mail addresses become links.
func HTML(markdown string) string { return HTMLWith(markdown, nil) }

// HTMLWith is HTML in which draw gives the markup for an image with a local path. If it gives "", the image stays text.
func HTMLWith(markdown string, draw func(path, descriptionHTML string) string) string {
	if markdown == "" {
		return ""
	}
	document, source := parse(markdown)
	p := &page{source: source, draw: draw}
	if document != nil {
		p.children(document)
	}
	if p.Len() == 0 {
		return "<p>" + html.EscapeString(string(source)) + "</p>"
	}
	return p.String()
}

// PreviewHTML is Preview for a page.
func PreviewHTML(preview string) string {
	var p page
	if preview != "" {
		for _, piece := range previewPieces(preview) {
			p.code(piece.code, piece.info)
		}
	}
	return p.String()
}

// LabelHTML is Label for a page.
func LabelHTML(label string) string {
	var out strings.Builder
	for i, part := range labelParts(safe.Line(label)) {
		escaped := html.EscapeString(part)
		if i%2 == 1 {
			escaped = "<code>" + escaped + "</code>"
		}
		out.WriteString(escaped)
	}
	return out.String()
}

// page renders the nodes of one document as HTML.
type page struct {
	strings.Builder
	source []byte
	draw   func(path, descriptionHTML string) string
}

func (p *page) children(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		p.node(node)
	}
}

func (p *page) element(tag, attributes string, node ast.Node) {
	p.WriteString("<" + tag + attributes + ">")
	p.children(node)
	p.WriteString("</" + tag + ">")
}

func (p *page) node(node ast.Node) {
	switch node := node.(type) {
	case *ast.Text:
		p.WriteString(html.EscapeString(literal(node, p.source)))
	case *ast.Paragraph, *ast.TextBlock:
		p.element("p", "", node)
	case *ast.Heading:
		// A real heading element would break the outline of the page around it.
		fmt.Fprintf(&p.Builder, `<p class="heading level-%d">%s`, node.Level, headingMark(node, p.source))
		p.children(node)
		p.WriteString("</p>")
	case *ast.ThematicBreak:
		p.WriteString("<hr>")
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		p.code(codeOf(node, p.source))
	case *ast.Blockquote:
		p.element("blockquote", "", node)
	case *ast.List:
		p.list(node)
	case *ast.ListItem:
		p.element("li", "", node)
	case *ast.CodeSpan:
		p.element("code", "", node)
	case *ast.Emphasis:
		tag := "em"
		if isStrong(node) {
			tag = "strong"
		}
		p.element(tag, "", node)
	case *ast.Link:
		p.link(node, node.Destination, node.Title)
	case *ast.Image:
		p.image(node)
	case *tables.Table:
		p.element("table", ` tabindex="0"`, node)
	case *tables.TableHeader, *tables.TableRow:
		p.element("tr", "", node)
	case *tables.TableCell:
		p.cell(node)
	default:
		p.children(node)
	}
}

func (p *page) list(list *ast.List) {
	switch {
	case list.IsOrdered():
		p.element("ol", fmt.Sprintf(` start="%d"`, list.Start), list)
	case sign(list) == "+":
		p.element("ul", ` class="plus"`, list)
	case sign(list) == "-":
		p.element("ul", ` class="minus"`, list)
	default:
		p.element("ul", "", list)
	}
}

func (p *page) cell(cell *tables.TableCell) {
	tag := "td"
	if cell.Parent().Kind() == tables.KindTableHeader && cell.HasChildren() {
		tag = "th"
	}
	var classes []string
	if cell.Alignment == tables.AlignRight {
		classes = append(classes, "right")
	}
	// CJK text may break after any character, so a browser would make its column one character wide.
	switch words := string(cell.Lines().Value(p.source)); {
	case !strings.ContainsFunc(words, isCJK):
	case utf8.RuneCountInString(words) <= shortCellRunes:
		classes = append(classes, "unbroken")
	default:
		classes = append(classes, "roomy")
	}
	attributes := ""
	if classes != nil {
		attributes = ` class="` + strings.Join(classes, " ") + `"`
	}
	p.element(tag, attributes, cell)
}

func (p *page) image(image *ast.Image) {
	drawn := ""
	if path := LocalPath(string(image.Destination)); path != "" && p.draw != nil {
		description := page{source: p.source}
		description.children(image)
		if len(image.Title) > 0 {
			description.WriteString(" " + html.EscapeString(string(image.Title)))
		}
		drawn = p.draw(path, description.String())
	}
	if drawn == "" {
		p.link(image, image.Destination, image.Title)
	}
	p.WriteString(drawn)
}

func (p *page) link(node ast.Node, destination, title []byte) {
	label := page{source: p.source}
	label.children(node)
	if drawn := p.withPictures(node); drawn != "" && drawn != label.String() {
		// A click on a picture enlarges it, so the address after it is the link.
		p.WriteString(drawn + " ")
		label.Reset()
		label.WriteString(html.EscapeString(string(destination)))
	}
	before, after := aroundLink(label.String(), destination, title, node.Kind() == ast.KindImage)
	if before == "" && label.Len() > 0 {
		fmt.Fprintf(&p.Builder, `<a href="%s" target="_blank" rel="noopener noreferrer">%s</a>`, html.EscapeString(string(destination)), label.String())
	} else {
		p.WriteString(before + label.String())
	}
	p.WriteString(html.EscapeString(after))
}

// withPictures renders a link's label with its local images drawn. It gives "" where none can be.
func (p *page) withPictures(link ast.Node) string {
	if p.draw == nil || link.Kind() != ast.KindLink {
		return ""
	}
	label := page{source: p.source, draw: p.draw}
	label.children(link)
	return label.String()
}

func (p *page) code(code, info string) {
	p.WriteString(`<pre tabindex="0"><code>`)
	p.tokens(highlight(code, info))
	p.WriteString("</code></pre>")
}

func (p *page) tokens(tokens []token) {
	for _, t := range tokens {
		if t.role == rolePlain {
			p.WriteString(html.EscapeString(t.text))
		} else {
			fmt.Fprintf(&p.Builder, `<span class="%s">%s</span>`, t.role, html.EscapeString(t.text))
		}
	}
}
