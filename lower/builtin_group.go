package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

var groupOperations = [...]spirv.GroupOperation{
	builtins.Reduce:          spirv.GroupOperationReduce,
	builtins.InclusiveScan:   spirv.GroupOperationInclusiveScan,
	builtins.ExclusiveScan:   spirv.GroupOperationExclusiveScan,
	builtins.ClusteredReduce: spirv.GroupOperationClusteredReduce,
}

// groupValue lowers the work-group and sub-group functions that give more than true or false.
func (f *function) groupValue(call *ast.BuiltinCall) spirv.ID {
	var room operandRoom
	o, typ := call.Overload, f.typeOf(call.T)
	switch o.Lowering {
	case builtins.Variable:
		f.b.Require(spirv.CapabilityGroupNonUniformBallot)
		return f.input(o.BuiltIn(), typ)
	case builtins.Ballot:
		return f.op(spirv.OpGroupNonUniformBallot, typ, f.scope(o.Scope), f.condition(call.Args[0]))
	case builtins.Broadcast:
		args := f.values(room[:0], call.Args)
		from := args[1]
		if ids := args[1:]; len(ids) > 1 {
			from = f.op(spirv.OpCompositeConstruct, f.b.TypeVector(f.typeOf(o.Params[1]), len(ids)), ids...)
		}
		return f.op(spirv.OpGroupBroadcast, typ, f.scope(o.Scope), args[0], from)
	case builtins.BlockAccess:
		return f.instruction(blockInstruction(o), call.T, f.values(room[:0], call.Args)...)
	case builtins.GroupValue:
		if o.Op(call.T) == spirv.OpGroupNonUniformBroadcast && uniformConst(call.Args[1]) == nil {
			return f.dynamicBroadcast(call)
		}
		return f.groupInstruction(call, typ)
	}
	return f.plainBuiltin(call)
}

// groupInstruction adds an instruction that takes a scope, the operation of a reduction, and the call's arguments.
func (f *function) groupInstruction(call *ast.BuiltinCall, typ spirv.ID) spirv.ID {
	var room operandRoom
	o := call.Overload
	op, operands := o.Op(call.T), room[:0]
	operands = append(operands, f.scope(o.Scope))
	if o.Reduction != builtins.NoReduction {
		operands = append(operands, spirv.ID(groupOperations[o.Reduction]))
	}
	for i, argument := range call.Args {
		if i == 0 && o.Lowering == builtins.GroupVote {
			operands = append(operands, f.condition(argument))
		} else {
			operands = append(operands, f.value(argument))
		}
	}
	switch {
	case o.Reduction == builtins.ClusteredReduce:
		f.b.Require(spirv.CapabilityGroupNonUniformClustered)
	case op >= spirv.OpGroupNonUniformIAdd && op <= spirv.OpGroupNonUniformLogicalXor:
		f.b.Require(spirv.CapabilityGroupNonUniformArithmetic)
	}
	return f.op(op, typ, operands...)
}

// dynamicBroadcast lowers sub_group_non_uniform_broadcast from an index that is not constant. The instruction
// allows that only from SPIR-V 1.5, which few drivers take, so a shuffle of each lane stands in where there is one.
func (f *function) dynamicBroadcast(call *ast.BuiltinCall) spirv.ID {
	t, typ := call.T, f.typeOf(call.T)
	if !f.target.Has(target.SubgroupShuffle) {
		f.b.RequireVersion(spirv.Version1_5, "a broadcast from an index that is not constant")
		return f.groupInstruction(call, typ)
	}
	value := f.value(call.Args[0])
	index := f.value(call.Args[1])
	var lanes [maxLanes]spirv.ID
	for i := range t.Lanes() {
		lanes[i] = f.op(spirv.OpGroupNonUniformShuffle, f.typeOf(t.Lane()), f.scope(builtins.SubGroup), f.laneOf(value, t, i), index)
	}
	if t.Kind != types.Vector {
		return lanes[0]
	}
	return f.op(spirv.OpCompositeConstruct, typ, lanes[:t.Len]...)
}

func blockInstruction(o *builtins.Overload) spirv.Op {
	switch isImage, writes := o.Params[0].Kind == types.Image, o.Result.Kind == types.Void; {
	case isImage && writes:
		return spirv.OpSubgroupImageBlockWriteINTEL
	case isImage:
		return spirv.OpSubgroupImageBlockReadINTEL
	case writes:
		return spirv.OpSubgroupBlockWriteINTEL
	}
	return spirv.OpSubgroupBlockReadINTEL
}
