package quirks

// PoCL moves program-scope variables into a buffer, and mends an initialiser that is one address. It loses the whole of
// an array or a struct that holds one, and any address in constant memory (expandConstant in ProgramScopeVariables.cc).

import (
	"cmp"
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// restoreAddresses has the first work-item of the program write those initialisers, if it finds that a probe has lost its
// own. A constant variable cannot be written, so a twin in global memory replaces it. Its own initialiser must go: with
// that PoCL caches bitcode that it cannot read, and the next process crashes.
func restoreAddresses(m *module) bool {
	r := restoration{module: m, moved: map[spirv.ID]bool{}, twins: map[spirv.ID]spirv.ID{}, ofTwins: map[spirv.ID]bool{}}
	if !r.survey() {
		return false
	}
	r.addVariables()
	roots := m.roots()
	for _, f := range m.Functions {
		r.redirect(f)
	}
	restore := r.addRoutine()
	for _, f := range roots {
		if len(f.Blocks) > 0 {
			e := m.edit(f)
			e.value(spirv.OpFunctionCall, m.Type(spirv.OpTypeVoid), restore)
			e.prepend()
		}
	}
	m.ZeroInitialisers(func(variable spirv.ID) bool { return r.twins[variable] != 0 })
	return true
}

type restoration struct {
	*module
	// moved has the variables that end up in PoCL's buffer, and the constants that are made from their addresses.
	moved map[spirv.ID]bool
	// holders are the variables that such a constant initialises.
	holders []spirv.Instruction
	twins   map[spirv.ID]spirv.ID
	// ofTwins has the variables that have twins, and the constants that are made from their addresses.
	ofTwins map[spirv.ID]bool
	// The probe is an array that starts with the address probed.
	probe, probed, state spirv.ID
}

// survey reports whether any address would be lost.
func (r *restoration) survey() (loses bool) {
	for in := range r.Globals().Instructions() {
		id, _ := in.Result()
		switch in.Op() {
		case spirv.OpSpecConstantOp, spirv.OpSpecConstantComposite, spirv.OpConstantComposite:
			r.Operands(in, func(operand *spirv.ID) {
				if r.moved[*operand] {
					r.moved[id], r.ofTwins[id] = true, r.ofTwins[id] || r.ofTwins[*operand]
				}
			})
		case spirv.OpVariable:
			isGlobal, holds := spirv.StorageClass(in[3]) == spirv.StorageClassCrossWorkgroup, r.moved[in.Operand(4)]
			if r.moved[id], r.ofTwins[id] = isGlobal || holds, holds && !isGlobal; holds {
				r.holders, loses = append(r.holders, in), loses || !isGlobal || isComposite(r.Definition(in[4]))
			}
		}
	}
	return loses
}

func isComposite(in spirv.Instruction) bool {
	return in.Op() == spirv.OpSpecConstantComposite || in.Op() == spirv.OpConstantComposite
}

func (r *restoration) addVariables() {
	add := func(initialiser spirv.ID, align ...spirv.ID) spirv.ID {
		id, class := r.NewID(), spirv.StorageClassCrossWorkgroup
		r.Variable(id, r.TypePointer(class, r.TypeOf(initialiser)[1]), class, initialiser)
		r.AddToInterfaces(id, class)
		if len(align) > 0 {
			r.Decorate(id, spirv.DecorationAlignment, align...)
		}
		return id
	}
	alignments := r.Decorations(spirv.DecorationAlignment)
	for _, holder := range r.holders {
		if id := holder[2]; r.ofTwins[id] {
			r.twins[id] = add(holder[4], alignments[id]...)
		}
	}
	// In place of the array PoCL stores the address of the variable, less any offset.
	word := r.TypeInt(32)
	r.state = add(r.constant(word, 0), 4)
	pointer := r.TypeOf(r.state)[1]
	r.probed = r.ConstantOf(spirv.OpSpecConstantOp, pointer, spirv.ID(spirv.OpPtrAccessChain), r.state, r.constant(word, 1))
	r.probe = add(r.ConstantOf(spirv.OpSpecConstantComposite, r.TypeArray(pointer, 1), r.probed), spirv.ID(r.sizeBits()/8))
}

// isLost adds the test of whether this driver loses addresses. That of a constant with a twin is lost on any.
func (r *restoration) isLost(e *editor) spirv.ID {
	if slices.ContainsFunc(r.holders, func(holder spirv.Instruction) bool { return r.ofTwins[holder[4]] }) {
		return r.ConstantOf(spirv.OpConstantTrue, r.boolType())
	}
	size, pointer := r.TypeInt(r.sizeBits()), r.TypeOf(r.probed)[1]
	slot := e.value(spirv.OpInBoundsAccessChain, r.TypePointer(spirv.StorageClassCrossWorkgroup, pointer), r.probe, r.constant(size, 0))
	found := e.value(spirv.OpConvertPtrToU, size, e.value(spirv.OpLoad, pointer, slot))
	return e.value(spirv.OpINotEqual, r.boolType(), found, e.value(spirv.OpConvertPtrToU, size, r.probed))
}

// withTwins adds what works out a constant again, from the twins' addresses.
func (r *restoration) withTwins(e *editor, id spirv.ID) spirv.ID {
	switch in := r.Definition(id); {
	case !r.ofTwins[id]:
		return id
	case in.Op() == spirv.OpVariable:
		return e.value(spirv.OpConvertUToPtr, in[1], e.value(spirv.OpConvertPtrToU, r.TypeInt(r.sizeBits()), r.twins[id]))
	case isComposite(in):
		return e.value(spirv.OpCompositeConstruct, in[1], r.allWithTwins(e, in[3:])...)
	default:
		return e.value(spirv.Op(in[3]), in[1], r.allWithTwins(e, in[4:])...)
	}
}

func (r *restoration) allWithTwins(e *editor, ids []spirv.ID) []spirv.ID {
	ids = slices.Clone(ids)
	for i, id := range ids {
		ids[i] = r.withTwins(e, id)
	}
	return ids
}

// redirect makes a function use the twins.
func (r *restoration) redirect(f *spirv.Function) {
	e, chosen := r.edit(f), map[spirv.ID]spirv.ID{}
	for _, in := range f.Instructions() {
		r.Operands(in, func(operand *spirv.ID) {
			if id := *operand; r.ofTwins[id] {
				if chosen[id] == 0 {
					chosen[id] = r.withTwins(e, id)
				}
				*operand = chosen[id]
			}
		})
	}
	e.prepend()
}

// addRoutine adds the function that returns once the addresses are right. Work-items wait for each other there only if
// some are lost. The writing is inside the loop, so that work-items that run in step cannot wait for ever.
func (r *restoration) addRoutine() spirv.ID {
	const untouched, busy, restored = 0, 1, 2
	void, word := r.Type(spirv.OpTypeVoid), r.TypeInt(32)
	head, id := r.MakeValue(spirv.OpFunction, void, spirv.ID(spirv.FunctionControlNone), r.Type(spirv.OpTypeFunction, void))
	r.Name(id, "oclcc.restore_addresses")
	f := r.AddFunction(head)
	entry, wait, claim, write, done := f.AddBlock(nil), f.AddBlock(nil), f.AddBlock(nil), f.AddBlock(nil), f.AddBlock(nil)
	e, scope := r.edit(f), r.constant(word, uint64(spirv.ScopeDevice))
	order := r.constant(word, uint64(spirv.MemorySemanticsSequentiallyConsistent|spirv.MemorySemanticsCrossWorkgroupMemory))
	branchIf := func(from *spirv.Block, state spirv.ID, is uint64, to, otherwise *spirv.Block) {
		e.do(spirv.OpBranchConditional, e.value(spirv.OpIEqual, r.boolType(), state, r.constant(word, is)), to.Label, otherwise.Label)
		e.insert(from, 0)
	}

	e.do(spirv.OpBranchConditional, r.isLost(e), wait.Label, done.Label)
	e.insert(entry, 0)
	branchIf(wait, e.value(spirv.OpAtomicLoad, word, r.state, scope, order), restored, done, claim)
	was := e.value(spirv.OpAtomicCompareExchange, word, r.state, scope, order, order, r.constant(word, busy), r.constant(word, untouched))
	branchIf(claim, was, untouched, write, wait)
	for _, holder := range r.holders {
		r.write(e, cmp.Or(r.twins[holder[2]], holder[2]), holder[4])
	}
	e.value(spirv.OpAtomicExchange, word, r.state, scope, order, r.constant(word, restored))
	e.do(spirv.OpBranch, wait.Label)
	e.insert(write, 0)
	e.do(spirv.OpReturn)
	e.insert(done, 0)
	f.Refresh()
	return id
}

// write adds the stores of an initialiser, with one for each address in it.
func (r *restoration) write(e *editor, pointer, initialiser spirv.ID) {
	in := r.Definition(initialiser)
	if !isComposite(in) || !r.moved[initialiser] {
		e.do(spirv.OpStore, pointer, r.withTwins(e, initialiser), spirv.ID(spirv.MemoryAccessAligned), 1)
		return
	}
	for i, part := range in[3:] {
		typ := r.TypePointer(spirv.StorageClassCrossWorkgroup, r.TypeOf(part)[1])
		r.write(e, e.value(spirv.OpInBoundsAccessChain, typ, pointer, r.constant(r.TypeInt(32), uint64(i))), part)
	}
}
