package softpipes

import (
	"fmt"
	"slices"

	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/spirv"
)

// A call is to take the place of an instruction.
type call struct {
	old     spirv.Instruction
	routine int
	args    []spirv.ID
}

// operandsOf gives what follows an instruction's result.
func operandsOf(in spirv.Instruction) []spirv.ID {
	if id, _ := in.Result(); id != 0 {
		return in[3:]
	}
	return in[1:]
}

// scopeOf gives the group that an instruction's first operand names, or NoScope if that is no such constant.
func (c *converter) scopeOf(in spirv.Instruction) builtins.Scope {
	switch scope, _ := c.Integer(operandsOf(in)[0]); spirv.Scope(scope) {
	case spirv.ScopeWorkgroup:
		return builtins.WorkGroup
	case spirv.ScopeSubgroup:
		return builtins.SubGroup
	}
	return builtins.NoScope
}

func isPipeInstruction(op spirv.Op) bool { return builtins.PipeOf(op, builtins.WorkGroup) != nil }

func (c *converter) notePipeCall(in spirv.Instruction) error {
	if !isPipeInstruction(in.Op()) {
		return nil
	}
	row, args := builtins.PipeOf(in.Op(), c.scopeOf(in)), operandsOf(in)
	if row == nil {
		return fmt.Errorf("the scope of an %v is not constant, or is no group", in.Op())
	}
	if row.Collective != builtins.NoScope {
		args = args[1:]
	}
	var moved packet
	switch last := len(args) - 1; row.Action {
	case builtins.Validate:
	case builtins.Transfer, builtins.ReservedTransfer:
		moved.size, _ = c.Integer(args[last-1])
		moved.align, _ = c.Integer(args[last])
		if moved.size == 0 || moved.align == 0 {
			return fmt.Errorf("the packet size or alignment of an %v is zero or not constant", in.Op())
		}
		pointer, space := c.origin(args[last-2])
		if space == "generic" && !c.device.GenericAddressSpace {
			return fmt.Errorf("an %v needs the generic address space, which %s lacks; compile it with --baseline", in.Op(), c.device.Name)
		}
		args, moved.space = append(slices.Clone(args[:last-2]), pointer), space
	default:
		args = args[:last-1]
	}
	c.description.SubGroupPipes = c.description.SubGroupPipes || row.Collective == builtins.SubGroup
	c.calls = append(c.calls, call{in, c.library.add(pipeRoutine(row, moved)), args})
	return nil
}

// origin follows a packet's generic pointer back through casts, to one in a named address space if it can.
func (c *converter) origin(pointer spirv.ID) (_ spirv.ID, space string) {
	const mostCasts = 8 // a module that is not valid may have a ring of them
	for range mostCasts {
		switch spirv.StorageClass(c.TypeOf(pointer).Operand(2)) {
		case spirv.StorageClassFunction:
			return pointer, "private"
		case spirv.StorageClassWorkgroup:
			return pointer, "local"
		case spirv.StorageClassCrossWorkgroup:
			return pointer, "global"
		}
		cast := c.Definition(pointer)
		if op := cast.Op(); op != spirv.OpPtrCastToGeneric && op != spirv.OpBitcast || c.TypeOf(cast[3]).Op() != spirv.OpTypePointer {
			break
		}
		pointer = cast[3]
	}
	return pointer, "generic"
}

func (c *converter) parameterTypes(function spirv.ID) []spirv.ID {
	return c.Definition(c.Definition(function)[4])[3:]
}

func (c *converter) callOf(routine spirv.ID, call call) (code []spirv.Instruction) {
	args, parameters := slices.Clone(call.args), c.parameterTypes(routine)
	for i, arg := range args {
		if typ := c.TypeOf(arg); typ.Op() == spirv.OpTypePointer && typ[1] != parameters[i] {
			var cast spirv.Instruction
			cast, args[i] = c.MakeValue(spirv.OpBitcast, parameters[i], arg)
			code = append(code, cast)
		}
	}
	if len(parameters) > len(args) {
		args = append(args, c.sharedVariable(parameters[len(args)]))
	}
	id, _ := call.old.Result()
	if id == 0 {
		id = c.NewID()
	}
	return append(code, c.Make(spirv.OpFunctionCall, append([]spirv.ID{c.Definition(routine)[1], id, routine}, args...)...))
}

func (c *converter) sharedVariable(pointer spirv.ID) spirv.ID {
	if c.shared == 0 {
		c.shared = c.NewID()
		c.Variable(c.shared, pointer, spirv.StorageClassWorkgroup, 0)
		c.Name(c.shared, "oclcc.pipe_reservation")
		c.Decorate(c.shared, spirv.DecorationAlignment, 8)
		c.AddToInterfaces(c.shared, spirv.StorageClassWorkgroup)
	}
	return c.shared
}
