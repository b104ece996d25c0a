package rewrite

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// Pipes replaces pipe builtins with calls of routines written in OpenCL C. For software pipes that is all of
// them, and no pipe or reserve_id_t is left. For native pipes it is those of sub-groups,
// unless the device is known to have them.
//
// The program must have been pruned, and needs pruning again, which brings in the routines.
func Pipes(p *ast.Program, t *target.Target, library Library, r *diag.Reporter) {
	switch {
	case t.Std < target.CL20:
	case t.SoftwarePipes:
		softwarePipes(p, t, library, r)
	case !t.SubGroupPipes:
		nativeSubGroupPipes(p, t, library)
	}
}

func nativeSubGroupPipes(p *ast.Program, t *target.Target, library Library) {
	routines := pipeRoutines{program: p, load: func() *ast.Program { return library.withPrelude(t, "", builtins.SubGroupPipes()) }}
	for _, f := range p.Funcs {
		replacePipeCalls(f, func(call *ast.BuiltinCall) ast.Expr {
			if call.Overload.Collective != builtins.SubGroup {
				return call
			}
			packet := call.Overload.Params[0].Elem
			return callInstead(call, routines.get(call.Overload.Name, packet), call.Args)
		})
	}
}

func softwarePipes(p *ast.Program, t *target.Target, library Library, r *diag.Reporter) {
	var usesScope [builtins.WorkGroup + 1]bool
	reservesForGroup := map[*ast.Func]diag.Pos{}
	var callers []*ast.Func
	for _, f := range p.Funcs {
		replacePipeCalls(f, func(call *ast.BuiltinCall) ast.Expr {
			row := call.Overload.Pipe
			usesScope[row.Collective] = true
			if row.Collective == builtins.WorkGroup && row.Action == builtins.Reserve {
				reservesForGroup[f] = call.At
			}
			if len(callers) == 0 || callers[len(callers)-1] != f {
				callers = append(callers, f)
			}
			return call
		})
	}
	routines := pipeRoutines{program: p, load: func() *ast.Program {
		return library.withPrelude(t, "", builtins.SoftwarePipes(usesScope[builtins.WorkGroup], usesScope[builtins.SubGroup]))
	}}
	shared := shareLocal(p, t, r, localNeed{
		name: "pipe_reservation", of: types.Basic(types.ULong), users: reservesForGroup,
		purpose: "a work-group reservation on a software pipe",
	})
	for _, f := range callers {
		replacePipeCalls(f, func(call *ast.BuiltinCall) ast.Expr {
			routine, args := softwareRoutine(&routines, t, call)
			for _, param := range routine.Params[len(args):] {
				if param.Name == "side" {
					args = append(args, pipeSide(call))
				} else {
					args = append(args, shared.pointer(f, call.At))
				}
			}
			return callInstead(call, routine, args)
		})
	}
	replacePipeTypes(p, &routines)
}

// softwareRoutine gives the routine for a call, and the call's arguments as it takes them.
func softwareRoutine(routines *pipeRoutines, t *target.Target, call *ast.BuiltinCall) (*ast.Func, []ast.Expr) {
	row, args := call.Overload.Pipe, call.Args
	if row.Action != builtins.Transfer && row.Action != builtins.ReservedTransfer {
		return routines.get(row.Routine, nil), args
	}
	pointer := &args[len(args)-1]
	packet := (*pointer).Type().Elem
	if !isAssignable(packet, t) {
		u := routines.program.Types
		packet = u.Qualify(routines.bytesOf(packet), packet.Quals, packet.Space)
		*pointer = &ast.Convert{Typed: ast.Typed{T: u.Pointer(packet), At: call.At}, X: *pointer}
	}
	return routines.get(row.Routine, packet), args
}

// isAssignable reports whether C's assignment can copy a packet.
func isAssignable(packet *types.Type, t *target.Target) bool {
	return packet.Kind != types.Array && (packet.Record == nil || !packet.Record.HasConst) &&
		(packet.Lane().Kind != types.Half || t.Has(target.FP16))
}

// pipeSide gives the index of the counters that a call works on: the writers' come first.
func pipeSide(call *ast.BuiltinCall) ast.Expr {
	side := &ast.Const{Typed: ast.Typed{T: types.Basic(types.Int), At: call.At}}
	if call.Overload.Pipe.Access == types.ReadOnly {
		side.Bits = 1
	}
	return side
}

// replacePipeCalls puts what replace gives in the place of each call of a pipe builtin, innermost first.
func replacePipeCalls(f *ast.Func, replace func(*ast.BuiltinCall) ast.Expr) {
	var edit func(ast.Node) ast.Node
	edit = func(n ast.Node) ast.Node {
		ast.EditChildren(n, edit)
		if call, ok := n.(*ast.BuiltinCall); ok && call.Overload.Pipe != nil {
			return replace(call)
		}
		return n
	}
	if f.Body != nil {
		edit(f.Body)
	}
}

func callInstead(builtin *ast.BuiltinCall, routine *ast.Func, args []ast.Expr) ast.Expr {
	return &ast.Call{Typed: ast.Typed{T: routine.Result, At: builtin.At}, Func: routine, Args: args}
}
