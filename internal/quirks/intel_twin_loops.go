package quirks

// Where work-items part ways, with a loop on one way and a loop or a branch on another, Intel's vectoriser forgets that
// they have: a value that each way leaves uniform gets one way's result in all of them. It is right if the branch also
// seems to lead straight to where the ways meet.

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// A fork is a divergent branch, and the block where its ways meet, which is nil if that is after the function.
type fork struct {
	branch, meeting *spirv.Block
	// The branch may yet be uniform to the driver. A way from it that leaves a loop must not be: the vectoriser can
	// crash on a loop that has two uniform exits to where a divergent one leads.
	mustSeemDivergent bool
}

func showMeetings(m *module) (changed bool) {
	looping := m.reaching(hasLoop)
	if len(looping) == 0 {
		return false
	}
	w := ways{m, looping, m.reaching(func(f *spirv.Function) bool { return len(f.Blocks) > 1 })}
	divergence, collective := m.divergence(), m.reaching(hasCollective)
	for _, f := range m.Functions {
		if !looping[f] {
			continue
		}
		var forks []fork
		postDominators := f.PostDominators()
		for _, b := range f.Blocks {
			if at := (fork{branch: b, meeting: postDominators.Parent(b)}); divergence.branch(b) && w.areTwins(at) {
				at.mustSeemDivergent = !collective[f] && at.leavesLoop()
				forks = append(forks, at)
			}
		}
		for _, at := range forks {
			m.edit(f).addWayToMeeting(at)
		}
		if len(forks) > 0 {
			f.Refresh()
			changed = true
		}
	}
	return changed
}

func (at fork) leavesLoop() bool {
	loop := at.branch.Function.Loops().Of(at.branch)
	return loop != nil && !loop.Contains(at.meeting)
}

type ways struct {
	*module
	looping, branching map[*spirv.Function]bool
}

func (w ways) areTwins(at fork) bool {
	long := slices.DeleteFunc(slices.Clone(at.branch.Succs), func(start *spirv.Block) bool { return w.isShort(at, start) })
	return (len(long) > 1 || w.mayBeThreaded(at)) && w.holdLoop(at, long)
}

// isShort reports whether a way has no branch of its own.
func (w ways) isShort(at fork, start *spirv.Block) bool {
	b := start
	for range 8 {
		switch {
		case b == at.meeting:
			return true
		case len(b.Succs) > 1 || w.calls(b, w.branching):
			return false
		case len(b.Succs) == 0:
			return true
		}
		b = b.Succs[0]
	}
	return false
}

// mayBeThreaded reports whether the ways meet only to part again, so that an optimiser may join each to its sequel.
func (w ways) mayBeThreaded(at fork) bool {
	const mostCopied = 16
	b := at.meeting
	return b != nil && w.divergence().branch(b) && len(b.Code)-b.FirstOrdinary() <= mostCopied &&
		w.loopOf(b) == w.loopOf(at.branch) && (w.loopOf(b) == nil || !slices.Contains(w.loopOf(b).Exiting(), b))
}

func (w ways) calls(b *spirv.Block, functions map[*spirv.Function]bool) bool {
	return slices.ContainsFunc(b.Code, func(in spirv.Instruction) bool {
		return in.Op() == spirv.OpFunctionCall && functions[w.Callee(in)]
	})
}

// holdLoop reports whether there may be a loop on the ways from starts, other than those around the branch.
func (w ways) holdLoop(at fork, starts []*spirv.Block) bool {
	const mostBlocks = 200
	loops := at.branch.Function.Loops()
	for i, blocks := 0, slices.Clone(starts); i < len(blocks); i++ {
		b := blocks[i]
		l := loops.Of(b)
		if b == at.meeting || l != nil && l.Header == b && l.Contains(at.branch) {
			continue
		}
		if l != nil && !l.Contains(at.branch) || w.calls(b, w.looping) || len(blocks) > mostBlocks {
			return true
		}
		for _, next := range b.Succs {
			if !slices.Contains(blocks, next) {
				blocks = append(blocks, next)
			}
		}
	}
	return false
}

// addWayToMeeting gives a fork one more way, which is never taken. Its test is one with the fork's own, since an
// optimiser would move a test of its own out of a loop, or drop it after another like it.
func (e *editor) addWayToMeeting(at fork) {
	b, old := at.branch, at.branch.Terminator()
	if at.meeting == nil {
		at.meeting = e.addExit()
	}
	zero := (*editor).opaqueBit
	if at.mustSeemDivergent {
		zero = (*editor).divergentBit
	}
	if old.Op() == spirv.OpSwitch {
		e.leadDefaultTo(b, at.meeting, zero)
		return
	}
	way, word := e.f.AddBlock(b), e.TypeInt(32)
	e.feedPhis(way, at.meeting)
	e.do(spirv.OpBranch, at.meeting.Label)
	e.insert(way, 0)

	taken := e.value(spirv.OpSelect, word, old[1], e.constant(word, 1), e.constant(word, 0))
	e.do(spirv.OpSwitch, e.value(spirv.OpIAdd, word, taken, zero(e, word)), way.Label, 0, old[3], 1, old[2])
	b.Code = b.Code[:b.End()] // a loop's hint cannot stand before a switch
	e.insert(b, len(b.Code))
}

// leadDefaultTo hides a switch's selector, so that its default seems to be taken, and adds a way from there.
func (e *editor) leadDefaultTo(b, meeting *spirv.Block, zero func(*editor, spirv.ID) spirv.ID) {
	in := b.Terminator()
	typ := e.TypeOf(in[1])[1]
	in[1] = e.value(spirv.OpIAdd, typ, in[1], zero(e, typ))
	e.insert(b, b.End())
	if in[2] != meeting.Label {
		e.addDetour(e.f, detour{b, e.BlockOf(in[2]), meeting}, func(e *editor) spirv.ID {
			return e.value(spirv.OpINotEqual, e.boolType(), e.value(spirv.OpBitwiseAnd, typ, in[1], e.opaqueBit(typ)), e.constant(typ, 0))
		})
	}
}

// addExit adds a block that returns, for ways that are never taken.
func (e *editor) addExit() *spirv.Block {
	exit, result := e.f.AddBlock(nil), functionHead(e.f)[1]
	if e.Definition(result).Op() == spirv.OpTypeVoid {
		e.do(spirv.OpReturn)
	} else {
		e.do(spirv.OpReturnValue, e.placeholder(result))
	}
	e.insert(exit, 0)
	return exit
}
