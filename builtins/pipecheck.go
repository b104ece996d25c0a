package builtins

import (
	"fmt"
	"strings"

	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// signatures gives each Action's result and parameters by kind. A Pointer is to a packet.
var signatures = [...]struct {
	result types.Kind
	params []types.Kind
}{
	Transfer:         {types.Int, []types.Kind{types.Pipe, types.Pointer}},
	ReservedTransfer: {types.Int, []types.Kind{types.Pipe, types.ReserveID, types.UInt, types.Pointer}},
	Reserve:          {types.ReserveID, []types.Kind{types.Pipe, types.UInt}},
	Commit:           {types.Void, []types.Kind{types.Pipe, types.ReserveID}},
	Validate:         {types.Bool, []types.Kind{types.ReserveID}},
	Query:            {types.UInt, []types.Kind{types.Pipe}},
}

// pipeLack says what the target lacks for a pipe builtin, in words that follow "needs". It is empty if nothing.
func (f *Function) pipeLack(t *target.Target) string {
	switch {
	case !t.Has(target.Pipes):
		return t.Explain(target.Pipes)
	case f.Collective == SubGroup && !t.Has(target.Subgroups):
		return t.Explain(target.Subgroups)
	}
	return ""
}

func (r *Resolver) resolvePipe(f *Function, args []Arg) (*Overload, *Mismatch) {
	if lack := f.pipeLack(r.target); lack != "" {
		return nil, faultf(-1, "'%s' needs %s", f.Name, lack)
	}
	var arities []int
	for i := range pipes {
		if row := &pipes[i]; row.Name == f.Name {
			arity := len(signatures[row.Action].params)
			if arity == len(args) {
				return r.checkPipe(row, args)
			}
			arities = append(arities, arity)
		}
	}
	m := wrongCount(f, len(args), arities, false)
	for i := range pipes {
		if pipes[i].Name == f.Name {
			m.addNote(pipes[i].prototype())
		}
	}
	return nil, m
}

func (r *Resolver) checkPipe(row *Pipe, args []Arg) (*Overload, *Mismatch) {
	signature := &signatures[row.Action]
	o := &Overload{Function: &row.Function, Pipe: row, Params: make([]*types.Type, len(args)), Result: r.simple(signature.result)}
	for i, kind := range signature.params {
		given := args[i].Type.Unqualified()
		o.Params[i] = given
		var problem string
		switch kind {
		case types.Pipe:
			problem = row.checkAccess(given)
		case types.Pointer:
			problem = row.checkPacket(given, args[0].Type.Elem)
		default:
			if o.Params[i] = r.simple(kind); given.IsFloat() || types.Rank(given, o.Params[i], false) == types.Impossible {
				problem = fmt.Sprintf("expects '%s' as argument %d, not '%s'", o.Params[i], i+1, given)
			}
		}
		if problem != "" {
			m := faultf(i, "'%s' %s", row.Name, problem)
			m.addNote(row.prototype())
			return nil, m
		}
	}
	return o, nil
}

// simple gives the type of a kind that has only one.
func (r *Resolver) simple(kind types.Kind) *types.Type {
	if kind > types.Double {
		return r.u.Opaque(kind)
	}
	return types.Basic(kind)
}

func (p *Pipe) checkAccess(given *types.Type) string {
	switch {
	case given.Kind != types.Pipe:
		return fmt.Sprintf("expects a pipe as argument 1, not '%s'", given)
	case p.Access == either || p.Access == given.Access:
		return ""
	case p.Access == writes:
		return "needs a write_only pipe, but this one is read_only, which is the default"
	}
	return "needs a read_only pipe, but this one is write_only"
}

func (p *Pipe) checkPacket(given, packet *types.Type) string {
	switch {
	case types.Same(given, packet) && (given.Kind != types.Pointer || !types.Same(given.Elem, packet)):
		return fmt.Sprintf("takes a pointer to the packet, not the '%s' itself; take its address with '&'", given)
	case given.Kind != types.Pointer || !types.Same(given.Elem, packet):
		return fmt.Sprintf("expects a pointer to this pipe's packet type '%s', not '%s'", packet, given)
	case p.Access == reads && (given.Elem.Quals&types.Const != 0 || given.Elem.Space == types.Constant):
		return fmt.Sprintf("cannot store the packet through '%s', which is read-only", given)
	}
	return ""
}

func (p *Pipe) prototype() string {
	signature := &signatures[p.Action]
	params := make([]string, len(signature.params))
	for i, kind := range signature.params {
		switch {
		case kind == types.Pipe:
			params[i] = strings.TrimSpace(p.Access.String() + " pipe T")
		case kind == types.Pointer && p.Access == writes:
			params[i] = "const T *packet"
		case kind == types.Pointer:
			params[i] = "T *packet"
		case kind == types.UInt && p.Action == Reserve:
			params[i] = "uint num_packets"
		case kind == types.UInt:
			params[i] = "uint index"
		default:
			params[i] = kind.String()
		}
	}
	return fmt.Sprintf("%s %s(%s)", signature.result, p.Name, strings.Join(params, ", "))
}
