package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// The memory orders, scopes and fence flags of OpenCL C may be known only at run time. SPIR-V allows that in kernels.

// atomicAccess is the orders and the scope that end an atomic function's arguments, if it has them.
type atomicAccess struct {
	space types.Space
	// usual is the order where args gives none.
	usual uint64
	args  []ast.Expr
}

// nextOrder takes an order from the access, and gives its Memory Semantics.
// An order that the instruction cannot have loses that half: only what reads can acquire, and what writes release.
func (f *function) nextOrder(access *atomicAccess, reads, writes bool) spirv.ID {
	var memory spirv.MemorySemantics
	if access.space.Contains(types.Global) {
		memory |= spirv.MemorySemanticsCrossWorkgroupMemory
	}
	if access.space.Contains(types.Local) {
		memory |= spirv.MemorySemanticsWorkgroupMemory
	}
	order := semanticsOf(access.usual)
	if len(access.args) > 0 {
		given := f.order(access.args[0])
		if access.args = access.args[1:]; given.dynamic != 0 {
			return f.semantics(given, bitSet{known: memory})
		}
		order = given.known
	}
	acquires := reads && (order == spirv.MemorySemanticsAcquire || order == spirv.MemorySemanticsAcquireRelease)
	releases := writes && (order == spirv.MemorySemanticsRelease || order == spirv.MemorySemanticsAcquireRelease)
	switch {
	case order == spirv.MemorySemanticsSequentiallyConsistent || acquires && releases:
	case acquires:
		order = spirv.MemorySemanticsAcquire
	case releases:
		order = spirv.MemorySemanticsRelease
	default:
		return f.u32(uint32(spirv.MemorySemanticsRelaxed))
	}
	return f.u32(uint32(order | memory))
}

// lastScope gives the Scope of an access whose orders have been taken.
func (f *function) lastScope(access atomicAccess) spirv.ID {
	switch {
	case len(access.args) > 0:
		return f.memoryScope(access.args[0])
	case f.target.Supplies(target.AtomicScopeDevice):
		// A device that lists no wider scope takes this one for the atomics of 1.2, as clang's modules have it.
		f.widensGroupScope = true
		return f.scope(builtins.WorkGroup)
	}
	return f.scope(builtins.NoScope)
}

// bitSet is part of a Memory Semantics: a value if dynamic is set, and otherwise a constant.
type bitSet struct {
	known   spirv.MemorySemantics
	dynamic spirv.ID
}

func (f *function) semantics(a, b bitSet) spirv.ID {
	if a.dynamic == 0 && b.dynamic == 0 {
		return f.u32(uint32(a.known | b.known))
	}
	id := func(s bitSet) spirv.ID {
		if s.dynamic == 0 {
			return f.u32(uint32(s.known))
		}
		return s.dynamic
	}
	return f.op(spirv.OpBitwiseOr, f.intType(32), id(a), id(b))
}

// semanticsOf relies on the orders from acquire on being the numbers of SPIR-V's bits, plus one.
func semanticsOf(order uint64) spirv.MemorySemantics { return 1 << order >> 1 }

func (f *function) order(e ast.Expr) bitSet {
	c, ok := e.(*ast.Const)
	if !ok {
		bit := f.op(spirv.OpShiftLeftLogical, f.intType(32), f.u32(1), f.value(e))
		return bitSet{dynamic: f.op(spirv.OpShiftRightLogical, f.intType(32), bit, f.u32(1))}
	}
	return bitSet{known: semanticsOf(c.Bits)}
}

// scopeDigits has the SPIR-V scope of each memory_scope as a hexadecimal digit.
const scopeDigits = uint32(spirv.ScopeInvocation<<(4*builtins.ScopeWorkItem) |
	spirv.ScopeWorkgroup<<(4*builtins.ScopeWorkGroup) |
	spirv.ScopeDevice<<(4*builtins.ScopeDevice) |
	spirv.ScopeCrossDevice<<(4*builtins.ScopeAllDevices) |
	spirv.ScopeSubgroup<<(4*builtins.ScopeSubGroup))

func (f *function) memoryScope(e ast.Expr) spirv.ID {
	c, ok := e.(*ast.Const)
	if !ok {
		word := f.intType(32)
		digits := f.op(spirv.OpShiftRightLogical, word, f.u32(scopeDigits), f.op(spirv.OpIMul, word, f.value(e), f.u32(4)))
		return f.op(spirv.OpBitwiseAnd, word, digits, f.u32(0xf))
	}
	return f.u32(scopeDigits >> (4 * c.Bits) & 0xf)
}

// CLK_LOCAL_MEM_FENCE and CLK_GLOBAL_MEM_FENCE are SPIR-V's bits shifted, and CLK_IMAGE_MEM_FENCE by one more.
const (
	bufferFenceFlags = 0x3
	imageFenceFlag   = 0x4
	fenceFlagsShift  = 8
)

func (f *function) fenceFlags(e ast.Expr) bitSet {
	if c, ok := e.(*ast.Const); ok {
		return bitSet{known: spirv.MemorySemantics(c.Bits&bufferFenceFlags<<fenceFlagsShift | c.Bits&imageFenceFlag<<(fenceFlagsShift+1))}
	}
	flags, word := f.value(e), f.intType(32)
	move := func(mask, shift uint32) spirv.ID {
		return f.op(spirv.OpShiftLeftLogical, word, f.op(spirv.OpBitwiseAnd, word, flags, f.u32(mask)), f.u32(shift))
	}
	return bitSet{dynamic: f.op(spirv.OpBitwiseOr, word, move(bufferFenceFlags, fenceFlagsShift), move(imageFenceFlag, fenceFlagsShift+1))}
}

// synchronize lowers barriers and fences. Their arguments are flags, and then perhaps an order and a scope.
func (f *function) synchronize(call *ast.BuiltinCall) {
	o, flags := call.Overload, f.fenceFlags(call.Args[0])
	order := bitSet{known: spirv.MemorySemanticsAcquireRelease}
	switch {
	case o.Lowering == builtins.Barrier:
		order.known = spirv.MemorySemanticsSequentiallyConsistent
	case o.Lowering == builtins.ReadFence:
		order.known = spirv.MemorySemanticsAcquire
	case o.Lowering == builtins.WriteFence:
		order.known = spirv.MemorySemanticsRelease
	case len(call.Args) > 1:
		order = f.order(call.Args[1])
	}
	group := builtins.WorkGroup
	if o.Collective == builtins.SubGroup {
		group = builtins.SubGroup
	}
	scope := f.scope(group)
	if len(call.Args) > 1 {
		scope = f.memoryScope(call.Args[len(call.Args)-1])
	}
	if o.Lowering == builtins.Barrier {
		f.do(spirv.OpControlBarrier, f.scope(group), scope, f.semantics(order, flags))
	} else {
		f.do(spirv.OpMemoryBarrier, scope, f.semantics(order, flags))
	}
}
