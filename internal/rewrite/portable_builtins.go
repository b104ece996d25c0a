package rewrite

import (
	"cmp"
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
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
	fence       *ast.Func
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

func (p *portable) replaceBuiltins() {
	r := &replacer{
		portable: p, sections: map[*builtins.Function]*section{}, routines: map[string]*ast.Func{},
		subGroupUses: make(map[*ast.Func]*ast.BuiltinCall, len(p.program.Funcs)),
		scratch: localNeed{
			name: scratchName, of: p.types.Array(types.Basic(types.ULong), scratchSlots),
			users: map[*ast.Func]diag.Pos{}, purpose: "in OpenCL C 1.2 a work-group function",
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

// add rewrites f and adds it to the program, after the routines that it needs.
func (r *replacer) add(f *ast.Func) {
	var subGroupUse *ast.BuiltinCall
	f.Calls = nil
	editBottomUp(f, func(n ast.Node) ast.Node {
		switch n := n.(type) {
		case *ast.BuiltinCall:
			if subGroupUse == nil && strings.Contains(n.Overload.Name, "sub_group") {
				subGroupUse = n
			}
			return r.replace(f, n)
		case *ast.Call:
			r.shareFence(n)
			f.Calls = append(f.Calls, ast.CallSite{Func: n.Func, At: n.At})
			subGroupUse = cmp.Or(subGroupUse, r.subGroupUses[n.Func])
		}
		return n
	})
	if f.RequiredSubGroupSize > 1 && subGroupUse != nil {
		r.report.Errorf(f.At, "kernel '%s' requires sub-groups of %d, and in OpenCL C 1.2 a sub-group is one work-item", f.Name, f.RequiredSubGroupSize).
			Notef(subGroupUse.At, "it uses sub-groups here")
	}
	r.subGroupUses[f] = subGroupUse
	r.program.Funcs = append(r.program.Funcs, f)
}

// shareFence makes the routines call one declaration of the fence that the printer defines.
// It is the only callee that has not been added before its caller.
func (r *replacer) shareFence(call *ast.Call) {
	if _, added := r.subGroupUses[call.Func]; added {
		return
	}
	if r.fence == nil {
		r.fence = call.Func
		r.add(r.fence)
	}
	call.Func = r.fence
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
	case (f.Name == "min" || f.Name == "max" || f.Name == "clamp") && (call.T.Lane().IsFloat() || call.T.Bits() != 16):
		return call
	case f.Name == "printf":
		return r.printfStatus(caller, call)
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
