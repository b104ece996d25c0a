package oclcc

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/internal/writes"
	"github.com/oclcc/oclcc/pipebuf"
	"github.com/oclcc/oclcc/types"
)

// describe gives the description of a tree's kernels, as the source declares them.
func describe(tree *ast.Program, t *target.Target, sources *diag.Sources) *descriptor.Module {
	m := &descriptor.Module{Version: descriptor.Version}
	layouts := layouts{}
	var finder writes.Finder
	for _, f := range tree.Funcs {
		if !f.IsKernel || f.Body == nil {
			continue
		}
		k := descriptor.Kernel{
			Name: f.Name, Doc: sources.CommentBefore(f.Start), Args: make([]descriptor.Arg, len(f.Params)),
			ReqdSubGroupSize: int(f.RequiredSubGroupSize), UniformWorkGroups: t.UniformWorkGroups,
		}
		for i := range k.ReqdWorkGroupSize {
			k.ReqdWorkGroupSize[i], k.WorkGroupSizeHint[i] = int(f.RequiredWorkGroupSize[i]), int(f.WorkGroupSizeHint[i])
		}
		if f.VecTypeHint != nil {
			k.VecTypeHint = f.VecTypeHint.String()
		}
		for i, param := range f.Params {
			k.Args[i] = layouts.argument(param)
			k.Args[i].Written = finder.Written(f)[i]
		}
		m.Kernels = append(m.Kernels, k)
	}
	return m
}

// describePipes adds to m how a pruned tree uses pipes. Every pipe arrives as a parameter, but a block may capture one.
func describePipes(m *descriptor.Module, tree *ast.Program, t *target.Target) {
	for _, f := range tree.Funcs {
		if !f.UsesPipes && !takesPipe(f) {
			continue
		}
		if m.Pipes = descriptor.NativePipes; t.SoftwarePipes {
			m.Pipes, m.PipeLayout = descriptor.SoftwarePipes, pipebuf.Version
		}
		if !f.UsesPipes {
			continue
		}
		ast.Inspect(f.Body, func(n ast.Node) bool {
			if call, ok := n.(*ast.BuiltinCall); ok && call.Overload.Pipe != nil && call.Overload.Collective == builtins.SubGroup {
				m.SubGroupPipes = true
			}
			return !m.SubGroupPipes
		})
	}
}

func takesPipe(f *ast.Func) bool {
	for _, param := range f.Params {
		if param.Type.Kind == types.Pipe {
			return true
		}
	}
	return false
}

// layouts holds the description of each bare type, so that each is made and encoded once.
type layouts map[*types.Type]*descriptor.Type

var argumentSpaces = [...]descriptor.Space{types.Global: descriptor.Global, types.Constant: descriptor.Constant, types.Local: descriptor.Local, types.Generic: 0}

func (l layouts) argument(param *ast.Var) descriptor.Arg {
	t := param.Type
	arg := descriptor.Arg{Name: param.Name, Size: int(t.Size()), Access: descriptor.Access(t.Access)}
	switch t.Kind {
	case types.Pointer:
		arg.Kind, arg.TypeName, arg.Space, arg.Type = descriptor.Pointer, typeName(t), argumentSpaces[t.Elem.Space], l.of(t.Elem)
		arg.Const = t.Elem.Quals&types.Const != 0 || t.Elem.Space == types.Constant
		arg.Volatile, arg.Restrict = t.Elem.Quals&types.Volatile != 0, t.Quals&types.Restrict != 0
	case types.Pipe:
		arg.Kind, arg.TypeName, arg.Space, arg.Type = descriptor.Pipe, typeName(t.Elem), descriptor.Global, l.of(t.Elem)
	case types.Image:
		arg.Kind, arg.TypeName, arg.Space = descriptor.Image, t.Shape.String(), descriptor.Global
	case types.Sampler:
		arg.Kind, arg.TypeName = descriptor.Sampler, typeName(t)
	case types.Queue:
		arg.Kind, arg.TypeName = descriptor.Queue, typeName(t)
	default:
		arg.TypeName, arg.Type = typeName(t), l.of(t)
	}
	return arg
}

// typeName spells a type as clGetKernelArgInfo does: with no qualifiers and no space before a star.
func typeName(t *types.Type) string {
	switch {
	case t.Name != "":
	case t.Kind == types.Pointer:
		return typeName(t.Elem) + "*"
	case t.Kind == types.Array:
		return t.Unqualified().String()
	}
	return t.Specifier()
}

func (l layouts) of(t *types.Type) *descriptor.Type {
	if t = t.Bare(); t.Kind == types.Atomic {
		t = t.Elem
	}
	if known := l[t]; known != nil {
		return known
	}
	d := &descriptor.Type{Kind: descriptor.Opaque, Size: int(t.Size()), Align: int(t.Align())}
	l[t] = d
	switch t.Kind {
	case types.Void:
		d.Kind, d.Size = descriptor.Void, 0
	case types.Pointer:
		d.Kind = descriptor.Address
	case types.Array:
		d.Kind, d.Len, d.Elem = descriptor.Array, int(max(t.Len, 0)), l.of(t.Elem)
	case types.Struct, types.Union:
		l.record(d, t)
	case types.Vector:
		d.Lanes = t.Lanes()
	}
	if lane := t.Lane(); lane.IsArithmetic() {
		d.Kind = descriptor.Bool + descriptor.TypeKind(lane.Kind-types.Bool)
	}
	return d
}

func (l layouts) record(d *descriptor.Type, t *types.Type) {
	if d.Kind = descriptor.Struct; t.Kind == types.Union {
		d.Kind = descriptor.Union
	}
	if d.Name = t.Record.Alias; d.Name == "" {
		d.Name = t.Record.Tag
	}
	d.Fields = make([]descriptor.Field, len(t.Record.Fields))
	for i, f := range t.Record.Fields {
		d.Fields[i] = descriptor.Field{Name: f.Name, Offset: int(f.Offset), Type: l.of(f.Type)}
	}
}
