package builds

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/internal/quirks"
)

func (s *source) openText() (*descriptor.Module, error) {
	s.Code = quirks.ApplyToSource(s.Code, s.workarounds, s.Device)
	text := string(s.Code)
	s.prepared = func() ([]byte, error) { return s.Code, nil }
	s.cutter = sync.OnceValue(func() cutter { return newTextCutter(text) })
	return descriptor.DecodeSource(text)
}

// A textCutter leaves functions out of portable source. Types and constants stay, and cost a driver only their parsing.
type textCutter struct {
	pieces []piece
	// calls lists the names that each function calls, and under "" those that the rest of the text does.
	calls map[string][]string
	// sizes has the length of each function, and weights what [textCutter.weigh] has found so far.
	sizes   map[string]int
	weights map[string]weight
}

// A piece is a stretch of the text, with the name of the function that it defines, if any.
type piece struct{ function, text string }

// newTextCutter relies on the printer's layout: a function has a blank line before it and none inside, and ends with
// the only brace of it that closes at the start of a line. What is laid out otherwise stays in every cut.
func newTextCutter(text string) cutter {
	if hasVariables(text) {
		return nil
	}
	c := &textCutter{calls: map[string][]string{}, sizes: map[string]int{}, weights: map[string]weight{}}
	for stretch := range strings.SplitAfterSeq(text, "\n}\n") {
		start := max(strings.LastIndex(stretch, "\n\n"), 0)
		c.add(piece{text: stretch[:start]})
		c.add(piece{functionOf(stretch[start:]), stretch[start:]})
	}
	return c
}

func (c *textCutter) add(p piece) {
	c.pieces = append(c.pieces, p)
	c.sizes[p.function] += len(p.text)
	for before := range strings.SplitSeq(p.text, "(") {
		if name := lastName(before); name != "" {
			c.calls[p.function] = append(c.calls[p.function], name)
		}
	}
}

// functionOf returns the name in the line before a function's body, or "" if the text is no plain definition.
func functionOf(text string) string {
	head, _, hasBody := strings.Cut(text, "\n{")
	signature := head[strings.LastIndexByte(head, '\n')+1:]
	if !hasBody || !strings.HasSuffix(text, "\n}\n") || strings.Contains(head, "\n#") || strings.Contains(head, ";") {
		return ""
	}
	return calledFirst(signature)
}

// calledFirst returns the name before a line's first parenthesis, or "" if that is no function's.
func calledFirst(line string) string {
	before, _, found := strings.Cut(line, "(")
	if name := lastName(before); found && name != "__attribute__" {
		return name
	}
	return ""
}

// lastName returns the identifier that text ends with.
func lastName(text string) string {
	return text[strings.LastIndexFunc(text, func(r rune) bool {
		return r < utf8.RuneSelf && r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})+1:]
}

// hasVariables reports whether the text defines anything in global memory, which kernels may share. The printer puts
// every such variable outside functions, and spells out its address space.
func hasVariables(text string) bool {
	for line := range strings.Lines(text) {
		declared, _, hasValue := strings.Cut(line, " = ")
		if line[0] == '\t' || strings.HasPrefix(line, "typedef ") || strings.HasPrefix(line, "//") || !strings.Contains(declared, "global ") {
			continue
		}
		if hasValue || strings.HasSuffix(line, ";\n") && calledFirst(line) == "" {
			return true
		}
	}
	return false
}

func (c *textCutter) weigh(function string) weight {
	const bytesPerInstruction = 12
	if known, ok := c.weights[function]; ok || c.sizes[function] == 0 {
		return known
	}
	c.weights[function] = 0 // its own signature looks like a call
	sum := weight(1 + c.sizes[function]/bytesPerInstruction)
	for _, callee := range c.calls[function] {
		sum += c.weigh(callee)
	}
	c.weights[function] = min(sum, heaviest)
	return c.weights[function]
}

func (*textCutter) together() []string { return nil }

func (c *textCutter) cut(kernels []string) []byte {
	needed := map[string]bool{}
	for pending := append([]string{""}, kernels...); len(pending) > 0; pending = pending[1:] {
		if name := pending[0]; !needed[name] {
			needed[name], pending = true, append(pending, c.calls[name]...)
		}
	}
	var text []byte
	for _, p := range c.pieces {
		if needed[p.function] {
			text = append(text, p.text...)
		}
	}
	return text
}
