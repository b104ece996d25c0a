package lower

import (
	"slices"

	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/spirv"
)

// blockID indexes function.blocks. 0 is no block.
type blockID int32

// block is a basic block. Its instructions are function.code[start:end], without the label and the phis.
type block struct {
	label      spirv.ID
	start, end int32
	// order counts blocks as they are begun, from 1.
	order int32
	// preds and succs start lists in function.edges, and phis one in function.phis.
	preds, succs, phis int32
	// up is a block from which control comes here only through blocks whose order lies between the two. far is an
	// ancestor by up, placed so that any other is found in logarithmic time (Myers's random-access stack, 1983).
	up, far blockID
	depth   int32
	// dead marks a block known at once to be unreachable. Which of the others are reached is found at the end.
	dead, reached bool
	hint          loopHint
}

// loopHint is what a loop's header needs for an OpLoopMerge.
type loopHint struct {
	control    spirv.LoopControl
	count      int32
	exit, next blockID
}

type edge struct {
	from, to           blockID
	nextPred, nextSucc int32
}

// region is the start of a statement or expression that branches.
type region struct {
	block   blockID
	entries int
}

func (f *function) region() region { return region{f.current, f.entries} }

func (f *function) newBlock() blockID {
	f.blocks = add(f.blocks, block{label: f.b.NewID()})
	return blockID(len(f.blocks) - 1)
}

func (f *function) isDead() bool { return f.blocks[f.current].dead }

// beginOpen starts a block that may gain predecessors later. The current block must have its terminator.
func (f *function) beginOpen(id blockID) {
	previous, b := &f.blocks[f.current], &f.blocks[id]
	previous.end = int32(len(f.code))
	b.start, b.order = previous.end, previous.order+1
	f.current, f.line = id, diag.Position{}
	f.locate(f.at)
}

// begin starts a block that has all its predecessors.
func (f *function) begin(id blockID) {
	f.beginOpen(id)
	b := &f.blocks[id]
	if b.dead = b.preds == 0; !b.dead && f.edges[b.preds].nextPred == 0 {
		f.setUp(b, f.edges[b.preds].from)
	}
}

// join is begin for the block where the paths through a region meet.
func (f *function) join(id blockID, r region) {
	if f.begin(id); f.blocks[id].up == 0 {
		f.leap(r)
	}
}

// leap lets a search go from the current block straight to the start of a region, if that is the only way in.
func (f *function) leap(r region) {
	if !f.isDead() && r.entries == f.entries {
		f.setUp(&f.blocks[f.current], r.block)
	}
}

func (f *function) setUp(b *block, id blockID) {
	up := &f.blocks[id]
	b.up, b.far, b.depth = id, id, up.depth+1
	if far := &f.blocks[up.far]; far.far != 0 && up.depth-far.depth == far.depth-f.blocks[far.far].depth {
		b.far = far.far
	}
}

// edgeTo records that the current block can go to another, and gives that one's label.
// No block may have two edges to one target: LLVM would want two operands in a phi, and SPIR-V allows one.
func (f *function) edgeTo(id blockID) spirv.ID {
	from, to := &f.blocks[f.current], &f.blocks[id]
	if !from.dead {
		f.edges = add(f.edges, edge{f.current, id, to.preds, from.succs})
		to.preds, from.succs = int32(len(f.edges)-1), int32(len(f.edges)-1)
	}
	return to.label
}

func (f *function) jump(to blockID) { f.do(spirv.OpBranch, f.edgeTo(to)) }

func (f *function) branchOn(condition spirv.ID, then, otherwise blockID) {
	f.do(spirv.OpBranchConditional, condition, f.edgeTo(then), f.edgeTo(otherwise))
}

// skipRest starts the block that takes whatever follows a jump.
func (f *function) skipRest() { f.begin(f.newBlock()) }

// sortBlocks lists the reachable blocks in reverse postorder, which puts each after its dominators.
// It uses up the lists of successors.
func (f *function) sortBlocks() {
	f.blocks[f.current].end = int32(len(f.code))
	f.sorted, f.path = f.sorted[:0], append(f.path[:0], entryBlock)
	f.blocks[entryBlock].reached = true
	for len(f.path) > 0 {
		id := f.path[len(f.path)-1]
		b := &f.blocks[id]
		if b.succs == 0 {
			f.sorted, f.path = append(f.sorted, id), f.path[:len(f.path)-1]
			continue
		}
		e := f.edges[b.succs]
		b.succs = e.nextSucc
		if next := &f.blocks[e.to]; !next.reached {
			next.reached = true
			f.path = append(f.path, e.to)
		}
	}
	slices.Reverse(f.sorted)
}

// writeBlocks adds the reachable blocks to out.
func (f *function) writeBlocks(out *spirv.Code) {
	if f.b.Bound() > spirv.MaxBound {
		return // the function was cut short, and the module will be refused
	}
	f.sortBlocks()
	if f.written += len(f.sorted); f.written > MaxBlocks {
		f.report.Errorf(f.fn.At, "the program has more basic blocks than the limit of %d", MaxBlocks)
		return
	}
	replaced := f.completePhis()
	prologue := f.declareObjects()
	f.b.Expect(len(prologue) + len(f.code) + 2*len(f.sorted) + len(f.incoming) + 3*len(f.phis))
	for _, id := range f.sorted {
		b := &f.blocks[id]
		f.b.Emit(out, spirv.OpLabel, b.label)
		if id == entryBlock {
			*out = append(*out, prologue...)
		}
		f.writePhis(out, b)
		code := f.code[b.start:b.end]
		if replaced {
			f.replacePhis(code)
		}
		if f.spilled {
			code = f.writeStores(out, b, code)
		}
		if exit, next := &f.blocks[b.hint.exit], &f.blocks[b.hint.next]; exit.reached && next.reached {
			// Such a header has nothing but its branch.
			f.b.Emit(out, spirv.OpLoopMerge, b.hint.operands(exit.label, next.label)...)
			code = code[len(code)-2:]
		}
		*out = append(*out, code...)
	}
	for _, d := range f.decorations {
		if f.blocks[d.block].reached {
			f.b.Decorate(d.id, d.kind, d.operands[:d.count]...)
		}
	}
}
