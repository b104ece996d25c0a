package rewrite

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// replacePipeTypes makes each pipe a pointer to its buffer, and each reserve_id_t a ulong. Neither changes size.
func replacePipeTypes(p *ast.Program, routines *pipeRoutines) {
	u := p.Types
	rt := newRetyper(u, func(t *types.Type) *types.Type {
		switch t.Kind {
		case types.Pipe:
			return u.Qualify(routines.get("max_packets", nil).Params[0].Type, t.Quals, t.Space)
		case types.ReserveID:
			return u.Qualify(types.Basic(types.ULong), t.Quals, t.Space)
		}
		return nil
	})
	rt.program(p)
	p.Declared = slices.DeleteFunc(p.Declared, func(d ast.TypeDecl) bool { return rt.of(d.Type) != d.Type })
}
