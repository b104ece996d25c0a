package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/spirv"
)

func (f *function) builtin(call *ast.BuiltinCall) spirv.ID {
	f.report.Errorf(call.At, "'%s' is not supported in SPIR-V output", call.Overload.Name)
	return 0
}

func (f *function) builtinCondition(*ast.BuiltinCall) (spirv.ID, bool) { return 0, false }
