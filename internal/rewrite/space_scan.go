package rewrite

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// maxCallDepth bounds the stack, since the inference follows calls by recursion.
const maxCallDepth = 2000

// spaceFacts is what one reading of a function tells the inference.
type spaceFacts struct {
	f             *ast.Func
	genericParams []*ast.Var
	// flows lists the calls, and the nodes that put a generic pointer somewhere.
	flows []ast.Node
	// exposed has the indexes of the variables that hold generic pointers and have their address taken.
	exposed   map[int32]bool
	instances map[string]*instance
	// depth is the length of the longest chain of calls below it.
	depth int
}

// scanAll reads every function, and reports whether there are generic pointers to resolve.
func (in *inference) scanAll() bool {
	s := scanner{inference: in}
	if in.target.Library {
		in.memory.spaces = anywhere
	}
	for _, f := range in.program.Funcs {
		s.facts = &spaceFacts{f: f, exposed: map[int32]bool{}, instances: map[string]*instance{}}
		in.funcs[f] = s.facts
		for _, param := range f.Params {
			if isGenericPointer(param.Type) {
				s.facts.genericParams = append(s.facts.genericParams, param)
			}
			if f.IsKernel {
				s.exposeContents(pointeeOf(param.Type))
			}
		}
		if f.Body != nil {
			ast.Inspect(f.Body, s.visit)
		}
	}
	if s.found && s.tooDeep != nil {
		in.report.Errorf(s.tooDeep.At, "calls nest more than %d deep here, which is too deep to follow generic pointers through", maxCallDepth)
		return false
	}
	return s.found
}

type scanner struct {
	*inference
	facts   *spaceFacts
	found   bool
	tooDeep *ast.Call
}

func (s *scanner) visit(n ast.Node) bool {
	isFlow := false
	switch n := n.(type) {
	case *ast.Assign:
		isFlow = n.Op == ast.None && isGenericPointer(n.T)
	case *ast.Decl:
		isFlow = initializesPointers(n.Var)
	case *ast.CompoundLit:
		isFlow = initializesPointers(n.Var)
	case *ast.Return:
		isFlow = n.Value != nil && isGenericPointer(n.Value.Type())
	case *ast.Call:
		isFlow = true
		s.facts.depth = max(s.facts.depth, s.funcs[n.Func].depth+1)
		if s.facts.depth > maxCallDepth && s.tooDeep == nil {
			s.tooDeep = n
		}
	case *ast.Assembly:
		isFlow = true
	case *ast.Convert:
		isFlow = s.conversion(n)
	case *ast.AddrOf:
		s.exposeObject(n.X)
	case *ast.Reinterpret:
		s.exposeContents(n.T)
		s.exposeContents(n.X.Type())
	case *ast.Member:
		s.member(n.X.Type(), n.Field.Index)
	case *ast.InitList:
		for i := 0; n.T.IsRecord() && i < len(n.Elems); i++ {
			s.member(n.T, int(n.Elems[i].Index))
		}
	}
	if isFlow {
		s.facts.flows = append(s.facts.flows, n)
	}
	if e, ok := n.(ast.Expr); ok && !s.found {
		s.found = mentionsGeneric(e.Type())
	}
	return true
}

func initializesPointers(v *ast.Var) bool {
	return v.Init != nil && !v.IsStatic() && v.Type.Holds(types.Pointer)
}

func (s *scanner) member(record *types.Type, index int) {
	if mentionsGeneric(record.Record.Fields[index].Type) {
		s.fieldHolder(record, index)
	}
	if record.Kind == types.Union {
		s.exposeContents(record)
	}
}

// conversion reports whether c makes an integer of a generic pointer.
func (s *scanner) conversion(c *ast.Convert) bool {
	from := c.X.Type()
	if c.T.Kind != types.Pointer {
		return isGenericPointer(from) && c.T.IsInteger() && c.T.Kind != types.Bool
	}
	if from.Kind == types.Array {
		s.exposeObject(c.X)
	}
	s.castsBack = s.castsBack || from.IsInteger() && isGenericPointer(c.T)
	if before, after := pointeeOf(from), c.T.Elem; !types.Same(before, after) {
		s.exposeContents(before)
		s.exposeContents(after)
	}
	return false
}

func pointeeOf(t *types.Type) *types.Type {
	if t.Kind == types.Pointer || t.Kind == types.Array {
		return t.Elem
	}
	return t
}

// exposeObject notes that the object e may be reached through a pointer.
func (s *scanner) exposeObject(e ast.Expr) {
	if !isGenericPointer(e.Type().Innermost()) {
		return
	}
	switch e := wholeArray(e).(type) {
	case *ast.VarRef:
		s.exposeVariable(e.Var)
	case *ast.CompoundLit:
		s.exposeVariable(e.Var)
	case *ast.Member:
		s.fields[&e.X.Type().Record.Fields[e.Field.Index]] = &s.memory
	}
}

func (s *scanner) exposeVariable(v *ast.Var) {
	if !v.IsStatic() {
		s.facts.exposed[v.Index] = true
	}
}

// exposeContents notes that the host, or code that sees another type, may write objects of type t.
// The pointers that they write are global ones. Only a block's own code sees what it captures.
func (s *scanner) exposeContents(t *types.Type) {
	switch t = t.Innermost(); {
	case t.Kind == types.Pointer:
		if isGenericPointer(t) {
			s.memory.spaces |= inGlobal
		}
		s.exposeContents(t.Elem)
	case t.IsRecord() && t.Holds(types.Pointer) && !s.exposed[t.Record] && !s.captures[t.Record]:
		s.exposed[t.Record] = true
		for i := range t.Record.Fields {
			field := &t.Record.Fields[i]
			if s.exposeContents(field.Type); mentionsGeneric(field.Type) {
				s.fields[field] = &s.memory
			}
		}
	}
}
