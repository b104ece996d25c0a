package builds

import (
	"slices"
	"strings"
	"sync"

	"github.com/oclcc/oclcc/descriptor"
)

func (s *source) openText() (*descriptor.Module, error) {
	text := string(s.Code)
	s.prepared = func() ([]byte, error) { return s.Code, nil }
	s.cutter = sync.OnceValue(func() cutter { return newTextCutter(text, s.kernels) })
	return descriptor.DecodeSource(text)
}

// A textCutter leaves kernels out of portable source. The other functions stay: they are static, so a driver only
// parses those that are not called.
type textCutter []piece

// A piece is a stretch of the text. It names a kernel if it is that kernel's definition, which nothing else needs.
type piece struct{ kernel, text string }

// newTextCutter relies on the printer's layout: a function has a blank line before it and none inside, and ends with
// the only brace of it that closes at the start of a line. Text that is laid out otherwise keeps its kernels.
func newTextCutter(text string, kernels []string) cutter {
	if hasVariables(text) {
		return nil
	}
	mentions := map[string]int{}
	for _, kernel := range kernels {
		mentions[kernel] = 0
	}
	var pieces textCutter
	for stretch := range strings.SplitAfterSeq(text, "\n}\n") {
		start := max(strings.LastIndex(stretch, "\n\n"), 0)
		_, signature, _ := strings.Cut(stretch[start:], "\nkernel void ")
		name, _, _ := strings.Cut(signature, "(")
		pieces = append(pieces, piece{text: stretch[:start]}, piece{name, stretch[start:]})
	}
	// A kernel that is called, as well as defined, stays in every cut.
	for call := range strings.SplitSeq(text, "(") {
		name := call[strings.LastIndexFunc(call, endsName)+1:]
		if _, isKernel := mentions[name]; isKernel {
			mentions[name]++
		}
	}
	for i := range pieces {
		if mentions[pieces[i].kernel] != 1 {
			pieces[i].kernel = ""
		}
	}
	return pieces
}

// hasVariables reports whether the text defines anything in global memory, which kernels may share.
func hasVariables(text string) bool {
	for line := range strings.Lines(text) {
		if declared, _, isDefinition := strings.Cut(line, " = "); isDefinition && line[0] != '\t' && strings.Contains(declared, "global ") {
			return true
		}
	}
	return false
}

func endsName(r rune) bool {
	return r < 0x80 && r != '_' && r != '$' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
}

func (textCutter) together() []string { return nil }

func (pieces textCutter) cut(kernels []string) []byte {
	var text []byte
	for _, p := range pieces {
		if p.kernel == "" || slices.Contains(kernels, p.kernel) {
			text = append(text, p.text...)
		}
	}
	return text
}
