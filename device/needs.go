package device

import "github.com/oclcc/oclcc/spirv"

const workGroupFunctions = "work-group functions"

// unannounced gives the features that a module uses although no capability says so, of those that the device lacks.
func (d *Description) unannounced(m *spirv.Module) (lacks []string) {
	const collectives, variables = "__opencl_c_work_group_collective_functions", "__opencl_c_program_scope_global_variables"
	if d.HasFeature(collectives) && d.HasFeature(variables) {
		return nil
	}
	var usesCollectives, usesVariables bool
	isWorkGroup := map[spirv.ID]bool{}
	for in := range m.Code.Instructions() {
		switch op := in.Op(); {
		case op == spirv.OpConstant && spirv.Scope(in.Operand(3)) == spirv.ScopeWorkgroup:
			isWorkGroup[in.Operand(2)] = true
		case op == spirv.OpVariable && spirv.StorageClass(in.Operand(3)) == spirv.StorageClassCrossWorkgroup:
			usesVariables = true
		case op >= spirv.OpGroupAll && op <= spirv.OpGroupSMax && isWorkGroup[in.Operand(3)]:
			usesCollectives = true
		}
	}
	if usesCollectives && !d.HasFeature(collectives) {
		lacks = append(lacks, workGroupFunctions)
	}
	if usesVariables && !d.HasFeature(variables) {
		lacks = append(lacks, "program-scope variables in global memory")
	}
	return lacks
}
