package literate

// What prose may not do, and what becomes of it in HTML and in Markdown.

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

// safeLink judges an address as the renderer will write it, entities resolved.
func safeLink(destination []byte) bool {
	scheme, _, found := strings.Cut(strings.ToLower(string(util.URLEscape(destination, true))), ":")
	return !found || strings.ContainsAny(scheme, "/?#") || slices.Contains([]string{"http", "https", "mailto"}, scheme)
}

// embedded reports whether an image is a bitmap held in its own address.
func embedded(destination []byte) bool {
	return slices.ContainsFunc([]string{"png", "gif", "jpeg", "webp"}, func(kind string) bool {
		return bytes.HasPrefix(destination, []byte("data:image/"+kind+";"))
	})
}

// secure turns an unsafe link into its text, and an image from elsewhere into a link.
func secure(n ast.Node, source []byte) {
	switch n := n.(type) {
	case *ast.Link:
		if anchor, within := bytes.CutPrefix(n.Destination, []byte("#")); within {
			n.Destination = append([]byte("#"+anchorPrefix), anchor...)
		} else if !safeLink(n.Destination) {
			unwrap(n)
		}
	case *ast.AutoLink:
		if !safeLink(n.URL(source)) {
			replace(n, literal(n.Label(source)))
		}
	case *ast.Image:
		if embedded(n.Destination) {
			return
		}
		if !n.HasChildren() {
			n.AppendChild(n, literal([]byte("image")))
		}
		link := ast.NewLink()
		link.Destination, link.Title = n.Destination, n.Title
		if replace(n, link); !safeLink(link.Destination) || inLink(link) {
			unwrap(link)
		}
	}
}

func inLink(n ast.Node) bool {
	parent := n.Parent()
	return parent != nil && (parent.Kind() == ast.KindLink || inLink(parent))
}

func literal(text []byte) ast.Node {
	s := ast.NewString(text)
	s.SetRaw(true) // escaped for HTML, but not read as Markdown
	return s
}

// replace gives old's place and children to n.
func replace(old, n ast.Node) {
	for old.HasChildren() {
		n.AppendChild(n, old.FirstChild())
	}
	old.Parent().ReplaceChild(old.Parent(), old, n)
}

// unwrap gives n's place to its children.
func unwrap(n ast.Node) {
	parent := n.Parent()
	for n.HasChildren() {
		parent.InsertBefore(parent, n, n.FirstChild())
	}
	parent.RemoveChild(parent, n)
}

// defuse returns Markdown that is safe whoever renders it, by escaping what
// secure would change and all raw HTML. One escape can uncover another, so it
// goes on until none is needed; prose that does not settle is fenced whole.
func (p *page) defuse(stretch string) string {
	const maxRounds = 4
	// The probe must stay a paragraph, or an open fence would swallow the rest of the report.
	const probe = "\n\nprobe"
	source := []byte(stretch + probe)
	for range maxRounds {
		root, nodes := p.parse(source)
		var marks []int
		for _, n := range nodes {
			marks = append(marks, dangers(n, source)...)
		}
		if len(marks) == 0 && root.LastChild().Kind() == ast.KindParagraph {
			return strings.TrimSuffix(string(source), probe)
		}
		source = escapeAt(source, marks)
	}
	ticks := "```"
	for strings.Contains(stretch, ticks) {
		ticks += ticks
	}
	return ticks + "text\n" + strings.Trim(stretch, "\n") + "\n" + ticks
}

// dangers returns the offsets of the characters that make n unsafe.
func dangers(n ast.Node, source []byte) []int {
	unsafe := false
	switch n := n.(type) {
	case *ast.Link:
		unsafe = !safeLink(n.Destination)
	case *ast.AutoLink:
		unsafe = !safeLink(n.URL(source))
	case *ast.Image:
		unsafe = !embedded(n.Destination)
	case *ast.RawHTML:
		return []int{n.Segments.At(0).Start}
	case *ast.HTMLBlock:
		start := n.Lines().At(0).Start
		return []int{start + bytes.IndexByte(source[start:], '<')}
	}
	if unsafe {
		return []int{max(n.Pos(), 0)}
	}
	return nil
}

func escapeAt(source []byte, marks []int) []byte {
	slices.Sort(marks)
	var escaped []byte
	from := 0
	for _, at := range slices.Compact(marks) {
		escaped = append(append(escaped, source[from:at]...), '\\')
		from = at
	}
	return append(escaped, source[from:]...)
}
