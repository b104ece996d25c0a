package rewrite

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// maxCallDepth bounds the stack, since the inference follows calls by recursion.
const maxCallDepth = 2000

// maxAlignment is the largest mask or divisor that is taken for a test of alignment.
const maxAlignment = 4096

// A flow puts a pointer in a place. With no place it is a call, and with no value the pointer comes from the driver.
type flow struct {
	place func(*instance) *holder
	value ast.Expr
}

// spaceFacts is what one reading of a function tells the inference.
type spaceFacts struct {
	f             *ast.Func
	genericParams []*ast.Var
	flows         []flow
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
	// lowBitsOf is the last operand seen of which only the low bits are used.
	lowBitsOf ast.Expr
}

func (s *scanner) visit(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.Assign:
		if n.Op == ast.None && isGenericPointer(n.T) {
			s.store(n.X, n.Y)
		}
	case *ast.Decl:
		s.declare(n.Var)
	case *ast.CompoundLit:
		s.declare(n.Var)
	case *ast.Return:
		if n.Value != nil && isGenericPointer(n.Value.Type()) {
			s.flow(func(i *instance) *holder { return &i.result }, n.Value)
		}
	case *ast.Call:
		s.flow(nil, n)
		s.facts.depth = max(s.facts.depth, s.funcs[n.Func].depth+1)
		if s.facts.depth > maxCallDepth && s.tooDeep == nil {
			s.tooDeep = n
		}
	case *ast.Assembly:
		for _, operand := range n.Operands {
			if operand.IsOutput() && isTagged(operand.X) {
				s.store(operand.X, nil)
			}
		}
	case *ast.Binary:
		if c, ok := n.Y.(*ast.Const); ok && (n.Op == ast.And || n.Op == ast.Rem) && c.Bits <= maxAlignment {
			s.lowBitsOf = n.X
		}
	case *ast.Convert:
		s.conversion(n)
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
	if e, ok := n.(ast.Expr); ok && !s.found {
		s.found = mentionsGeneric(e.Type())
	}
	return true
}

func (s *scanner) flow(place func(*instance) *holder, value ast.Expr) {
	s.facts.flows = append(s.facts.flows, flow{place, value})
}

func (s *scanner) store(object, value ast.Expr) {
	s.flow(func(i *instance) *holder { return i.holderOf(object) }, value)
}

func (s *scanner) declare(v *ast.Var) {
	if v.Init != nil && !v.IsStatic() && v.Type.Holds(types.Pointer) {
		s.initialize(func(i *instance) *holder { return i.variableHolder(v) }, v.Init)
	}
}

func (s *scanner) initialize(place func(*instance) *holder, init ast.Expr) {
	list, ok := init.(*ast.InitList)
	if !ok {
		if isGenericPointer(init.Type()) {
			s.flow(place, init)
		}
		return
	}
	for _, elem := range list.Elems {
		if list.T.IsRecord() {
			place = func(i *instance) *holder { return i.fieldHolder(list.T, int(elem.Index)) }
		}
		s.initialize(place, elem.Value)
	}
}

func (s *scanner) member(record *types.Type, index int) {
	if mentionsGeneric(record.Record.Fields[index].Type) {
		s.fieldHolder(record, index)
	}
	if record.Kind == types.Union {
		s.exposeContents(record)
	}
}

func isAddressAsNumber(c *ast.Convert) bool {
	return c.X.Type().Kind == types.Pointer && c.T.IsInteger() && c.T.Kind != types.Bool
}

func (s *scanner) conversion(c *ast.Convert) {
	from := c.X.Type()
	// A test of alignment leaves nothing to make a pointer of.
	if isAddressAsNumber(c) && (isGenericPointer(from) || from.Elem.Space != types.Constant && c != s.lowBitsOf) {
		s.flow(func(i *instance) *holder { return &i.integers }, c.X)
	}
	if c.T.Kind != types.Pointer {
		return
	}
	if from.Kind == types.Array {
		s.exposeObject(c.X)
	}
	s.castsBack = s.castsBack || from.IsInteger() && isGenericPointer(c.T)
	if before, after := pointeeOf(from), c.T.Elem; !types.Same(before, after) {
		s.exposeContents(before)
		s.exposeContents(after)
	}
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
