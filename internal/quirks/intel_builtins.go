package quirks

// These stand in for builtins that Intel's CPU runtime lacks or gets wrong.

import (
	"cmp"
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// reducePrintfResults makes what printf returns 0 or -1. The runtime gives a count of characters, as C does.
func reducePrintfResults(m *module) bool {
	return m.rewriteAll(func(e *editor, _ *spirv.Block, in spirv.Instruction) bool {
		if std, ok := m.StdOf(in); !ok || std != spirv.StdPrintf {
			return false
		}
		e.do(spirv.OpShiftRightArithmetic, in[1], in[2], e.value(spirv.OpExtInst, in[1], in[3:]...), m.constant(in[1], 31))
		return true
	})
}

// shuffleBits shuffles halves as integers.
func shuffleBits(m *module) bool {
	return m.rewriteAll(func(e *editor, _ *spirv.Block, in spirv.Instruction) bool {
		if std, ok := m.StdOf(in); !ok || std != spirv.StdShuffle && std != spirv.StdShuffle2 {
			return false
		}
		if lane, _ := m.shape(in[1]); lane.Op() != spirv.OpTypeFloat || lane[2] != 16 {
			return false
		}
		operands := slices.Clone(in[3:])
		for i := 2; i < len(operands)-1; i++ {
			operands[i] = e.asIntegers(operands[i])
		}
		e.do(spirv.OpBitcast, in[1], in[2], e.value(spirv.OpExtInst, m.integersLike(in[1]), operands...))
		return true
	})
}

// queryOnePipeType gives each pipe that is counted the type of the first. The runtime makes one function of each
// instruction, and neither count depends on which end of the pipe is asked.
func queryOnePipeType(m *module) bool {
	var first spirv.ID
	return m.rewriteAll(func(e *editor, _ *spirv.Block, in spirv.Instruction) bool {
		if in.Op() != spirv.OpGetNumPipePackets && in.Op() != spirv.OpGetMaxPipePackets {
			return false
		}
		typ := m.TypeOf(in[3])[1]
		if first = cmp.Or(first, typ); typ != first {
			cell := e.variable(typ)
			e.do(spirv.OpStore, cell, in[3])
			in[3] = e.value(spirv.OpLoad, first, e.retarget(cell, first))
		}
		return false
	})
}
