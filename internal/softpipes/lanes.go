package softpipes

import (
	"errors"
	"fmt"
	"strings"

	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/spirv"
)

// hasSingleLanes reports whether the compiler would give such a program sub-groups of one work-item.
func hasSingleLanes(d *device.Description, description *descriptor.Module) bool {
	options := optionsFor(d)
	t, err := options.Target()
	if err != nil {
		return false // and compiling the routines fails
	}
	t.SuitProgram(description)
	return t.Supplies(target.Subgroups)
}

// queryOf names the builtin that gives a variable's value. It is "" for one that has nothing to do with sub-groups.
func queryOf(variable spirv.BuiltIn) string {
	switch variable {
	case spirv.BuiltInSubgroupSize:
		return "get_sub_group_size"
	case spirv.BuiltInSubgroupMaxSize:
		return "get_max_sub_group_size"
	case spirv.BuiltInNumSubgroups:
		return "get_num_sub_groups"
	case spirv.BuiltInNumEnqueuedSubgroups:
		return "get_enqueued_num_sub_groups"
	case spirv.BuiltInSubgroupId:
		return "get_sub_group_id"
	case spirv.BuiltInSubgroupLocalInvocationId:
		return "get_sub_group_local_id"
	}
	return ""
}

// narrowSubGroups makes each work-item a sub-group, or says what in the module prevents that.
func (c *converter) narrowSubGroups() error {
	if c.KernelsWith(spirv.ExecutionModeSubgroupSize) != nil || c.KernelsWith(spirv.ExecutionModeSubgroupsPerWorkgroup) != nil {
		return errors.New("a kernel requires a size or a number of them")
	}
	if c.Kernels() == nil {
		return errors.New("this module is a library, whose callers would keep the driver's")
	}
	// With a reservation among them, the routines get such sub-groups too.
	c.library.add(pipeRoutine(builtins.PipeOf(spirv.OpGroupCommitReadPipe, builtins.SubGroup), packet{}))
	variables := c.Decorations(spirv.DecorationBuiltIn)
	return c.eachInstruction(func(in spirv.Instruction) (err error) {
		if callee := c.Callee(in); callee != nil && len(callee.Blocks) == 0 {
			return errors.New("this module calls another, which would keep the driver's")
		}
		c.Operands(in, func(id *spirv.ID) {
			if builtIn := variables[*id]; builtIn != nil && err == nil {
				err = c.narrowQuery(in, spirv.BuiltIn(builtIn[0]))
			}
		})
		if err != nil {
			return err
		}
		return c.narrowCollective(in)
	})
}

func (c *converter) narrowQuery(in spirv.Instruction, variable spirv.BuiltIn) error {
	switch query := queryOf(variable); {
	case query != "" && in.Op() == spirv.OpLoad:
		c.calls = append(c.calls, call{old: in, routine: c.library.add(queryRoutine(query))})
	case strings.Contains(variable.String(), "Subgroup"):
		return fmt.Errorf("an %v of %v needs the driver's", in.Op(), variable)
	}
	return nil
}

func (c *converter) narrowCollective(in spirv.Instruction) error {
	op := in.Op()
	hasScope := op == spirv.OpControlBarrier || strings.HasPrefix(op.String(), "OpGroup") && !isPipeInstruction(op)
	if !strings.HasPrefix(op.String(), "OpSubgroup") && (!hasScope || c.scopeOf(in) == builtins.WorkGroup) {
		return nil
	}
	if !hasScope || c.scopeOf(in) != builtins.SubGroup || !c.actAlone(in) {
		return fmt.Errorf("an %v needs the driver's", op)
	}
	return nil
}

// actAlone makes a sub-group's instruction that of one work-item, and reports whether it could.
func (c *converter) actAlone(in spirv.Instruction) bool {
	switch op := in.Op(); {
	case op == spirv.OpControlBarrier:
		c.edits[&in[0]] = []spirv.Instruction{c.Make(spirv.OpMemoryBarrier, in[2:]...)}
	case op == spirv.OpGroupAll, op == spirv.OpGroupAny, op == spirv.OpGroupBroadcast:
		c.replace(in, in[4])
	case op < spirv.OpGroupIAdd || op > spirv.OpGroupSMax:
		return false
	case spirv.GroupOperation(in[4]) != spirv.GroupOperationExclusiveScan:
		c.replace(in, in[5])
	case op == spirv.OpGroupIAdd, op == spirv.OpGroupFAdd:
		c.replace(in, c.ConstantOf(spirv.OpConstantNull, in[1]))
	default:
		return false
	}
	return true
}

// replace drops an instruction, and uses another value for its result.
func (c *converter) replace(in spirv.Instruction, value spirv.ID) {
	c.edits[&in[0]], c.replacements[in[2]] = nil, value
}
