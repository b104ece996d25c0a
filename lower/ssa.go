package lower

// SSA form is built as in Braun et al., "Simple and Efficient Construction of Static Single Assignment Form" (2013):
// a read looks backwards for the variable's definition, and leaves a phi where paths meet. Two changes keep it fast
// and free of recursion on huge functions. A phi gets its operands only when the function is complete, from a work
// list. And the search leaps over all statements that do not write the variable, by block.up and block.far.

import (
	"cmp"
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// variableID indexes function.variables.
type variableID int32

// variable is a local variable, or holds the result of an expression that branches.
type variable struct {
	typ spirv.ID
	// pointer is set for a variable in memory, and then align is what is known of the pointer.
	pointer spirv.ID
	align   int64
	// fixed is set for a variable that has one value wherever it can be read.
	fixed spirv.ID
	// slot is the memory that stands in for its phis, in a function that has spilled.
	slot spirv.ID
	// latest indexes function.definitions.
	latest int32
}

// definition is the value of a variable at the end of the block that has this order.
type definition struct {
	variable variableID
	order    int32
	value    spirv.ID
}

func (d definition) compare(other definition) int {
	return cmp.Compare(int64(d.variable)<<32|int64(d.order), int64(other.variable)<<32|int64(other.order))
}

// phi is the value of a variable at the start of a block. Its operands are function.incoming[start:end].
type phi struct {
	id         spirv.ID
	variable   variableID
	block      blockID
	next       int32
	start, end int32
}

type phiKey struct {
	variable variableID
	block    blockID
}

func (f *function) newVariable(typ spirv.ID) variableID {
	f.variables = add(f.variables, variable{typ: typ})
	return variableID(len(f.variables) - 1)
}

func (f *function) write(v variableID, value spirv.ID) { f.define(v, f.current, value) }

func (f *function) define(id variableID, b blockID, value spirv.ID) {
	v, order := &f.variables[id], f.blocks[b].order
	if f.definitions[v.latest].order != order {
		v.latest = int32(len(f.definitions))
		f.definitions = add(f.definitions, definition{variable: id, order: order})
	}
	f.definitions[v.latest].value = value
}

func (f *function) read(id variableID) spirv.ID {
	v := &f.variables[id]
	if v.fixed != 0 {
		return v.fixed
	}
	latest := f.definitions[v.latest]
	b := f.climb(f.current, latest.order)
	if f.blocks[b].order == latest.order {
		return latest.value
	}
	value := f.newPhi(id, b)
	f.define(id, b, value)
	return value
}

// climb goes up from a block as far as it can without passing the block of the given order.
func (f *function) climb(id blockID, order int32) blockID {
	order = max(order, 1)
	for {
		switch b := &f.blocks[id]; {
		case f.blocks[b.far].order >= order:
			id = b.far
		case f.blocks[b.up].order >= order:
			id = b.up
		default:
			return id
		}
	}
}

func (f *function) newPhi(v variableID, id blockID) spirv.ID {
	if id == entryBlock {
		return f.unset(f.variables[v].typ)
	}
	b := &f.blocks[id]
	f.phis = add(f.phis, phi{id: f.b.NewID(), variable: v, block: id, next: b.phis})
	b.phis = int32(len(f.phis) - 1)
	return f.phis[b.phis].id
}

// unset gives a value that was never set. The simulator reports its use, and a workaround makes it safe for drivers.
func (m *module) unset(typ spirv.ID) spirv.ID { return m.b.ConstantOf(spirv.OpUndef, typ) }

// valueAtEnd is read for a complete function, whose definitions are sorted.
func (f *function) valueAtEnd(v variableID, id blockID) spirv.ID {
	after, _ := slices.BinarySearchFunc(f.definitions, definition{variable: v, order: f.blocks[id].order + 1}, definition.compare)
	latest := f.definitions[after-1]
	if latest.variable != v {
		latest.order = 0
	}
	if id = f.climb(id, latest.order); f.blocks[id].order == latest.order {
		return latest.value
	}
	key := phiKey{v, id}
	value := f.latePhis[key]
	if value == 0 {
		if f.latePhis == nil {
			f.latePhis = map[phiKey]spirv.ID{}
		}
		value = f.newPhi(v, id)
		f.latePhis[key] = value
	}
	return value
}

// completePhis gives each phi its operands, and reports whether any turned out to be needless.
func (f *function) completePhis() bool {
	if len(f.phis) == 1 {
		return false
	}
	slices.SortFunc(f.definitions, definition.compare)
	read, budget := len(f.phis), f.phiBudget()
	for i := 1; i < len(f.phis); i++ {
		p := f.phis[i]
		if !f.blocks[p.block].reached {
			continue
		}
		start := int32(len(f.incoming))
		for e := f.blocks[p.block].preds; e != 0; e = f.edges[e].nextPred {
			if from := f.edges[e].from; f.blocks[from].reached {
				f.incoming = append(f.incoming, f.valueAtEnd(p.variable, from), f.blocks[from].label)
			}
		}
		f.phis[i].start, f.phis[i].end = start, int32(len(f.incoming))
		if len(f.incoming) > budget || len(f.incoming)-int(start) > spirv.MaxElements {
			f.spill(read)
			return false
		}
	}

	ids := int(f.b.Bound() - f.firstID)
	f.replacements = slices.Grow(f.replacements[:0], ids)[:ids]
	clear(f.replacements)
	// Each round clears one level of loops. A needless phi that outlasts them all is still correct.
	const mostRounds = 16
	rounds := 0
	for rounds < mostRounds && f.dropTrivialPhis() {
		rounds++
	}
	return rounds > 0
}

// dropTrivialPhis replaces each phi that has only one value besides itself, and reports whether there was any.
func (f *function) dropTrivialPhis() (dropped bool) {
	for _, id := range f.sorted {
		for link := &f.blocks[id].phis; *link != 0; {
			p := &f.phis[*link]
			if only := f.onlyValue(p); only != 0 {
				f.replacements[p.id-f.firstID], *link, dropped = only, p.next, true
			} else {
				link = &p.next
			}
		}
	}
	return dropped
}

func (f *function) onlyValue(p *phi) (only spirv.ID) {
	for i := p.start; i < p.end; i += 2 {
		value := f.resolve(f.incoming[i])
		if value == p.id || value == only {
			continue
		}
		if only != 0 {
			return 0
		}
		only = value
	}
	return only
}

func (f *function) isReplaced(id spirv.ID) bool {
	i := int(id) - int(f.firstID)
	return i >= 0 && i < len(f.replacements) && f.replacements[i] != 0
}

// resolve follows replacements to their end, and shortens the way for next time.
func (f *function) resolve(id spirv.ID) spirv.ID {
	final := id
	for f.isReplaced(final) {
		final = f.replacements[final-f.firstID]
	}
	for id != final {
		slot := &f.replacements[id-f.firstID]
		id, *slot = *slot, final
	}
	return final
}

func (f *function) writePhis(out *spirv.Code, b *block) {
	if f.spilled {
		f.writeLoads(out, b)
		return
	}
	for i := b.phis; i != 0; i = f.phis[i].next {
		p := &f.phis[i]
		operands := f.incoming[p.start:p.end]
		for j := 0; j < len(operands); j += 2 {
			operands[j] = f.resolve(operands[j])
		}
		f.b.EmitResult(out, spirv.OpPhi, f.variables[p.variable].typ, p.id, operands...)
	}
}

// replacePhis rewrites the uses of dropped phis. The grammar tells them from literals that happen to look the same.
func (f *function) replacePhis(code spirv.Code) {
	for in := range code.Instructions() {
		if slices.ContainsFunc(in[1:], f.isReplaced) {
			in.MapIDs(f.resolve)
		}
	}
}
