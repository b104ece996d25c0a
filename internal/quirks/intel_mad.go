package quirks

// To Intel's CPU runtime a mad is a call into its library, which every pass looks up by name and the vectoriser must
// widen. Its own front end writes LLVM's fmuladd, which gives the same instruction and builds much sooner. The Khronos
// translator reads an exported function called spirv.llvm_NAME as LLVM's intrinsic; to any other reader it is a function.

import (
	"fmt"
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// callMultiplyAdds makes each mad of floats or doubles a call to such a function. It spares code beside a barrier, where
// the optimiser could make a negation of one: see [hideNegations].
func callMultiplyAdds(m *module) (changed bool) {
	spared, functions := m.besideBarriers(), map[spirv.ID]spirv.ID{}
	call := func(e *editor, _ *spirv.Block, in spirv.Instruction) bool {
		if std, ok := m.StdOf(in); !ok || std != spirv.StdMad {
			return false
		}
		typ := in[1]
		if lane, _ := m.shape(typ); lane[2] < 32 {
			return false
		}
		if functions[typ] == 0 {
			functions[typ] = m.addMultiplyAdd(typ)
		}
		e.do(spirv.OpFunctionCall, typ, in[2], functions[typ], in[5], in[6], in[7])
		return true
	}
	for _, f := range m.Functions {
		changed = f.Has(spirv.OpExtInst) && !slices.Contains(spared, f) && m.rewrite(f, call) || changed
	}
	return changed
}

func (m *module) addMultiplyAdd(typ spirv.ID) spirv.ID {
	head := m.edit(nil)
	id := head.value(spirv.OpFunction, typ, spirv.ID(spirv.FunctionControlNone), m.Type(spirv.OpTypeFunction, typ, typ, typ, typ))
	operands := []spirv.ID{m.StdSet(), spirv.ID(spirv.StdMad)}
	for range 3 {
		operands = append(operands, head.value(spirv.OpFunctionParameter, typ))
	}
	f := m.AddFunction(head.code...)
	body := m.edit(f)
	body.do(spirv.OpReturnValue, body.value(spirv.OpExtInst, typ, operands...))
	body.insert(f.AddBlock(nil), 0)
	f.Refresh()

	lane, lanes := m.shape(typ)
	suffix := fmt.Sprint("f", lane[2])
	if lanes > 1 {
		suffix = fmt.Sprint("v", lanes, suffix)
	}
	m.Link(id, "spirv.llvm_fmuladd_"+suffix, spirv.LinkageTypeExport)
	return id
}
