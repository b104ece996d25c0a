package sema

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
	"github.com/oclcc/oclcc/types"
)

// function is the state of the body being checked.
type function struct {
	*ast.Func
	// depth is that of the scope of the parameters and the outermost block.
	depth  int32
	labels map[lexer.Sym]*label
	gotos  []jump
	jumpTargets
	entrances ast.Entrances
	// block is set for the body of a block literal.
	block *block
}

// DeclareFunction declares a function of type t, and gives it. hasBody says that its definition follows.
func (c *Checker) DeclareFunction(s *Specifiers, d *Declarator, t *types.Type, hasBody bool) *ast.Func {
	f := c.earlierFunction(s, d, t)
	if hasBody && f.Defined {
		c.errorf(d.At, "redefinition of '%s'", f.Name).Notef(f.At, "the earlier definition is here")
		f = &ast.Func{Name: f.Name}
	}
	if f.Type == nil || hasBody {
		f.Type, f.Result, f.At, f.Start = t.Bare(), t.Elem, d.At, s.At
		if len(d.Steps) > 0 && d.Steps[0].Kind == types.Function {
			f.Result = c.derive(c.vectorized(s.Type, &d.Attributes), d.Steps[1:]).Unqualified()
		}
		f.Params = c.paramVars(d, t)
	}
	if f.Linkage == ast.InlineOnly && (!s.Inline || s.Storage == Extern || s.Kernel) {
		f.Linkage = ast.External
	}
	wasChecked := f.IsKernel && !hasBody
	f.IsKernel = f.IsKernel || s.Kernel
	f.Inline = f.Inline || s.Inline
	mergeAttributes(&f.Attributes, &d.Attributes.function)
	if !wasChecked {
		c.checkKernel(f)
	}
	return f
}

// earlierFunction gives the function that a declaration declares again, or else a new one with no Type.
func (c *Checker) earlierFunction(s *Specifiers, d *Declarator, t *types.Type) *ast.Func {
	set := &overloadSet{}
	if earlier := c.linked(d.Sym); earlier != nil && earlier.kind == functionSymbol {
		set = earlier.functions
	}
	c.bindLinked(symbol{Name: d.Name, kind: functionSymbol, functions: set})
	if s.Storage == Static && c.depth > 0 {
		c.errorf(s.At, "a function declared in a block cannot be static")
	}
	made := func() *ast.Func {
		f := &ast.Func{Name: c.text(d.Name), Linkage: ast.InlineOnly}
		if s.Storage == Static {
			f.Linkage = ast.Internal
		}
		return f
	}
	key := d.Attributes.condition.key()
	for _, f := range set.declared {
		switch {
		case c.conditions[f].key() != key:
		case f.Type == t.Bare():
			if s.Storage == Static && f.Linkage != ast.Internal {
				c.errorf(d.At, "'%s' is declared static after a declaration that is not", f.Name).Notef(f.At, "the earlier declaration is here")
			}
			return f
		case slices.Equal(f.Type.Params, t.Params), !f.Overloadable && !d.Attributes.function.Overloadable:
			if !hasInvalidParam(f.Type) && !hasInvalidParam(t) {
				c.errorf(d.At, "'%s' is declared again with another type, '%s'", f.Name, t).Notef(f.At, "it has type '%s' here", f.Type)
			}
			return made()
		}
	}
	f := made()
	if cond := d.Attributes.condition; cond != nil {
		if c.conditions == nil {
			c.conditions = map[*ast.Func]*Condition{}
		}
		// A linker could not tell it from the forms with other conditions.
		c.conditions[f], f.Linkage = cond, ast.Internal
	}
	set.declared = append(set.declared, f)
	c.program.Funcs = append(c.program.Funcs, f)
	return f
}

func hasInvalidParam(t *types.Type) bool { return slices.Contains(t.Params, invalid()) }

// paramVars makes the variables of a function's parameters. One declared through a typedef has no names for them.
func (c *Checker) paramVars(d *Declarator, t *types.Type) []*ast.Var {
	vars := make([]*ast.Var, len(t.Params))
	for i := range vars {
		v := c.vars.New()
		if v.Index, v.IsParam = int32(i), true; len(d.Steps) > 0 {
			p := &d.Steps[0].Params[i]
			v.Name, v.At, v.Type = c.text(p.Name), p.At, p.Type
		} else {
			v.At, v.Type = d.At, c.types.Qualify(t.Params[i], 0, types.Private)
		}
		vars[i] = v
	}
	return vars
}

func mergeAttributes(into, from *ast.Attributes) {
	if from.RequiredWorkGroupSize[0] != 0 {
		into.RequiredWorkGroupSize = from.RequiredWorkGroupSize
	}
	if from.WorkGroupSizeHint[0] != 0 {
		into.WorkGroupSizeHint = from.WorkGroupSizeHint
	}
	if from.RequiredSubGroupSize != 0 {
		into.RequiredSubGroupSize = from.RequiredSubGroupSize
	}
	if from.VecTypeHint != nil {
		into.VecTypeHint = from.VecTypeHint
	}
	into.Vendor = append(into.Vendor, from.Vendor...)
	into.NoInline = into.NoInline || from.NoInline
	into.AlwaysInline = (into.AlwaysInline || from.AlwaysInline) && !into.NoInline
	into.Overloadable = into.Overloadable || from.Overloadable
}

// DeclaresPrintf reports whether d is the prototype of printf, which programs may repeat although it is variadic.
func (c *Checker) DeclaresPrintf(d *Declarator) bool {
	return len(d.Steps) > 0 && d.Steps[0].Variadic != 0 && c.text(d.Name) == "printf"
}

// BrokenFunction gives a stand-in for a function whose type is in error, so that its body can still be checked.
func (c *Checker) BrokenFunction(s *Specifiers, d *Declarator) *ast.Func {
	c.bindBad(d.Name)
	t := c.functionReturning(&d.Steps[0], invalid())
	return &ast.Func{Name: c.text(d.Name), Type: t, Result: invalid(), At: d.At, IsKernel: s.Kernel, Params: c.paramVars(d, t)}
}

// BeginBody starts the body of f, whose parameters have the given names.
func (c *Checker) BeginBody(f *ast.Func, params []Param) {
	if f.Result.IsRecord() && !f.Result.IsComplete() {
		c.errorf(f.At, "'%s' returns the incomplete type '%s'", f.Name, f.Result)
	}
	c.outermost = function{Func: f}
	c.enterBody(&c.outermost, params)
}

func (c *Checker) enterBody(fn *function, params []Param) {
	c.OpenScope()
	c.fn, fn.depth = fn, c.depth
	fn.Defined, fn.NumLocals, fn.NoContract = true, len(fn.Params), c.noContract
	for i, v := range fn.Params[len(fn.Params)-len(params):] {
		if !v.Type.IsComplete() {
			c.errorf(v.At, "a parameter cannot have the incomplete type '%s'", v.Type.Unqualified())
		}
		if params[i].Sym != 0 {
			c.declare(symbol{Name: params[i].Name, variable: v})
		}
	}
}

// EndBody ends the body of the current function.
func (c *Checker) EndBody(body *ast.Block) {
	c.resolveLabels()
	c.CloseScope()
	c.fn.Body, c.fn = body, nil
}

// Return checks a return statement. value may be nil.
func (c *Checker) Return(at diag.Pos, value ast.Expr) ast.Node {
	f := c.fn
	if f.Result == nil {
		f.Result = types.Basic(types.Void)
		if value != nil {
			var t *types.Type
			value, t = c.value(value)
			f.Result = t.Unqualified()
		}
	}
	n := &ast.Return{Located: ast.Located{At: at}}
	switch isVoid := f.Result.Kind == types.Void; {
	case value == nil:
		if !isVoid && f.Result.Kind != types.Invalid {
			c.errorf(at, "'%s' must return a value of type '%s'", f.Name, f.Result)
		}
	case isVoid && value.Type().Kind == types.Void:
		return c.Block(at, at, []ast.Node{value, n})
	case isVoid:
		c.reject(value, "'%s' returns void, so it cannot return a value", f.Name)
	default:
		if n.Value = c.assignable(value, f.Result, returning); f.Result.Kind == types.Pointer {
			c.warnOfEscapingAddress(n.Value)
		}
	}
	return n
}
