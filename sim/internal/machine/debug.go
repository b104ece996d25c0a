package machine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/spirv"
)

const (
	// privatePrefix starts oclcc's names for all that is not linked.
	privatePrefix = "oclcc."
	// routinesFile holds the builtins that oclcc writes in OpenCL C. A fault in one is reported at its call.
	routinesFile = "<oclcc>"
)

// debugInfo is what a module says of its source.
type debugInfo struct {
	names, strings map[spirv.ID]string
	lines          map[spirv.SourceLine]string
	// lacksScopes is set if the work-group's scope is the widest that the source could ask for, as in OpenCL C 1.x.
	lacksScopes bool
}

func readDebugInfo(view *spirv.View) debugInfo {
	d := debugInfo{names: map[spirv.ID]string{}, strings: map[spirv.ID]string{}, lines: map[spirv.SourceLine]string{}}
	for in := range slices.Concat(view.Preamble()...).Instructions() {
		switch op := in.Op(); {
		case op == spirv.OpSource && spirv.SourceLanguage(in[1]) == spirv.SourceLanguageOpenCL_C && in[2] < 200000:
			d.lacksScopes = true
		case op == spirv.OpName:
			d.names[in[1]], _ = in.StringAt(2)
		case op == spirv.OpDecorate && spirv.Decoration(in[2]) == spirv.DecorationLinkageAttributes:
			d.names[in[1]], _ = in.StringAt(3)
		case op == spirv.OpString:
			d.strings[in[1]], _ = in.StringAt(2)
			d.lacksScopes = d.lacksScopes || d.strings[in[1]] == spirv.WideGroupScope
			if line, text, ok := spirv.ParseSourceLine(d.strings[in[1]]); ok {
				d.lines[line] = text
			}
		}
	}
	return d
}

// function gives a name without what made it unique.
func (d *debugInfo) function(id spirv.ID) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(d.names[id], privatePrefix), ".")
	return cmp.Or(name, "a function")
}

// variable gives a name without that of its function, and without the ending that clang gives a parameter's copy.
func (d *debugInfo) variable(id spirv.ID) string {
	name := strings.TrimSuffix(d.names[id], ".addr")
	return name[strings.LastIndexByte(name, '.')+1:]
}

// A site is an index among a kernel's places. Site 0 is nowhere.
type site = int32

// A place is a position in one inlined copy of a function.
type place struct {
	line     spirv.SourceLine
	column   int
	function spirv.ID
	caller   site
}

// here gives the site of the instruction that is being compiled.
func (c *compiler) here() site {
	if last := len(c.places) - 1; c.places[last] != c.place {
		c.places = append(c.places, c.place)
	}
	return site(len(c.places) - 1)
}

func (c *compiler) moveTo(line spirv.Instruction) {
	c.place.line, c.place.column = spirv.SourceLine{File: line.Operand(1), Line: int(line.Operand(2))}, int(line.Operand(3))
}

// stack gives a site, and the calls that lead to it.
func (l *launch) stack(at site) (frames []fault.Frame) {
	d := &l.kernel.program.debug
	for ; at != 0; at = l.places[at].caller {
		p := l.places[at]
		position := diag.Position{File: d.strings[p.line.File], Line: p.line.Line, Column: p.column}
		if position.File == routinesFile && p.caller != 0 {
			continue
		}
		frames = append(frames, fault.Frame{Position: position, Function: d.function(p.function), Text: d.lines[p.line]})
	}
	return frames
}
