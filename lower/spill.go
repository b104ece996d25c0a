package lower

// SSA form can be as large as the square of its function: each of n variables needs a phi of n operands where n gotos
// meet. A function whose phis would outgrow its code keeps their variables in memory instead. A phi that a read
// has left becomes a load, and each block stores the values that it has defined.

import (
	"cmp"
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// phiBudget gives the most words that the operands of the function's phis may take.
func (f *function) phiBudget() int {
	const least, perWord, most = 8 << 10, 4, 4 << 20
	return min(least+perWord*len(f.code), most)
}

// spill gives up on the phis after the first so many, and finds memory for the variables of those.
func (f *function) spill(read int) {
	f.phis, f.incoming, f.latePhis, f.spilled = f.phis[:read], f.incoming[:0], nil, true
	for i := range f.blocks {
		f.blocks[i].phis = 0
	}
	for i := 1; i < read; i++ {
		p := &f.phis[i]
		b, v := &f.blocks[p.block], &f.variables[p.variable]
		if p.next, b.phis = b.phis, int32(i); b.reached && v.slot == 0 {
			v.slot = f.allocate(privateObject{typ: v.typ})
		}
	}
	f.definitions = slices.DeleteFunc(f.definitions, func(d definition) bool { return d.order == 0 || f.variables[d.variable].slot == 0 })
	slices.SortStableFunc(f.definitions, func(a, b definition) int { return cmp.Compare(a.order, b.order) })
}

// writeLoads is writePhis for a function that has spilled.
func (f *function) writeLoads(out *spirv.Code, b *block) {
	for i := b.phis; i != 0; i = f.phis[i].next {
		v := &f.variables[f.phis[i].variable]
		f.b.EmitResult(out, spirv.OpLoad, v.typ, f.phis[i].id, v.slot)
	}
}

// writeStores writes a block's code up to its terminator, and then its stores. It gives the terminator.
func (f *function) writeStores(out *spirv.Code, b *block, code spirv.Code) spirv.Code {
	var last spirv.Instruction
	for last = range code.Instructions() {
	}
	*out = append(*out, code[:len(code)-len(last)]...)
	i, _ := slices.BinarySearchFunc(f.definitions, b.order, func(d definition, order int32) int { return cmp.Compare(d.order, order) })
	for ; i < len(f.definitions) && f.definitions[i].order == b.order; i++ {
		f.b.Emit(out, spirv.OpStore, f.variables[f.definitions[i].variable].slot, f.definitions[i].value)
	}
	return spirv.Code(last)
}
