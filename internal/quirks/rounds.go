package quirks

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// roundZeros gives code a zero that seems to change in each round of every loop around it, in its callers too. What
// has that added can be neither moved out of a loop nor counted. Each loop adds an opaque zero to a phi, which starts from
// that of the loop around it, and a function gets its caller's in one more parameter.
type roundZeros struct {
	m *module
	// repeated has the functions that can take that parameter, and are called in a loop.
	repeated  map[*spirv.Function]bool
	inLoop    map[*spirv.Loop]spirv.ID
	parameter map[*spirv.Function]spirv.ID
	uses      uint64
}

func (m *module) roundZeros(repeated map[*spirv.Function]bool) *roundZeros {
	return &roundZeros{m: m, repeated: repeated, inLoop: map[*spirv.Loop]spirv.ID{}, parameter: map[*spirv.Function]spirv.ID{}}
}

// loopOf returns the innermost loop around b that a driver's optimiser treats as one, or nil.
func (m *module) loopOf(b *spirv.Block) *spirv.Loop { return reducible(b.Function.Loops().Of(b)) }

func reducible(l *spirv.Loop) *spirv.Loop {
	for l != nil && l.Irreducible {
		l = l.Parent
	}
	return l
}

// at returns the 32-bit zero for a block, which finish defines.
func (z *roundZeros) at(b *spirv.Block) spirv.ID { return z.of(b.Function, z.m.loopOf(b)) }

func (z *roundZeros) of(f *spirv.Function, l *spirv.Loop) spirv.ID {
	switch {
	case l != nil:
		if z.inLoop[l] == 0 {
			z.inLoop[l] = z.m.NewID()
		}
		return z.inLoop[l]
	case z.repeated[f]:
		if z.parameter[f] == 0 {
			z.parameter[f] = z.m.NewID()
		}
		return z.parameter[f]
	}
	return z.m.constant(z.m.TypeInt(32), 0)
}

// mixInto adds a copy of a condition, a number or a pointer that seems to change with the rounds around b.
func (z *roundZeros) mixInto(e *editor, b *spirv.Block, id spirv.ID) spirv.ID {
	switch typ := e.TypeOf(id); typ.Op() {
	case spirv.OpTypeBool:
		never := e.value(spirv.OpIEqual, typ[1], z.at(b), z.unique())
		return e.value(spirv.OpLogicalNotEqual, typ[1], id, never)
	case spirv.OpTypePointer:
		size := e.TypeInt(e.sizeBits()) // an optimiser knows that any offset from a lone variable is 0
		return e.value(spirv.OpConvertUToPtr, typ[1], e.flipBits(e.value(spirv.OpConvertPtrToU, size, id), e.spread(z.at(b), size)))
	default:
		return e.flipBits(id, e.spread(z.at(b), e.integersLike(typ[1])))
	}
}

// unique returns another odd number each time, so that no two uses of a zero cancel each other.
func (z *roundZeros) unique() spirv.ID {
	z.uses++
	return z.m.constant(z.m.TypeInt(32), 2*z.uses+1)
}

// finish defines the zeros that were asked for, and reports whether there were any.
func (z *roundZeros) finish() bool {
	if len(z.inLoop)+len(z.parameter) == 0 {
		return false
	}
	for _, f := range z.m.calleesFirst() { // so that callers know which functions take one
		if slices.ContainsFunc(f.Callees(), func(callee *spirv.Function) bool { return z.parameter[callee] != 0 }) {
			z.m.rewrite(f, z.passOn)
		}
		counted := false
		for _, l := range slices.Backward(f.Loops().All) {
			if z.inLoop[l] != 0 {
				z.count(f, l)
				counted = true
			}
		}
		if id := z.parameter[f]; id != 0 {
			f.AddParameter(z.m.TypeInt(32), id)
		}
		if counted {
			f.Refresh()
		}
	}
	return true
}

func (z *roundZeros) passOn(e *editor, b *spirv.Block, in spirv.Instruction) bool {
	if in.Op() != spirv.OpFunctionCall || z.parameter[z.m.Callee(in)] == 0 {
		return false
	}
	e.do(spirv.OpFunctionCall, append(in[1:], e.value(spirv.OpIMul, e.TypeInt(32), z.at(b), z.unique()))...)
	return true
}

func (z *roundZeros) count(f *spirv.Function, l *spirv.Loop) {
	e, word, previous := z.m.edit(f), z.m.TypeInt(32), z.m.NewID()
	e.do(spirv.OpIAdd, word, z.inLoop[l], previous, e.opaqueZero(word))
	e.insert(l.Header, l.Header.FirstOrdinary())
	phi := []spirv.ID{word, previous}
	for _, from := range l.Header.Preds {
		if l.Contains(from) {
			phi = append(phi, z.inLoop[l], from.Label)
		} else {
			phi = append(phi, z.of(f, reducible(l.Parent)), from.Label)
		}
	}
	e.do(spirv.OpPhi, phi...)
	e.insert(l.Header, 0)
}
