package rewrite

import (
	"slices"
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/types"
)

// The local array of ulongs in which a work-group combines its values.
const scratchName, scratchSlots = "oclcc_scratch", 256

// A replacer gives a 1.2 form to each call of a builtin that 1.2 lacks.
type replacer struct {
	*portable
	allSections []section
	sections    map[*builtins.Function]*section
	routines    map[string]*ast.Func
	needs       map[*ast.Func]*callerNeeds
	fence       *ast.Func
}

// callerNeeds is what a function, with all that it calls, asks of its kernel.
type callerNeeds struct {
	// scratch is the work-group's array: a variable of a kernel, and the last parameter of any other function.
	scratch *ast.Var
	// subGroupUse is the first call of a sub-group function.
	subGroupUse *ast.BuiltinCall
}

func (p *portable) replaceBuiltins() {
	r := &replacer{
		portable: p, sections: map[*builtins.Function]*section{},
		routines: map[string]*ast.Func{}, needs: make(map[*ast.Func]*callerNeeds, len(p.program.Funcs)),
	}
	original := p.program.Funcs
	p.program.Funcs = make([]*ast.Func, 0, len(original))
	for _, f := range original {
		r.add(f)
	}
}

// add rewrites f and adds it to the program, after the routines that it needs.
func (r *replacer) add(f *ast.Func) {
	needs := &callerNeeds{}
	r.needs[f] = needs
	editBottomUp(f, func(n ast.Node) ast.Node {
		switch n := n.(type) {
		case *ast.BuiltinCall:
			if needs.subGroupUse == nil && strings.Contains(n.Overload.Name, "sub_group") {
				needs.subGroupUse = n
			}
			return r.replace(f, n)
		case *ast.Call:
			r.completeCall(f, n)
		}
		return n
	})
	if f.IsKernel && needs.scratch != nil {
		declareFirst(f, needs.scratch)
	}
	r.checkNeeds(f, needs)
	r.program.Funcs = append(r.program.Funcs, f)
}

func (r *replacer) checkNeeds(f *ast.Func, needs *callerNeeds) {
	if f.RequiredSubGroupSize > 1 && needs.subGroupUse != nil {
		r.report.Errorf(f.At, "kernel '%s' requires sub-groups of %d, and in OpenCL C 1.2 a sub-group is one work-item", f.Name, f.RequiredSubGroupSize).
			Notef(needs.subGroupUse.At, "it uses sub-groups here")
	}
	if needs.scratch != nil && !f.IsKernel && r.isEntry(f) {
		r.report.Errorf(f.At, "'%s' uses work-group functions, which in OpenCL C 1.2 need local memory from the kernel, so it cannot be exported", f.Name).
			Notef(0, "compile it together with its kernels, or make it static")
	}
}

// completeCall passes on what the callee needs from the kernel.
func (r *replacer) completeCall(caller *ast.Func, call *ast.Call) {
	if call.Func.Body == nil && r.needs[call.Func] == nil {
		// Only the routines call a function that the program lacks: the fence that the printer defines.
		if r.fence == nil {
			r.fence = call.Func
			r.add(r.fence)
		}
		call.Func = r.fence
	}
	mine, its := r.needs[caller], r.needs[call.Func]
	if mine.subGroupUse == nil {
		mine.subGroupUse = its.subGroupUse
	}
	if len(call.Args) < len(call.Func.Params) {
		call.Args = append(call.Args, convertedTo(call.Func.Params[len(call.Args)].Type, r.scratchOf(caller).Ref(call.At)))
	}
}

func (r *replacer) scratchOf(f *ast.Func) *ast.Var {
	needs := r.needs[f]
	if needs.scratch != nil {
		return needs.scratch
	}
	slot := r.inSpace(types.Basic(types.ULong), types.Local)
	if f.IsKernel {
		needs.scratch = f.NewLocal(scratchName, r.types.Array(slot, scratchSlots), f.At)
	} else {
		needs.scratch = f.NewLocal(scratchName, r.inSpace(r.types.Pointer(slot), types.Private), f.At)
		needs.scratch.IsParam = true
		f.Params = append(f.Params, needs.scratch)
	}
	return needs.scratch
}

// replace gives what stands for a call in caller.
func (r *replacer) replace(caller *ast.Func, call *ast.BuiltinCall) ast.Expr {
	switch f := call.Overload; {
	case f.Family == builtins.AddressSpace:
		return spaceQuery(call)
	case f.Lowering == builtins.Unreachable || f.Lowering == builtins.Hint:
		return convertedTo(call.T, constantOf(types.Basic(types.Int), 0, call.At))
	case isAtomic(f) && f.Lowering != builtins.Initialize && call.Args[0].Type().Elem.Space == types.Private:
		r.report.Errorf(call.At, "'%s' gets a pointer to private memory, and OpenCL C 1.2 has atomics only in global and local memory", f.Name)
		return call
	case f.Name == "dot" && call.T.IsFloat():
		return call
	}
	if name := nameIn12(call); name != "" {
		renamed := *call.Overload
		renamed.Function = builtins.Lookup(name)
		call.Overload = &renamed
		return call
	}
	s := r.sectionFor(call.Overload.Function)
	if s == nil {
		return call
	}
	return r.callRoutine(caller, r.routine(s, call), call)
}

// spaceQuery answers to_global, to_local, to_private and get_fence for a pointer into a named space.
func spaceQuery(call *ast.BuiltinCall) ast.Expr {
	const localFence, globalFence = 1, 2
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
		return strings.Replace(name, "nearbyint", "rint", 1)
	}
	return ""
}

// callRoutine passes a call's arguments to its routine, which may take fewer, or take the orders and scope that were left out.
func (r *replacer) callRoutine(caller, routine *ast.Func, call *ast.BuiltinCall) ast.Expr {
	taken := min(len(call.Args), len(routine.Params))
	if i := slices.IndexFunc(routine.Params, func(v *ast.Var) bool { return v.Name == scratchName }); i >= 0 {
		taken = min(taken, i)
	}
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
	r.completeCall(caller, made)
	result := convertedTo(call.T, made)
	for _, arg := range unused {
		result = afterEffectsOf(arg, result)
	}
	return result
}
