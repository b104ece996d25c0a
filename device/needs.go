package device

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// What a module may need although no capability says so. The baseline form needs none of it.
const (
	workGroupFunctions = "work-group functions"
	globalVariables    = "program-scope variables in global memory"
	runTimeOrders      = "barriers and atomics whose flags, order or scope are not constant"
)

// unannounced gives those of these needs that the module has and the device does not meet.
func (d *Description) unannounced(m *spirv.Module) (lacks []string) {
	unmet := map[string]bool{
		workGroupFunctions: !d.HasFeature("__opencl_c_work_group_collective_functions"),
		globalVariables:    !d.HasFeature("__opencl_c_program_scope_global_variables"),
		runTimeOrders:      d.IsMesa(),
	}
	if !unmet[workGroupFunctions] && !unmet[globalVariables] && !unmet[runTimeOrders] {
		return nil
	}
	constants := map[spirv.ID]spirv.ID{}
	varies := func(id spirv.ID) bool { _, isConstant := constants[id]; return !isConstant }
	for in := range m.Code.Instructions() {
		var need string
		switch op := in.Op(); {
		case op >= spirv.OpConstantTrue && op <= spirv.OpSpecConstantOp:
			constants[in.Operand(2)] = in.Operand(3)
		case op == spirv.OpVariable && spirv.StorageClass(in.Operand(3)) == spirv.StorageClassCrossWorkgroup:
			need = globalVariables
		case op >= spirv.OpGroupAll && op <= spirv.OpGroupSMax && spirv.Scope(constants[in.Operand(3)]) == spirv.ScopeWorkgroup:
			need = workGroupFunctions
		case slices.ContainsFunc(scopeAndSemantics(in), varies):
			need = runTimeOrders
		}
		if need != "" && unmet[need] {
			lacks, unmet[need] = append(lacks, need), false
		}
	}
	return lacks
}

// scopeAndSemantics gives those operands of a barrier or of a core atomic instruction.
func scopeAndSemantics(in spirv.Instruction) []spirv.ID {
	var first int
	switch op := in.Op(); {
	case op == spirv.OpMemoryBarrier:
		first = 1
	case op == spirv.OpControlBarrier, op == spirv.OpAtomicStore:
		first = 2
	case op >= spirv.OpAtomicLoad && op <= spirv.OpAtomicXor:
		first = 4
	default:
		return nil
	}
	return in[min(first, len(in)):min(first+2, len(in))]
}
