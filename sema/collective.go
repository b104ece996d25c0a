package sema

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
)

// earlyCalls are the calls that were checked before it was known whether their callee reaches a barrier.
type earlyCalls struct {
	callers map[*ast.Func][]*ast.Func
	// unsettled has the functions that make such a call.
	unsettled map[*ast.Func]bool
	// last is the latest call, which unrolled code makes again and again.
	last [2]*ast.Func
}

// add makes caller as collective as callee, now or in settle.
func (e *earlyCalls) add(caller, callee *ast.Func) {
	caller.Collective = max(caller.Collective, callee.Collective)
	call := [2]*ast.Func{caller, callee}
	if call == e.last {
		return
	}
	if e.last = call; callee.Body != nil && !e.unsettled[callee] {
		return
	}
	if e.callers == nil {
		e.callers, e.unsettled = map[*ast.Func][]*ast.Func{}, map[*ast.Func]bool{}
	}
	if known := e.callers[callee]; len(known) == 0 || known[len(known)-1] != caller {
		e.callers[callee], e.unsettled[caller] = append(known, caller), true
	}
}

// settle spreads each function's Collective to all that reach it.
func (e *earlyCalls) settle() {
	var changed []*ast.Func
	for callee := range e.callers {
		if callee.Collective != builtins.NoScope {
			changed = append(changed, callee)
		}
	}
	for i := 0; i < len(changed); i++ {
		for _, caller := range e.callers[changed[i]] {
			if caller.Collective < changed[i].Collective {
				caller.Collective, changed = changed[i].Collective, append(changed, caller)
			}
		}
	}
}
