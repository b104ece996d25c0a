package quirks

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// uniforms knows which values a driver may find to be uniform, but not constant, in some call. It errs the other way
// from [divergence], which has one answer for all of a function's callers and all of a struct's members.
type uniforms struct {
	constants *constants
	// arguments has the kernels' parameters.
	arguments map[spirv.ID]bool
	search[bool]
}

func (m *module) uniforms() *uniforms {
	u := &uniforms{constants: m.constants(), arguments: map[spirv.ID]bool{}}
	u.search = search[bool]{workOut: u.judge, inLoop: true, unknown: true}
	for _, kernel := range m.Kernels() {
		for _, id := range kernel.Parameters() {
			u.arguments[id] = true
		}
	}
	return u
}

func (u *uniforms) mayBeConstant(id spirv.ID) bool { return u.constants.mayBe(id, anyConstant) }

func (u *uniforms) judge(id spirv.ID) bool {
	m := u.constants.m
	in := m.Definition(id)
	if id == 0 || u.arguments[id] || isCollective(in.Op()) {
		return true
	}
	if in.Op() == spirv.OpVariable {
		return spirv.StorageClass(in[3]) != spirv.StorageClassInput || m.isUniformVariable(id)
	}
	if from, isCopy := u.constants.of(id); isCopy && in.Op() != spirv.OpSelect {
		isChosen := len(from) > 1 && in.Op() != spirv.OpFunctionParameter // perhaps by a uniform branch
		return slices.ContainsFunc(from, u.answer) || isChosen && slices.ContainsFunc(from, u.mayBeConstant)
	}
	some, all := false, true
	m.Operands(in, func(operand *spirv.ID) {
		uniform := u.answer(*operand)
		some, all = some || uniform, all && (uniform || u.mayBeConstant(*operand))
	})
	return some && all
}

func (m *module) isUniformVariable(input spirv.ID) bool {
	for builtIn, id := range m.inputs {
		if id == input {
			return isUniformInput(builtIn)
		}
	}
	return true
}
