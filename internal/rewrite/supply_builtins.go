package rewrite

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// The values of CLK_LOCAL_MEM_FENCE and its like.
const localFence, globalFence, imageFence = 1, 2, 4

// scratchName is that of the local array in which a work-group combines its values.
const scratchName = "oclcc_scratch"

// scratchType gives that array's type, whose slots hold the widest number that the target has.
// With warps it needs a slot for each, and a group has no more warps than one has lanes.
func (p *supplier) scratchType() *types.Type {
	slot, slots := types.ULong, int64(256)
	if !p.target.Has(target.Int64) {
		slot = types.UInt
	}
	if p.target.SubGroupSize == target.WarpSize {
		slots = target.WarpSize
	}
	return p.types.Array(types.Basic(slot), slots)
}

// A replacer calls a routine in place of each builtin that the driver lacks.
type replacer struct {
	*supplier
	allSections []section
	sections    map[*builtins.Function]*section
	routines    map[string]*ast.Func
	// subGroupUses has the first call of a sub-group function in each function, or in those that it calls.
	subGroupUses map[*ast.Func]*ast.BuiltinCall
	scratch      localNeed
	scratchCalls []scratchCall
	// statements are those of the last function that called printf.
	statements map[ast.Node]bool
}

// A scratchCall still lacks its last argument, the work-group's array.
type scratchCall struct {
	caller *ast.Func
	call   *ast.Call
}

func (p *supplier) replaceBuiltins() {
	r := &replacer{
		supplier: p, sections: map[*builtins.Function]*section{}, routines: map[string]*ast.Func{},
		subGroupUses: make(map[*ast.Func]*ast.BuiltinCall, len(p.program.Funcs)),
		scratch: localNeed{
			name: scratchName, of: p.scratchType(),
			users: map[*ast.Func]diag.Pos{}, purpose: "a work-group function that oclcc supplies",
		},
	}
	original := p.program.Funcs
	p.program.Funcs = make([]*ast.Func, 0, len(original))
	for _, f := range original {
		r.add(f)
	}
	scratch := shareLocal(p.program, p.target, p.report, r.scratch)
	for _, c := range r.scratchCalls {
		c.call.Args = append(c.call.Args, scratch.pointer(c.caller, c.call.At))
	}
}

// add rewrites f and adds it to the program once, after all that it calls.
func (r *replacer) add(f *ast.Func) {
	if _, added := r.subGroupUses[f]; added {
		return
	}
	var subGroupUse *ast.BuiltinCall
	r.subGroupUses[f], f.Calls = nil, nil
	editBottomUp(f, func(n ast.Node) ast.Node {
		switch n := n.(type) {
		case *ast.BuiltinCall:
			if subGroupUse == nil && strings.Contains(n.Overload.Name, "sub_group") {
				subGroupUse = n
			}
			return r.replace(f, n)
		case *ast.Call:
			r.add(n.Func)
			f.Calls = append(f.Calls, ast.CallSite{Func: n.Func, At: n.At})
			subGroupUse = cmp.Or(subGroupUse, r.subGroupUses[n.Func])
		}
		return n
	})
	if r.target.Supplies(target.Subgroups) {
		r.meetSubGroupSize(f, subGroupUse)
	}
	r.subGroupUses[f] = subGroupUse
	r.program.Funcs = append(r.program.Funcs, f)
}

// meetSubGroupSize checks the size that a kernel requires, if it uses sub-groups, and keeps that from the driver.
func (r *replacer) meetSubGroupSize(f *ast.Func, use *ast.BuiltinCall) {
	required, size := int(f.RequiredSubGroupSize), r.target.SubGroupSize
	if f.RequiredSubGroupSize = 0; use == nil || required == 0 || required == size {
		return
	}
	given := fmt.Sprint("here they have ", size)
	if size == target.SizeByDriver {
		given = "without --device their size is not known"
	}
	r.report.Errorf(f.At, "kernel '%s' requires sub-groups of %d, and %s", f.Name, required, given).Notef(use.At, "it uses sub-groups here")
}

// replace gives what stands for a call in caller.
func (r *replacer) replace(caller *ast.Func, call *ast.BuiltinCall) ast.Expr {
	switch f := call.Overload; {
	case f.Name == "printf" && r.target.Portable:
		return r.printfStatus(caller, call)
	case !r.lacks(call):
		return r.withKnownFlags(call)
	case f.Family == builtins.AddressSpace:
		return spaceQuery(call)
	case f.Lowering == builtins.Unreachable || f.Lowering == builtins.Hint:
		return convertedTo(call.T, constantOf(types.Basic(types.Int), 0, call.At))
	case isAtomic(f) && f.Lowering != builtins.Initialize && call.Args[0].Type().Elem.Space == types.Private:
		r.report.Errorf(call.At, "'%s' gets a pointer to private memory, and OpenCL C 1.2 has atomics only in global and local memory", f.Name)
		return call
	case f.Family == builtins.Group && (strings.Contains(f.Name, "shuffle") || strings.HasSuffix(f.Name, "rotate")) && !r.canShuffle():
		r.report.Errorf(call.At, "'%s' is made from shuffles on this device, which needs %s", f.Name, r.target.Explain(target.SubgroupShuffle))
		return call
	}
	if name := nameIn12(call); name != "" {
		rename(call, name)
		return r.replace(caller, call)
	}
	s := r.sectionFor(call.Overload.Function)
	if s == nil {
		return call
	}
	if routine := r.routine(s, call); routine != caller {
		return r.callRoutine(caller, routine, call)
	}
	return call // Within its own routine a builtin is the driver's.
}

func (r *replacer) canShuffle() bool {
	t := r.target
	return t.Supplies(target.Subgroups) || t.Has(target.SubgroupShuffle) || t.Driver.Has(target.SubgroupShuffle)
}

// withKnownFlags makes a barrier or a fence whose flags are not constant order all memory. Mesa takes only constants.
func (r *replacer) withKnownFlags(call *ast.BuiltinCall) ast.Expr {
	if call.Overload.Family != builtins.Synchronization || !r.target.SuppliesAtomics() {
		return call
	}
	flags, all := call.Args[0], uint64(localFence|globalFence)
	if _, isKnown := flags.(*ast.Const); isKnown {
		return call
	}
	if !r.target.Supplies(target.ReadWriteImages) {
		all |= imageFence
	}
	call.Args[0] = constantOf(flags.Type(), all, call.At)
	return afterEffectsOf(flags, call)
}

// lacks reports whether the driver cannot be given a call as it stands.
func (r *replacer) lacks(call *ast.BuiltinCall) bool {
	t := r.target
	switch f := call.Overload; {
	case f.Family == builtins.GNU:
		return t.Portable
	case f.Family == builtins.LegacyAtomic:
		return t.Portable && (call.Args[0].Type().Elem.Space != types.Global && call.Args[0].Type().Elem.Space != types.Local || nameIn12(call) != "")
	case f.Family == builtins.Atomic, f.Name == "atomic_work_item_fence", f.Name == "work_group_barrier":
		return t.SuppliesAtomics()
	case f.Family == builtins.Media:
		return !t.Portable || t.Supplies(target.AMDMediaOps) || t.Supplies(target.AMDMediaOps2)
	case strings.HasPrefix(f.Name, "intel_"):
		return t.Supplies(target.IntelSubgroups)
	case strings.Contains(f.Name, "sub_group") && t.Supplies(target.Subgroups):
		return true
	case strings.Contains(f.Name, "sub_group") && !strings.HasSuffix(f.Name, "rotate"):
		return false // The routines for the others know only their own sub-groups.
	case f.Name == "dot":
		return !call.T.IsFloat() && t.Supplies(target.DotProduct4x8)
	case f.Name == "min" || f.Name == "max" || f.Name == "clamp":
		return t.Portable && !call.T.Lane().IsFloat() && call.T.Bits() == 16
	}
	return !call.Overload.Available(t.Driver)
}

// spaceQuery answers to_global, to_local, to_private and get_fence for a pointer into a named space.
func spaceQuery(call *ast.BuiltinCall) ast.Expr {
	pointer := call.Args[0]
	var answer uint64
	switch space := pointer.Type().Elem.Space; {
	case call.T.Kind == types.Pointer && call.T.Elem.Space == space:
		return convertedTo(call.T, pointer)
	case call.T.Kind == types.Pointer:
	case space == types.Local:
		answer = localFence
	default:
		answer = globalFence
	}
	return afterEffectsOf(pointer, constantOf(call.T, answer, call.At))
}

// nameIn12 gives the builtin of 1.2 that does the same as a call under another name, or "".
func nameIn12(call *ast.BuiltinCall) string {
	switch name := call.Overload.Name; {
	case name == "get_enqueued_local_size":
		return "get_local_size"
	case name == "atom_xchg" && call.T.IsFloat():
		return "atomic_xchg"
	case name == "work_group_barrier" && len(call.Args) == 1:
		return "barrier"
	case call.Overload.Family == builtins.GNU && len(call.Args) > 0 && call.Args[0].Type().IsFloat():
		name = strings.TrimPrefix(name, "__builtin_")
		if call.Overload.Lowering == builtins.Extended {
			name = strings.TrimSuffix(name, [...]string{"f16", "f", ""}[call.Args[0].Type().Kind-types.Half])
		}
		return strings.NewReplacer("nearbyint", "rint", "powi", "pown").Replace(name)
	}
	return ""
}

// callRoutine passes a call's arguments to its routine, which may take fewer, or take the orders and scope that were left out.
func (r *replacer) callRoutine(caller, routine *ast.Func, call *ast.BuiltinCall) ast.Expr {
	taken := min(len(call.Args), len(routine.Params))
	args, unused := call.Args[:taken:taken], call.Args[taken:]
	for _, param := range routine.Params[taken:] {
		switch param.Name {
		case scratchName:
		case "scope":
			args = append(args, constantOf(param.Type, builtins.ScopeDevice, call.At))
		default:
			args = append(args, constantOf(param.Type, builtins.OrderSeqCst, call.At))
		}
	}
	made := callOf(routine, call.At, args...)
	if len(args) < len(routine.Params) {
		r.scratch.users[caller] = call.At
		r.scratchCalls = append(r.scratchCalls, scratchCall{caller, made})
	}
	result := convertedTo(call.T, made)
	for _, arg := range unused {
		result = afterEffectsOf(arg, result)
	}
	return result
}

// plainAtomics declares each atomic object as the number that it holds.
func (p *supplier) plainAtomics() {
	newRetyper(p.types, func(t *types.Type) *types.Type {
		if t.Kind != types.Atomic {
			return nil
		}
		return p.types.Qualify(t.Elem, t.Quals, t.Space)
	}).program(p.program)
}
