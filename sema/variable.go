package sema

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// DeclareVariable declares a variable of type t. It always gives one, whose type is Invalid after an error.
// The parser then reads any initialiser, and calls EndVariable.
func (c *Checker) DeclareVariable(s *Specifiers, d *Declarator, t *types.Type, hasInit bool) *ast.Var {
	isStatic := c.fn == nil || s.Storage != NoStorage || t.Space == types.Constant
	if s.Kernel || s.Inline {
		c.errorf(s.At, "only a function can be declared inline or kernel")
	}
	if t.Kind == types.Invalid || !c.canDeclare(s, d, t, isStatic, hasInit) {
		c.bindBad(d.Name)
		return &ast.Var{Type: invalid()}
	}
	var v *ast.Var
	switch {
	case t.Kind == types.Sampler && isStatic, t.Kind == types.Block && isStatic:
		// These are names for their values, and take no storage.
		v = &ast.Var{Name: c.text(d.Name), Type: c.types.Qualify(t, types.Const, types.Constant), At: d.At}
		c.declare(symbol{Name: d.Name, variable: v})
	case !isStatic:
		v = c.newLocal(d.Name, c.types.Qualify(t, t.Quals, max(t.Space, types.Private)))
		c.declare(symbol{Name: d.Name, variable: v})
	case c.fn != nil && s.Storage != Extern:
		v = c.newGlobal(d.Name, c.inStaticSpace(t), ast.Internal)
		c.declare(symbol{Name: d.Name, variable: v})
	default:
		v = c.declareLinked(s, d, c.inStaticSpace(t), hasInit)
	}
	v.Undefined = v.Undefined && s.Storage == Extern && !hasInit
	v.Align = max(v.Align, int32(d.Attributes.align))
	v.Used = v.Used || d.Attributes.unused
	return v
}

// inStaticSpace gives a static object's type its default address space.
func (c *Checker) inStaticSpace(t *types.Type) *types.Type {
	switch {
	case t.Space == types.Global || t.Space == types.Constant:
		return t
	case c.target.Has(target.ProgramScopeVariables):
		return c.types.Qualify(t, t.Quals, types.Global)
	}
	return c.types.Qualify(t, t.Quals, types.Constant)
}

// canDeclare checks the rules of OpenCL C 6.7 and 6.11 on where a variable of a type may be.
func (c *Checker) canDeclare(s *Specifiers, d *Declarator, t *types.Type, isStatic, hasInit bool) bool {
	reason := c.whyNotType(t, isStatic, hasInit, s.Storage == Extern)
	if reason == "" && t.Kind != types.Sampler && t.Kind != types.Block {
		reason = c.whyNotSpace(s, t, isStatic, hasInit)
	}
	if reason != "" {
		c.errorf(d.At, "%s", reason).Span(d.At, d.At)
	}
	return reason == ""
}

func (c *Checker) whyNotType(t *types.Type, isStatic, hasInit, isExtern bool) string {
	switch inner := t.Innermost(); inner.Kind {
	case types.Image, types.Pipe:
		return "an image or a pipe can only be a parameter"
	case types.Sampler, types.Block:
		if t.Space == types.Local || t.Space == types.Global && t.Kind == types.Sampler {
			return "a " + t.Kind.String() + " cannot be in the " + t.Space.String() + " address space"
		}
		return hintIf(!hasInit, "a "+t.Kind.String()+" variable needs an initialiser")
	case types.Event:
		return hintIf(isStatic || t.Space == types.Local, "an event_t must be in private memory")
	case types.ReserveID, types.ClkEvent, types.Queue:
		return hintIf(isStatic, "a program-scope, static or constant variable cannot have type '"+inner.Bare().String()+"'")
	case types.Half:
		if !c.target.Has(target.FP16) {
			return "a half variable needs " + c.target.Explain(target.FP16)
		}
	}
	lengthComesLater := t.Kind == types.Array && (hasInit || c.fn == nil)
	if !t.IsComplete() && !lengthComesLater && (!isExtern || hasInit || t.Kind == types.Void) {
		return "a variable cannot have the incomplete type '" + t.Unqualified().String() + "'"
	}
	return ""
}

func (c *Checker) whyNotSpace(s *Specifiers, t *types.Type, isStatic, hasInit bool) string {
	isKernelScoped := t.Space == types.Local || t.Space == types.Constant
	switch {
	case c.fn != nil && s.Storage == Extern && hasInit:
		return "an extern variable in a function cannot have an initialiser"
	case t.Space == types.Constant && !hasInit && s.Storage != Extern:
		return "a variable in the constant address space needs an initialiser"
	case c.fn != nil && s.Storage == NoStorage && isKernelScoped:
		switch {
		case !c.fn.IsKernel:
			return "a variable in the " + t.Space.String() + " address space can be declared only in a kernel, not in a function that it calls"
		case c.depth != c.fn.depth:
			return "a variable in the " + t.Space.String() + " address space must be declared in the outermost block of its kernel"
		case t.Space == types.Local && hasInit:
			return "a variable in the local address space cannot have an initialiser"
		}
	case !isStatic:
		if t.Space > types.Private {
			return "a variable in a function cannot be in the " + t.Space.String() + " address space unless it is static; did you mean a pointer?"
		}
	case t.Space == types.Constant:
	case t.Space != types.NoSpace && t.Space != types.Global:
		return "a program-scope or static variable cannot be in the " + t.Space.String() + " address space"
	case !c.target.Has(target.ProgramScopeVariables):
		return "a program-scope or static variable must be declared constant; one in global memory needs " + c.target.Explain(target.ProgramScopeVariables)
	}
	return ""
}

func (c *Checker) newLocal(name Name, t *types.Type) *ast.Var {
	v := c.vars.New()
	v.Name, v.At, v.Type, v.Index = c.text(name), name.At, t, int32(c.fn.NumLocals)
	c.fn.NumLocals++
	return v
}

func (c *Checker) newGlobal(name Name, t *types.Type, linkage ast.Linkage) *ast.Var {
	v := &ast.Var{Name: c.text(name), At: name.At, Type: t, Linkage: linkage, Undefined: true}
	c.program.Globals = append(c.program.Globals, v)
	return v
}

// declareLinked declares a variable that other declarations may also name.
func (c *Checker) declareLinked(s *Specifiers, d *Declarator, t *types.Type, hasInit bool) *ast.Var {
	earlier := c.linked(d.Sym)
	if earlier == nil || earlier.variable == nil {
		linkage := ast.External
		if s.Storage == Static {
			linkage = ast.Internal
		}
		v := c.newGlobal(d.Name, t, linkage)
		c.bindLinked(symbol{Name: d.Name, variable: v})
		return v
	}
	v := earlier.variable
	switch {
	case !types.Compatible(v.Type, t) || v.Type.Space != t.Space || v.Type.Quals != t.Quals:
		c.errorf(d.At, "'%s' is declared again with another type, '%s'", v.Name, t).Notef(v.At, "it has type '%s' here", v.Type)
		return &ast.Var{Type: invalid()}
	case hasInit && v.Init != nil:
		c.redefined(d.Name, earlier)
	case s.Storage != Extern && (s.Storage == Static) != (v.Linkage == ast.Internal):
		c.errorf(d.At, "'%s' is declared both static and not", v.Name).Notef(v.At, "the earlier declaration is here")
	case t.Len != types.Unsized:
		v.Type = t
	}
	c.bindLinked(symbol{Name: d.Name, variable: v})
	return v
}

// EndVariable completes a variable with its initialiser, which may be nil, and gives the statement that declares it, if it needs one.
func (c *Checker) EndVariable(name Name, v *ast.Var, init *Initializer) ast.Node {
	// The value may name v itself, so it becomes v's only once it has been checked.
	var value ast.Expr
	if init != nil {
		value, v.Type = init.finish()
	}
	switch {
	case v.Type.Kind == types.Invalid:
		return nil
	case v.Type.Kind == types.Sampler || v.Type.Kind == types.Block:
		var isFixed bool
		if value, isFixed = c.handleValue(v, value); isFixed {
			s := c.lookup(name.Sym)
			s.kind, s.value, s.variable = valueSymbol, value, nil
			return nil
		}
	case v.IsStatic():
		if init != nil {
			v.Init = c.staticInitializer(value)
		}
		return nil
	}
	v.Init = value
	return c.declNode(v)
}

// handleValue checks the initialiser of a sampler or a block. If that is the same at every call, the name can stand for it.
func (c *Checker) handleValue(v *ast.Var, value ast.Expr) (checked ast.Expr, isFixed bool) {
	_, isConst := value.(*ast.Const)
	literal := ast.BlockOf(value)
	switch isLiteral := ast.Expr(literal) == value; {
	case isConst, isBad(value), isLiteral && literal.Captures.IsStatic():
		return value, true
	case v.IsStatic():
		return c.reject(value, "the initialiser of a program-scope or constant %s must be known at compile time", v.Type.Kind), true
	case v.Type.Kind == types.Sampler || isLiteral:
		return value, false
	case literal == nil:
		return c.reject(value, "a block variable must be initialised with a block literal or another block variable"), true
	}
	return &ast.CapturedBlock{Typed: typed(v.Type.Unqualified(), value.Pos()), X: c.convertNode(value, c.genericPointer()), Literal: literal}, false
}

func (c *Checker) declNode(v *ast.Var) *ast.Decl {
	n := c.decls.New()
	n.At, n.Var = v.At, v
	return n
}

// finishGlobals checks the tentative definitions that never got a length.
func (c *Checker) finishGlobals() {
	for _, v := range c.program.Globals {
		if !v.Undefined && v.Type.Len == types.Unsized && !c.reporter.HasErrors() {
			c.errorf(v.At, "the array '%s' needs a length or an initialiser", v.Name)
		}
	}
}

// LiteralInitializer starts the initialiser of a compound literal.
func (c *Checker) LiteralInitializer(at diag.Pos, t *types.Type) *Initializer {
	if isUnaddressable(t) || !t.IsComplete() && t.Kind != types.Array || t.Space == types.Local || t.Space == types.Generic {
		c.errorf(at, "a compound literal cannot have type '%s'", t)
		t = invalid()
	}
	return c.NewInitializer(t)
}

// CompoundLiteral gives the object of (t){...}, whose initialiser has been read.
func (c *Checker) CompoundLiteral(at diag.Pos, init *Initializer) ast.Expr {
	value, t := init.finish()
	if t.Kind == types.Invalid {
		return Bad(at)
	}
	return c.unnamedObject(at, t, value)
}

func (c *Checker) unnamedObject(at diag.Pos, t *types.Type, value ast.Expr) ast.Expr {
	var v *ast.Var
	if c.fn != nil && t.Space <= types.Private {
		v = c.newLocal(Name{At: at}, c.types.Qualify(t, t.Quals, types.Private))
		v.Init = value
	} else {
		v = &ast.Var{Type: c.inStaticSpace(t), At: at, Init: c.staticInitializer(value)}
		c.program.Globals = append(c.program.Globals, v)
	}
	v.Used = true
	return &ast.CompoundLit{Typed: typed(v.Type, at), Var: v}
}
