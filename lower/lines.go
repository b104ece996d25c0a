package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// lines is what -g has recorded of the source.
type lines struct {
	files map[string]spirv.ID
	texts map[spirv.SourceLine]bool
	// line is that of the current block's last OpLine, which ends at lineEnd in the code.
	line    diag.Position
	lineEnd int
}

// locate gives the instructions that follow their place in the source, under -g.
func (f *function) locate(at diag.Pos) {
	if f.target.Debug && at != 0 {
		f.at = at
		f.markLine()
	}
}

// locatedValue gives an expression that can go wrong as it runs a place of its own, for the simulator to report.
func (f *function) locatedValue(e ast.Expr) spirv.ID {
	outer := f.at
	switch e := e.(type) {
	case *ast.Assign:
		f.locate(e.X.Pos())
	case *ast.VarRef:
		if needsMemory(e.Var) || e.Var.Type.Space != types.Private {
			f.locate(e.At)
		}
	case *ast.Deref, *ast.Index, *ast.Member, *ast.IncDec:
		f.locate(e.Pos())
	}
	value := f.evaluate(e)
	f.locate(outer)
	return value
}

func (f *function) markLine() {
	const lineWords = 4
	position, text := f.report.Sources.ShortLine(f.at)
	if position == f.line || position.Line == 0 {
		return
	}
	if f.files == nil {
		f.files, f.texts = map[string]spirv.ID{}, map[spirv.SourceLine]bool{}
	}
	if f.files[position.File] == 0 {
		f.files[position.File] = f.b.String(position.File)
	}
	line := spirv.SourceLine{File: f.files[position.File], Line: position.Line}
	if !f.texts[line] && text != "" {
		f.texts[line] = true
		f.b.SourceLine(line, text)
	}
	if f.line.Line != 0 && f.lineEnd == len(f.code) {
		f.code = f.code[:len(f.code)-lineWords] // it came before no instruction
	}
	f.do(spirv.OpLine, line.File, spirv.ID(line.Line), spirv.ID(position.Column))
	f.line, f.lineEnd = position, len(f.code)
}
