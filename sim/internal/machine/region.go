package machine

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/oclcc/oclcc/pipebuf"
	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/memory"
	"github.com/oclcc/oclcc/sim/internal/pipe"
	"github.com/oclcc/oclcc/sim/internal/race"
	"github.com/oclcc/oclcc/spirv"
)

// The top bits of a pointer are the tag of its variable or argument, and each of those starts in the middle of its
// addresses. So a pointer keeps its allocation through memory and integers, however far it strays.
//
// Shared virtual memory has the host's addresses, which have no tag. It gets one while it is in a register.
const (
	tagShift = 48
	maxTag   = 1<<(64-tagShift) - 1
)

func tagOf(pointer uint64) int { return int(pointer >> tagShift) }

// addressOf staggers the starts, so that not even a step of a whole tag lands inside a neighbour.
func addressOf(tag int) uint64 { return uint64(tag)<<tagShift | 1<<(tagShift-1) | uint64(tag)<<30 }

// A variable is what a tag stands for.
type variable struct {
	name string
	// argument is -1 unless it is one.
	argument          int
	space             spirv.StorageClass
	size, elementSize int
	isImported        bool
	// padding has ones in the bytes of an element that belong to no member, and which always count as set.
	padding []byte
	// buffer is that of a program-scope variable.
	buffer *memory.Buffer
}

func (v *variable) String() string {
	switch {
	case v.argument >= 0 && v.name != "":
		return fmt.Sprintf("argument %d ('%s')", v.argument, v.name)
	case v.argument >= 0:
		return fmt.Sprintf("argument %d", v.argument)
	case v.name != "":
		return "'" + v.name + "'"
	}
	return "an unnamed allocation"
}

func (c *compiler) newVariable(id spirv.ID) *variable {
	pointer := c.typeOf(id)
	element := pointer.element
	for element.op() == spirv.OpTypeArray {
		element = element.element
	}
	v := &variable{
		name: c.debug.variable(id), argument: -1,
		space: pointer.space, size: pointer.element.size, elementSize: max(element.size, 1),
	}
	v.isImported = slices.ContainsFunc(c.decorations[id], func(d spirv.Instruction) bool {
		return spirv.Decoration(d[0]) == spirv.DecorationLinkageAttributes && spirv.LinkageType(d[len(d)-1]) == spirv.LinkageTypeImport
	})
	if v.size > maxGroupMemory {
		c.refuse("%v has more than %d bytes", v, maxGroupMemory)
	} else if !mayBeGlobal(pointer) {
		v.padding = paddingOf(element)
	}
	return v
}

// paddingOf gives nil for a type with no padding.
func paddingOf(t *dataType) []byte {
	padding := bytes.Repeat([]byte{0xff}, t.size)
	t.leaves(func(leaf member) { clear(padding[leaf.offset:][:leaf.usedSize()]) })
	if !slices.Contains(padding, 0xff) {
		return nil
	}
	return padding
}

// forget makes a range of whole elements unset. It also clears it, so that no run depends on what an earlier group left.
func (r *region) forget(from, to uint64) {
	switch clear(r.data[from:to]); {
	case r.set == nil:
	case r.padding == nil:
		clear(r.set[from:to])
	default:
		memory.Repeat(r.set[from:to], r.padding...)
	}
}

func (c *compiler) addVariable(v *variable) (tag int) {
	if c.tagged = append(c.tagged, v); len(c.tagged) > maxTag {
		c.refuse("it has more than %d variables", maxTag)
	}
	return len(c.tagged) - 1
}

// A region is a variable's memory in one launch.
type region struct {
	*variable
	base, size uint64
	// data and set are nil for a tag that stands for no memory. Set is nil too if all counts as set.
	data, set []byte
	// stride is the distance between the copies of two lanes, and 0 if they share one.
	stride     uint64
	isReadOnly bool

	// shadow is nil if there can be no race. The region starts at origin in it.
	shadow *race.Shadow
	origin uint64
	order  int
}

func (r *region) isGlobal() bool { return r.space == spirv.StorageClassCrossWorkgroup }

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
	buffers := make([]*memory.Buffer, len(l.tagged))
	for tag, v := range l.tagged {
		buffers[tag] = v.buffer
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
		r.size = uint64(a.LocalSize)
	case ImageParameter:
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

// sharedTag gives the region of shared virtual memory that a host's address is in or just past, or 0.
func (l *launch) sharedTag(address uint64) int {
	shared := l.common[l.firstShared:]
	i := sort.Search(len(shared), func(i int) bool { return shared[i].base > address }) - 1
	if i < 0 || address-shared[i].base > shared[i].size {
		return 0
	}
	return l.firstShared + i
}

// fromHost tags a pointer that comes from memory or from an integer.
func (l *launch) fromHost(pointer uint64) uint64 {
	if tagOf(pointer) == 0 && l.sharedTag(pointer) <= maxTag {
		return pointer | uint64(l.sharedTag(pointer))<<tagShift
	}
	return pointer
}

// toHost undoes fromHost.
func (l *launch) toHost(pointer uint64) uint64 {
	if tag := tagOf(pointer); tag >= l.firstShared && tag < len(l.common) {
		return pointer & (1<<tagShift - 1)
	}
	return pointer
}

// regionOf gives the region that a pointer belongs to, or nil, and the pointer's offset there.
func (g *group) regionOf(pointer uint64) (*region, uint64) {
	tag := tagOf(pointer)
	if tag == 0 {
		tag = g.sharedTag(pointer)
	}
	if tag == 0 || tag >= len(g.regions) {
		return nil, 0
	}
	return &g.regions[tag], g.toHost(pointer) - g.regions[tag].base
}

// allocateMemory gives a group its own local and private memory.
func (g *group) allocateMemory() {
	g.regions = slices.Clone(g.common)
	for tag := range g.regions {
		r, size := &g.regions[tag], int(g.regions[tag].size)
		switch {
		case r.space == spirv.StorageClassFunction && r.argument < 0:
			r.stride = max(r.size, 1)
			size = int(r.stride) * g.groupSize
		case r.space == spirv.StorageClassWorkgroup && (r.argument >= 0 || g.kernel.tags[tag]):
			g.locals = append(g.locals, r)
		default:
			continue
		}
		if r.data = make([]byte, size); g.checks(fault.Unset) {
			r.set = make([]byte, size)
		}
		if r.stride == 0 && g.checks(fault.Race) {
			r.shadow, r.order = race.NewShadow(memory.Wrap(r.data), g.mode), localSpace
		}
	}
}

// clearLocalMemory keeps one group from seeing what another left.
func (g *group) clearLocalMemory() {
	for _, r := range g.locals {
		if r.forget(0, r.size); r.shadow != nil {
			r.shadow.Clear()
		}
	}
}
