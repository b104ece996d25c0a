package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

func (f *function) pipeBuiltin(call *ast.BuiltinCall) spirv.ID {
	var room operandRoom
	row, operands := call.Overload.Pipe, room[:0]
	if row.Collective != builtins.NoScope {
		operands = append(operands, f.scope(row.Collective))
	}
	for _, argument := range call.Args {
		value := f.value(argument)
		if t := argument.Type(); t.Kind == types.Pointer {
			value = f.packetPointer(placeAt(value, t.Elem))
		}
		operands = append(operands, value)
	}
	if pipe := call.Overload.Params[0]; pipe.Kind == types.Pipe {
		operands = append(operands, f.u32(uint32(pipe.Elem.Size())), f.u32(uint32(pipe.Elem.Bare().Align())))
	}
	return f.instruction(row.Instruction, call.T, operands...)
}

// packetPointer gives the generic pointer that pipe instructions take. None can point to constant memory.
func (f *function) packetPointer(packet place) spirv.ID {
	if packet.space == types.Constant {
		private := privatePlace(f.temporary(packet.t), packet.t)
		f.copyObject(private, packet)
		packet = private
	}
	return f.convertPointer(packet, types.Generic, f.intType(8))
}
