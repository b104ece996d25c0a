package spirv

import (
	"iter"
	"slices"
)

// A Function is a function of a [View].
type Function struct {
	ID ID
	// Head is all that precedes the first block: the OpFunction, the parameters and any lines.
	Head []Instruction
	// Blocks starts with the entry. An imported function has none.
	Blocks []*Block

	view  *View
	words int // about how many it takes
	ops   OpSet
	calls []Use
	// These are nil until asked for.
	callees     []*Function
	parameters  []ID
	graph       graph
	isUnordered bool // some block is a follower
	lastSearch  int  // for callees, in which it was found
}

// A graph is what has been worked out from a function's branches. It lasts until they change.
type graph struct {
	// outline has each block's label, followed by its terminator's targets and a 0.
	outline                    []ID
	order                      []*Block
	dominators, postDominators *DominatorTree
	loops                      *Loops
}

// Has reports whether the function's blocks held one of these instructions when it was last refreshed.
func (f *Function) Has(ops ...Op) bool { return f.ops.Has(ops...) }

// Ops yields each kind of instruction that the function's blocks then held.
func (f *Function) Ops() iter.Seq[Op] { return f.ops.All }

// A Block is a run of instructions that is entered at the top and left at the bottom.
type Block struct {
	Label ID
	// Code follows the label, and ends with the terminator.
	Code []Instruction

	// These are set by [Function.Refresh]. Index is the place in Function.Blocks, and neither list has a block twice.
	Function     *Function
	Index        int
	Preds, Succs []*Block

	label [2]ID // its OpLabel
	// followers have been added after it since the last Refresh.
	followers  []*Block
	isFollower bool
}

// IsTerminator reports whether the instruction ends a block.
func (op Op) IsTerminator() bool {
	switch op {
	case OpBranch, OpBranchConditional, OpSwitch, OpReturn, OpReturnValue, OpUnreachable:
		return true
	}
	return false
}

// Terminator returns the block's last instruction.
func (b *Block) Terminator() Instruction { return b.Code[len(b.Code)-1] }

// Parameters returns the ids of the function's parameters. The list is shared.
func (f *Function) Parameters() []ID {
	if f.parameters != nil {
		return f.parameters
	}
	ids := make([]ID, 0, len(f.Head))
	for _, in := range f.Head {
		if in.Op() == OpFunctionParameter {
			ids = append(ids, in.Operand(2))
		}
	}
	f.parameters = slices.Clip(ids)
	return f.parameters
}

// Instructions yields the instructions of each block in turn.
func (f *Function) Instructions() iter.Seq2[*Block, Instruction] {
	return func(yield func(*Block, Instruction) bool) {
		for _, b := range f.Blocks {
			for _, in := range b.Code {
				if !yield(b, in) {
					return
				}
			}
		}
	}
}

// Refresh brings definitions and edges up to date after a change. A branch to no block of the function is a mistake in
// that change, and panics.
func (f *Function) Refresh() {
	if f.isUnordered {
		f.placeBlocks()
	}
	if err := f.link(); err != nil {
		panic(err)
	}
}

// RefreshAdded is Refresh in less time, where the only change is that these instructions have been added. They may have
// taken the place of others, unless those were calls. [Function.Has] then still counts the others.
func (f *Function) RefreshAdded(added []Use) {
	if f.isUnordered || slices.ContainsFunc(added, func(use Use) bool { return use.Op().IsTerminator() || use.Op().calleeWord() != 0 }) {
		f.Refresh()
		return
	}
	for _, use := range added {
		f.view.define(use.Instruction, use.Block)
		f.ops.Add(use.Op())
		f.words += len(use.Instruction)
	}
}

func (f *Function) link() error {
	v := f.view
	for _, in := range f.Head {
		v.define(in, nil)
	}
	f.words, f.ops, f.callees, f.parameters = 8*len(f.Head)+2*len(f.Blocks), OpSet{}, nil, nil
	outline := v.outline[:0]
	f.calls = f.calls[:0]
	for i, b := range f.Blocks {
		b.Function, b.Index, b.label = f, i, [2]ID{2<<16 | ID(OpLabel), b.Label}
		v.define(b.label[:], b)
		for _, in := range b.Code {
			v.define(in, b)
			f.ops.Add(in.Op())
			if f.words += len(in); in.Op().calleeWord() != 0 {
				f.calls = append(f.calls, Use{b, in})
			}
		}
	}
	for _, b := range f.Blocks {
		outline = append(outline, b.Label)
		for label := range v.Targets(b.Terminator()) {
			outline = append(outline, *label)
		}
		outline = append(outline, 0)
	}
	if v.outline = outline; slices.Equal(outline, f.graph.outline) {
		return nil
	}
	f.graph = graph{outline: slices.Clone(outline)}
	return f.linkBlocks()
}

func (f *Function) linkBlocks() error {
	v, edges := f.view, make([]*Block, 4*len(f.Blocks)) // few blocks have more than two each way
	for i, b := range f.Blocks {
		room := edges[4*i:]
		b.Preds, b.Succs = room[:0:2], room[2:2:4]
	}
	for _, b := range f.Blocks {
		for label := range v.Targets(b.Terminator()) {
			to := v.BlockOf(*label)
			if to == nil || to.Label != *label || to.Function != f {
				return truncated("function %%%d branches to %%%d, which is no block of it", f.ID, *label)
			}
			if n := len(to.Preds); n == 0 || to.Preds[n-1] != b {
				b.Succs, to.Preds = append(b.Succs, to), append(to.Preds, b)
			}
		}
	}
	return nil
}

// Targets yields the words of a terminator that name blocks. Those of an OpSwitch start with the default.
func (v *View) Targets(in Instruction) iter.Seq[*ID] {
	return func(yield func(*ID) bool) {
		first, step, end := 0, 1, 0
		switch in.Op() {
		case OpBranch:
			first, end = 1, 2
		case OpBranchConditional:
			first, end = 2, 4
		case OpSwitch:
			first, step, end = 2, 1+v.CaseWords(in), len(in)
		}
		for i := first; i < min(end, len(in)) && yield(&in[i]); i += step {
		}
	}
}

// CaseWords returns how many words each literal of an OpSwitch takes.
func (v *View) CaseWords(in Instruction) int {
	if v.TypeOf(in.Operand(1)).Operand(2) == 64 {
		return 2
	}
	return 1
}

// Operands calls visit with each word of an instruction that names another id, except its result type. Those of an
// OpExtInst from a set other than OpenCL.std are left out, since the grammar cannot tell them from literals.
func (v *View) Operands(in Instruction, visit func(*ID)) {
	first, end, ok := in.plainIDs()
	if std, isStd := v.StdOf(in); !ok && isStd && std < StdVloadn && len(in) > 4 { // these take no literals
		visit(&in[3])
		first, end, ok = 5, len(in), true
	}
	if ok {
		for i := first; i < end; i++ {
			visit(&in[i])
		}
		return
	}
	w := walker{in: in, caseWords: 1, visit: func(k kind, from, _ int) {
		if k == kindID || k == kindCase {
			visit(&in[from])
		}
	}}
	switch in.Op() {
	case OpSwitch:
		w.caseWords = v.CaseWords(in)
	case OpExtInst:
		w.foreignSet = in.Operand(3) != v.stdSet
	}
	w.walk()
}

// StdOf returns the OpenCL.std function that an instruction calls, or false if it calls none.
func (v *View) StdOf(in Instruction) (Std, bool) {
	return Std(in.Operand(4)), in.Op() == OpExtInst && in.Operand(3) == v.stdSet
}

// A Use is an instruction that has some id among its operands.
type Use struct {
	Block *Block
	Instruction
}

// write passes on the function's instructions as a module has them.
func (f *Function) write(to func(Instruction)) {
	for _, in := range f.Head {
		to(in)
	}
	for _, b := range f.Blocks {
		to(Instruction{2<<16 | ID(OpLabel), b.Label})
		for _, in := range b.Code {
			to(in)
		}
	}
	to(Instruction{1<<16 | ID(OpFunctionEnd)})
}

func (f *Function) postorder(roots []*Block, next func(*Block) []*Block) []*Block {
	seen := make([]bool, len(f.Blocks))
	return postorder(make([]*Block, 0, len(f.Blocks)), roots, next, func(b *Block) (isNew bool) {
		isNew, seen[b.Index] = !seen[b.Index], true
		return isNew
	})
}

// ReversePostorder returns the blocks that the entry reaches, each after its dominators. The list is shared.
func (f *Function) ReversePostorder() []*Block {
	if f.graph.order == nil {
		f.graph.order = f.postorder(f.Blocks[:min(1, len(f.Blocks))], successors)
		slices.Reverse(f.graph.order)
	}
	return f.graph.order
}

// postorder walks a graph depth first, with no recursion, since a function can have a million blocks.
// It appends to order, and enters a node when mark reports it new.
func postorder[N any](order, roots []N, next func(N) []N, mark func(N) bool) []N {
	type frame struct {
		node N
		rest []N
	}
	for stack := append(make([]frame, 0, 32), frame{rest: roots}); ; {
		top := &stack[len(stack)-1]
		switch {
		case len(top.rest) > 0:
			node := top.rest[0]
			if top.rest = top.rest[1:]; mark(node) {
				stack = append(stack, frame{node, next(node)})
			}
		case len(stack) == 1:
			return order
		default:
			order, stack = append(order, top.node), stack[:len(stack)-1]
		}
	}
}
