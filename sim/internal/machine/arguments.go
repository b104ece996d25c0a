package machine

import (
	"cmp"
	"slices"

	"github.com/oclcc/oclcc/pipebuf"
	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/memory"
	"github.com/oclcc/oclcc/sim/internal/pipe"
	"github.com/oclcc/oclcc/sim/internal/race"
	"github.com/oclcc/oclcc/spirv"
)

// addressSpace is the memory that the groups of a launch share.
type addressSpace struct {
	// common has the region of each tag. Those of shared virtual memory start at firstShared, by address.
	common      []region
	firstShared int
	shadows     map[memory.Buffer]*race.Shadow
	undoPipes   []func()
}

func (l *launch) parameterTag(i int) int { return len(l.kernel.program.variables) + i }

func (l *launch) mapMemory() {
	l.addressSpace = addressSpace{firstShared: len(l.tagged), shadows: map[memory.Buffer]*race.Shadow{}}
	var buffers []*memory.Buffer // by tag
	for tag, v := range l.tagged {
		buffers = append(buffers, v.buffer)
		l.common = append(l.common, region{variable: v, base: addressOf(tag), size: uint64(v.size), order: globalSpace})
	}
	byAddress := func(a, b *memory.Buffer) int {
		return cmp.Compare(memory.Address(a.Bytes()), memory.Address(b.Bytes()))
	}
	for _, b := range slices.SortedFunc(slices.Values(l.Shared), byAddress) {
		v := &variable{argument: -1, space: spirv.StorageClassCrossWorkgroup, elementSize: 1}
		buffers = append(buffers, b)
		l.common = append(l.common, region{variable: v, base: memory.Address(b.Bytes()), size: uint64(b.Len()), order: globalSpace})
		l.watch(b)
	}
	for i := range l.Arguments {
		buffers[l.parameterTag(i)] = l.mapArgument(i)
	}
	for tag, b := range buffers {
		if b != nil && (l.written[tag] || l.written[0]) && l.common[tag].space != spirv.StorageClassUniformConstant {
			l.watch(b)
		}
	}
	for tag, b := range buffers {
		if r := &l.common[tag]; b != nil {
			whole, origin := b.Whole()
			r.data, r.set, r.size = b.Bytes(), b.SetBits(), uint64(b.Len())
			r.shadow, r.origin = l.shadows[whole], uint64(origin)
			r.isReadOnly = r.isReadOnly || r.space == spirv.StorageClassUniformConstant
		}
	}
}

// mapArgument gives an argument's buffer, if it has one of its own.
func (l *launch) mapArgument(i int) *memory.Buffer {
	a, p, r := l.Arguments[i], l.kernel.Parameters[i], &l.common[l.parameterTag(i)]
	switch r.isReadOnly = a.ReadOnly; p.Kind {
	case ValueParameter:
		return memory.Wrap(a.Value)
	case LocalParameter:
		// Drivers leave room up to the next argument, on which a kernel with that check off may rely.
		if r.size = uint64(a.LocalSize); !l.checks(fault.Bounds) {
			r.size = uint64(alignUp(a.LocalSize, memory.Alignment))
		}
	case ImageParameter:
		r.variable = &variable{name: p.Name, argument: i, space: r.space, elementSize: a.Image.PixelSize}
		if r.order = imageSpace; p.Access != spirv.AccessQualifierReadOnly {
			l.watch(a.Image.Data)
		}
		return a.Image.Data
	case PipeParameter:
		l.undoPipes = append(l.undoPipes, a.Pipe.Checkpoint(pipe.End(p.Access)))
	case GlobalParameter, ConstantParameter:
		if tag := l.sharedTag(l.hostAddress(i)); tag != 0 {
			l.common[tag].variable = &variable{name: p.Name, argument: i, space: spirv.StorageClassCrossWorkgroup, elementSize: r.elementSize}
			return nil
		}
		// A software pipe's hints may be stale, and OpenCL C 1.2 has no way to say so.
		if a.Buffer != nil && l.checks(fault.Race) && pipebuf.IsPipe(a.Buffer.Bytes()) {
			l.watch(a.Buffer).Tolerant = true
		}
		return a.Buffer
	}
	return nil
}

func (l *launch) hostAddress(argument int) uint64 {
	if b := l.Arguments[argument].Buffer; b != nil {
		return memory.Address(b.Bytes())
	}
	return l.Arguments[argument].Address
}

// watch gives a buffer a shadow, if races are checked.
func (l *launch) watch(b *memory.Buffer) *race.Shadow {
	whole, _ := b.Whole()
	if l.checks(fault.Race) && l.shadows[whole] == nil {
		l.shadows[whole] = race.NewShadow(&whole, l.mode)
	}
	return l.shadows[whole]
}

// undo restores what the last attempt changed.
func (l *launch) undo() {
	for _, shadow := range l.shadows {
		shadow.Undo()
	}
	for _, undo := range l.undoPipes {
		undo()
	}
}

// argument gives one scalar of an argument.
func (l *launch) argument(i, scalar int) uint64 {
	a, t := l.Arguments[i], l.kernel.program.typeOf(l.kernel.function.Parameters()[i])
	switch kind := l.kernel.Parameters[i].Kind; {
	case kind == SamplerParameter:
		return uint64(a.Sampler)
	case kind == ImageParameter, kind == PipeParameter:
		return uint64(i)
	case kind == ValueParameter && !t.isPointer():
		var bits uint64
		t.leaves(func(leaf member) {
			if n, width := scalar-leaf.first, leaf.component().size; n >= 0 && n < leaf.scalars {
				bits = peek(a.Value[leaf.offset+n*width:][:width])
			}
		})
		return bits
	case kind == LocalParameter || l.common[l.parameterTag(i)].data != nil:
		// Arguments that are one buffer must compare equal.
		isSame := func(other Argument) bool { return other.Buffer == a.Buffer }
		if first := slices.IndexFunc(l.Arguments, isSame); a.Buffer != nil && l.kernel.Parameters[first].Kind == kind {
			i = first
		}
		return addressOf(l.parameterTag(i))
	}
	return l.fromHost(l.hostAddress(i))
}
