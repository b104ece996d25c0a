package sema

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// predeclared gives the meaning that the language gives a name, and the feature that it needs.
// No header is read: a name is looked up here when a program first uses it.
func (c *Checker) predeclared(name string) (s symbol, needs target.Feature, found bool) {
	if t, needs := c.predeclaredType(name); t != nil {
		return symbol{kind: typedefSymbol, typ: t}, needs, true
	}
	if value, needs := c.predeclaredValue(name); value != nil {
		return symbol{kind: valueSymbol, value: value}, needs, true
	}
	if f := builtins.Lookup(name); f != nil {
		return symbol{kind: functionSymbol, functions: &overloadSet{builtin: f}}, target.Core, true
	}
	return symbol{}, target.Core, false
}

func (c *Checker) predeclaredType(name string) (*types.Type, target.Feature) {
	u := c.types
	switch name {
	case "size_t":
		return u.SizeT(), target.Core
	case "ptrdiff_t":
		return u.PtrdiffT(), target.Core
	case "uintptr_t":
		return u.Named(name, u.SizeT()), target.Core
	case "intptr_t":
		return u.Named(name, u.PtrdiffT()), target.Core
	case "cl_mem_fence_flags":
		return u.Named(name, types.Basic(types.UInt)), target.Core
	case "sampler_t":
		return u.Opaque(types.Sampler), target.Core
	case "event_t":
		return u.Opaque(types.Event), target.Core
	case "reserve_id_t":
		return u.Opaque(types.ReserveID), target.Pipes
	case "clk_event_t":
		return u.Opaque(types.ClkEvent), target.DeviceEnqueue
	case "queue_t":
		return u.Opaque(types.Queue), target.DeviceEnqueue
	case "ndrange_t":
		return u.NDRange(), target.DeviceEnqueue
	case "kernel_enqueue_flags_t", "clk_profiling_info":
		return u.Named(name, types.Basic(types.Int)), target.DeviceEnqueue
	case "memory_order", "memory_scope":
		return u.Named(name, types.Basic(types.UInt)), target.MemoryModel
	case "atomic_flag":
		return u.AtomicFlag(), target.MemoryModel
	}
	if value, ok := strings.CutPrefix(name, "atomic_"); ok {
		return c.atomicType(name, value), target.MemoryModel
	}
	if strings.HasPrefix(name, "image") {
		return c.imageType(name)
	}
	t := c.numericType(name)
	if t != nil {
		return t, featureOf(t.Lane().Kind)
	}
	return nil, target.Core
}

// featureOf gives the feature that values of a scalar type need.
func featureOf(k types.Kind) target.Feature {
	switch k {
	case types.Half:
		return target.FP16
	case types.Double:
		return target.FP64
	case types.Long, types.ULong:
		return target.Int64
	}
	return target.Core
}

// numericType reads a name such as uint or float4.
func (c *Checker) numericType(name string) *types.Type {
	for k := types.Char; k <= types.Double; k++ {
		if digits, ok := strings.CutPrefix(name, k.String()); ok {
			if i := slices.Index(laneSuffixes[:], digits); i >= 0 {
				return c.types.Vector(types.Basic(k), laneCounts[i])
			}
		}
	}
	return nil
}

var (
	laneSuffixes = [...]string{"", "2", "3", "4", "8", "16"}
	laneCounts   = [...]int{1, 2, 3, 4, 8, 16}
)

func (c *Checker) atomicType(name, value string) *types.Type {
	switch value {
	case "int", "uint", "long", "ulong", "half", "float", "double":
		return c.types.Atomic(c.numericType(value))
	case "size_t", "ptrdiff_t", "intptr_t", "uintptr_t":
		t, _ := c.predeclaredType(value)
		return c.types.Named(name, c.types.Atomic(t))
	}
	return nil
}

var imageShapes = [...]types.Shape{
	{Dims: 1}, {Dims: 1, Buffer: true}, {Dims: 1, Arrayed: true}, {Dims: 2}, {Dims: 2, Arrayed: true}, {Dims: 3},
	{Dims: 2, Depth: true}, {Dims: 2, Arrayed: true, Depth: true},
	{Dims: 2, MSAA: true}, {Dims: 2, Arrayed: true, MSAA: true},
	{Dims: 2, MSAA: true, Depth: true}, {Dims: 2, Arrayed: true, MSAA: true, Depth: true},
}

func (c *Checker) imageType(name string) (*types.Type, target.Feature) {
	if !strings.HasSuffix(name, "_t") {
		return nil, target.Core
	}
	for _, shape := range imageShapes {
		if shape.String() != name {
			continue
		}
		needs := target.Images
		if shape.MSAA {
			needs = target.MSAAImages
		} else if shape.Depth {
			needs = target.DepthImages
		}
		return c.types.Image(shape, types.NoAccess), needs
	}
	return nil, target.Core
}

var namedConstants = [...]struct {
	name  string
	value uint64
	needs target.Feature
}{
	{"memory_order_relaxed", builtins.OrderRelaxed, target.MemoryModel},
	{"memory_order_acquire", builtins.OrderAcquire, target.MemoryModel},
	{"memory_order_release", builtins.OrderRelease, target.MemoryModel},
	{"memory_order_acq_rel", builtins.OrderAcqRel, target.MemoryModel},
	{"memory_order_seq_cst", builtins.OrderSeqCst, target.AtomicOrderSeqCst},
	{"memory_scope_work_item", builtins.ScopeWorkItem, target.MemoryModel},
	{"memory_scope_work_group", builtins.ScopeWorkGroup, target.MemoryModel},
	{"memory_scope_device", builtins.ScopeDevice, target.AtomicScopeDevice},
	{"memory_scope_all_svm_devices", builtins.ScopeAllDevices, target.AtomicScopeAllDevices},
	{"memory_scope_all_devices", builtins.ScopeAllDevices, target.AtomicScopeAllDevices},
	{"memory_scope_sub_group", builtins.ScopeSubGroup, target.Subgroups},
}

func (c *Checker) predeclaredValue(name string) (ast.Expr, target.Feature) {
	switch name {
	case "true":
		return c.constant(types.Basic(types.Bool), 0, 1), target.Core
	case "false":
		return c.constant(types.Basic(types.Bool), 0, 0), target.Core
	case "__builtin_null_reserve_id":
		return c.constant(c.types.Opaque(types.ReserveID), 0, ^uint64(0)), target.Pipes
	case "__builtin_null_event":
		return c.constant(c.types.Opaque(types.ClkEvent), 0, ^uint64(0)), target.DeviceEnqueue
	}
	for i := range namedConstants {
		if row := &namedConstants[i]; row.name == name {
			return c.constant(types.Basic(types.Int), 0, row.value), row.needs
		}
	}
	return nil, target.Core
}

// typeNames yields the names of types that a misspelt one may have meant.
func (c *Checker) typeNames() iter.Seq[string] {
	names := slices.AppendSeq([]string{
		"void", "bool", "unsigned", "size_t", "ptrdiff_t", "sampler_t", "event_t", "reserve_id_t", "atomic_int", "atomic_uint",
		"const", "global", "__global", "local", "__local", "constant", "__constant", "kernel", "__kernel", "struct", "typedef",
	}, c.visible(typedefSymbol))
	for k := types.Char; k <= types.Double; k++ {
		names = append(names, k.String())
		for _, n := range laneCounts[1:] {
			names = append(names, k.String()+strconv.Itoa(n))
		}
	}
	for _, shape := range imageShapes {
		names = append(names, shape.String())
	}
	return slices.Values(names)
}
