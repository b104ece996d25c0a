package rewrite

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// pipeRoutines hands out the functions of a library that is compiled on first use.
// One with a parameter that involves struct oclcc_packet is a template, and is copied for each type that it stands for.
type pipeRoutines struct {
	program *ast.Program
	load    func() *ast.Program

	library   *ast.Program
	instances map[pipeInstance]*ast.Func
	carriers  map[[2]int64]*types.Type
}

type pipeInstance struct {
	template *ast.Func
	packet   *types.Type
}

// get gives the routine pipe_NAME. A template takes packets of the given type, which keeps its qualifiers.
func (rs *pipeRoutines) get(name string, packet *types.Type) *ast.Func {
	if rs.library == nil {
		rs.library = rs.load()
		rs.instances = map[pipeInstance]*ast.Func{}
	}
	name = "pipe_" + name
	i := slices.IndexFunc(rs.library.Funcs, func(f *ast.Func) bool { return f.Name == name })
	return rs.instance(rs.library.Funcs[i], packet)
}

func (rs *pipeRoutines) instance(template *ast.Func, packet *types.Type) *ast.Func {
	if !isPipeTemplate(template) {
		return template
	}
	key := pipeInstance{template, packet}
	if rs.instances[key] == nil {
		f := template.Clone()
		rs.retyperFor(packet).function(f)
		ast.Inspect(f.Body, func(n ast.Node) bool {
			if call, ok := n.(*ast.Call); ok {
				call.Func = rs.instance(call.Func, packet)
			}
			return true
		})
		rs.instances[key] = f
	}
	return rs.instances[key]
}

func (rs *pipeRoutines) retyperFor(packet *types.Type) *retyper {
	u := rs.program.Types
	return newRetyper(u, func(t *types.Type) *types.Type {
		switch {
		case !isPacketPlaceholder(t):
			return nil
		case t.Space == types.Generic:
			return packet
		}
		return u.Qualify(packet, t.Quals, t.Space)
	})
}

func isPacketPlaceholder(t *types.Type) bool {
	return t.Record != nil && t.Record.Tag == "oclcc_packet"
}

func isPipeTemplate(f *ast.Func) bool {
	return slices.ContainsFunc(f.Params, func(v *ast.Var) bool { return v.Type.Elem != nil && isPacketPlaceholder(v.Type.Elem) })
}

// bytesOf is bytesLike with one struct for each size and alignment.
func (rs *pipeRoutines) bytesOf(t *types.Type) *types.Type {
	shape := [2]int64{t.Size(), t.Align()}
	if rs.carriers[shape] == nil {
		if rs.carriers == nil {
			rs.carriers = map[[2]int64]*types.Type{}
		}
		rs.carriers[shape] = bytesLike(rs.program.Types, t, "packet_bytes")
	}
	return rs.carriers[shape]
}
