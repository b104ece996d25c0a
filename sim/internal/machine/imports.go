package machine

import (
	"regexp"
	"sync"

	"github.com/oclcc/oclcc/spirv"
)

// LLVM's SPIR-V back end leaves a few builtins as imports, which drivers link from their own libraries.

var importedAtomic = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^_Z\d+atom(?:ic)?_(inc|dec|xchg|min|max)PU3AS[13]V?([ijlmf])`)
})

// builtinFor gives the instruction that an imported function stands for, or OpNop.
func builtinFor(name string) spirv.Op {
	if name == "__to_global" || name == "__to_local" || name == "__to_private" {
		return spirv.OpGenericCastToPtrExplicit
	}
	parts := importedAtomic().FindStringSubmatch(name)
	if parts == nil {
		return spirv.OpNop
	}
	ops := map[string][2]spirv.Op{
		"inc": {spirv.OpAtomicIIncrement, spirv.OpAtomicIIncrement}, "dec": {spirv.OpAtomicIDecrement, spirv.OpAtomicIDecrement},
		"xchg": {spirv.OpAtomicExchange, spirv.OpAtomicExchange},
		"min":  {spirv.OpAtomicSMin, spirv.OpAtomicUMin}, "max": {spirv.OpAtomicSMax, spirv.OpAtomicUMax},
	}[parts[1]]
	if parts[2] == "j" || parts[2] == "m" { // uint and ulong
		return ops[1]
	}
	return ops[0]
}

// callImported compiles a call of a function that [builtinFor] knows.
func (c *compiler) callImported(call spirv.Instruction) value {
	op, result, pointer := builtinFor(c.debug.names[call[3]]), c.types[call[1]], call[4]
	if op == spirv.OpGenericCastToPtrExplicit {
		return value{c.castTo(result.space, c.scalar(pointer))}
	}
	c.knowsGroups = true
	scope, semantics := c.constant(uint64(spirv.ScopeDevice)), c.constant(uint64(spirv.MemorySemanticsRelaxed))
	return c.atomicOn(op, result, pointer, append(value{c.scalar(pointer), scope, semantics}, c.values(call[5:])...))
}
