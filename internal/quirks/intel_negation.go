package quirks

// Intel's CPU runtime takes a negated float to be uniform, and so keeps only one work-item's across a barrier. Its
// optimiser moves negations over barriers and makes new ones, so code that runs beside a barrier is left with none, and
// with no constant from which one could be made. On a CPU a negation is an exclusive or in any case.

import "github.com/oclcc/oclcc/spirv"

type negations struct {
	*module
	divergence *divergence
	constants  *constants
	fastMath   map[spirv.ID][]spirv.ID
}

func hideNegations(m *module) (changed bool) {
	functions := m.besideBarriers()
	if len(functions) == 0 {
		return false
	}
	n := negations{m, m.divergence(), m.constants(), m.Decorations(spirv.DecorationFPFastMathMode)}
	for _, f := range functions {
		changed = m.rewrite(f, n.replace) || changed
	}
	return changed
}

// besideBarriers returns the functions that reach a barrier, and all that those call. A library's callers may have one.
func (m *module) besideBarriers() []*spirv.Function {
	var roots []*spirv.Function
	waiting, linked := m.reaching(hasCollective), m.linked()
	for _, f := range m.Functions {
		if waiting[f] || linked[f] {
			roots = append(roots, f)
		}
	}
	return spirv.Reachable(roots...)
}

func (n *negations) replace(e *editor, _ *spirv.Block, in spirv.Instruction) bool {
	hide := func(operand int, kinds constantSet) {
		other := in[7-operand]
		if id := in[operand]; kinds != 0 && n.divergence.value(other) && n.constants.mayBe(id, kinds) {
			in[operand] = e.flipBits(id, e.opaqueBit(n.integersLike(n.TypeOf(id)[1]))) // so that no two cancel
		}
	}
	switch in.Op() {
	case spirv.OpFNegate:
		if n.divergence.value(in[3]) {
			lane, _ := n.shape(in[1])
			bits := n.integersLike(in[1])
			sign := e.value(spirv.OpBitwiseOr, bits, e.opaqueZero(bits), n.constant(bits, 1<<(lane[2]-1)))
			e.do(spirv.OpCopyObject, in[1], in[2], e.flipBits(in[3], sign))
			return true
		}
	case spirv.OpExtInst:
		return n.unfuse(e, in)
	case spirv.OpFMul, spirv.OpVectorTimesScalar, spirv.OpFDiv, spirv.OpFAdd, spirv.OpFSub:
		left, right := n.negatingOperands(in)
		hide(3, left)
		hide(4, right)
	case spirv.OpBitwiseXor, spirv.OpBitwiseOr, spirv.OpIAdd, spirv.OpISub:
		for operand := 3; operand <= 4; operand++ {
			if n.mayBeFloatBits(in[7-operand]) {
				hide(operand, signBit)
			}
		}
	}
	return false
}

// negatingOperands returns the constants on each side that can make an arithmetic instruction a negation.
func (n *negations) negatingOperands(in spirv.Instruction) (left, right constantSet) {
	var mode spirv.FPFastMathMode
	if operands := n.fastMath[in[2]]; operands != nil {
		mode = spirv.FPFastMathMode(operands[0])
	}
	switch op := in.Op(); {
	case mode&spirv.FPFastMathModeFast != 0: // it may be regrouped with others
		return anyConstant, anyConstant
	case op == spirv.OpFAdd:
		return 0, 0
	case op == spirv.OpFSub && mode&spirv.FPFastMathModeNSZ != 0:
		return signBit | zeroBits, 0
	case op == spirv.OpFSub:
		return signBit, 0
	case op == spirv.OpFDiv:
		return 0, minusOne
	}
	return minusOne, minusOne
}

func (n *negations) mayBeFloatBits(id spirv.ID) bool {
	switch in := n.Definition(id); in.Op() {
	case spirv.OpBitcast:
		_, typ := n.Definition(in[3]).Result()
		lane, _ := n.shape(typ)
		return lane.Op() == spirv.OpTypeFloat
	case spirv.OpFunctionParameter, spirv.OpFunctionCall:
		return true
	case spirv.OpLoad:
		return n.mayBePrivate(in[3])
	}
	return false
}

// unfuse turns mad of a negation into a product and a difference. A mad may round twice, and those two have no
// negation to hide.
func (n *negations) unfuse(e *editor, in spirv.Instruction) bool {
	if std, ok := n.StdOf(in); !ok || std != spirv.StdMad {
		return false
	}
	typ, id, x, y, sum := in[1], in[2], in[5], in[6], in[7]
	if n.negationOf(x) == 0 {
		x, y = y, x
	}
	var difference []spirv.ID
	switch {
	case n.constants.mayBe(x, minusOne) || n.constants.mayBe(y, minusOne) || n.constants.mayBe(sum, signBit):
		return false
	case n.negationOf(x) != 0:
		difference = []spirv.ID{sum, e.value(spirv.OpFMul, typ, n.negationOf(x), y)}
	case n.negationOf(sum) != 0:
		difference = []spirv.ID{e.value(spirv.OpFMul, typ, x, y), n.negationOf(sum)}
	default:
		return false
	}
	e.do(spirv.OpFSub, typ, id, difference[0], difference[1])
	return true
}

// negationOf returns the divergent value that id negates, or 0. Definitions stay as they were until a function is done.
func (n *negations) negationOf(id spirv.ID) spirv.ID {
	if in := n.Definition(id); in.Op() == spirv.OpFNegate && n.divergence.value(id) {
		return in[3]
	}
	return 0
}
