package sema

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/slab"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/lexer"
	"github.com/oclcc/oclcc/types"
)

// Checker checks one source file and its headers.
type Checker struct {
	types    *types.Universe
	target   *target.Target
	names    *lexer.Names
	reporter *diag.Reporter
	builtins *builtins.Resolver
	program  *ast.Program

	scopes
	nodes
	pragmas
	size
	early earlyCalls
	// fn is nil at file scope.
	fn *function
	// outermost is the storage of fn for a body that is not a block's.
	outermost function
	region    *region
	// defining has the records whose members are being read.
	defining []*types.Type
	// pointee is the address space of a pointer's target when the user names none.
	pointee types.Space
	// muted silences what follows from a syntax error.
	muted bool
	// dead is set in code that can never run, where warnings about values would be false.
	dead bool
	// takingAddress is set within the operand of &.
	takingAddress bool
	// inCondition is set within enable_if, and conditions has that of each function that has one.
	inCondition bool
	conditions  map[*ast.Func]*Condition

	makesTables bool

	// smallInts has, by Sym, one more than the value of each int that has been read and fits.
	smallInts     []uint16
	sharedIndexes [64]*ast.Const

	builtinArgs       []builtins.Arg
	spareCallees      []*callee
	spareInitializers []*Initializer
}

// nodes holds the slabs of the most common nodes.
type nodes struct {
	consts   slab.Of[ast.Const]
	refs     slab.Of[ast.VarRef]
	indexes  slab.Of[ast.Index]
	members  slab.Of[ast.Member]
	derefs   slab.Of[ast.Deref]
	binaries slab.Of[ast.Binary]
	assigns  slab.Of[ast.Assign]
	converts slab.Of[ast.Convert]
	calls    slab.Of[ast.Call]
	decls    slab.Of[ast.Decl]
	blocks   slab.Of[ast.Block]
	vars     slab.Of[ast.Var]
	exprs    slab.Of[ast.Expr]
	stmts    slab.Of[ast.Node]
}

// New gives a Checker at the start of a file.
func New(u *types.Universe, t *target.Target, names *lexer.Names, r *diag.Reporter) *Checker {
	c := &Checker{
		types: u, target: t, names: names, reporter: r,
		builtins: builtins.NewResolver(u, t),
		program:  &ast.Program{Types: u},
		pointee:  types.Private,
	}
	if t.Has(target.GenericAddressSpace) {
		c.pointee = types.Generic
	}
	return c
}

// Target gives what the file is compiled for.
func (c *Checker) Target() *target.Target { return c.target }

// Finish ends the file and gives its tree.
func (c *Checker) Finish() *ast.Program {
	c.finishGlobals()
	c.early.settle()
	return c.program
}

// Aside starts to check something that is not part of the file, reporting to r. The function that it gives ends that.
func (c *Checker) Aside(r *diag.Reporter) (end func()) {
	program, reporter := c.program, c.reporter
	c.program, c.reporter = &ast.Program{Types: c.types}, r
	c.OpenScope()
	return func() {
		c.CloseScope()
		c.program, c.reporter, c.muted = program, reporter, false
	}
}

// Mute turns messages off while the parser abandons a construct, and on again.
func (c *Checker) Mute(muted bool) { c.muted = muted }

func (c *Checker) errorf(at diag.Pos, format string, args ...any) *diag.Message {
	if c.muted {
		return nil
	}
	return c.reporter.Errorf(at, format, args...)
}

func (c *Checker) warnf(w diag.Warning, at diag.Pos, format string, args ...any) *diag.Message {
	if c.muted {
		return nil
	}
	return c.reporter.Warnf(w, at, format, args...)
}

// reject reports an error about e, unless it already has one, and gives the expression to use in its place.
func (c *Checker) reject(e ast.Expr, format string, args ...any) ast.Expr {
	return c.rejectAt(e.Pos(), e, e, format, args...)
}

// rejectAt is reject for an operator at a place, whose operands run from first to last.
func (c *Checker) rejectAt(at diag.Pos, first, last ast.Expr, format string, args ...any) ast.Expr {
	if !isBad(first) && !isBad(last) {
		c.errorf(at, format, args...).Span(ast.First(first), ast.Last(last))
	}
	return Bad(at)
}

// Bad gives an expression whose error has been reported.
func Bad(at diag.Pos) ast.Expr { return &ast.Bad{Typed: typed(invalid(), at)} }

func isBad(e ast.Expr) bool { return e.Type().Kind == types.Invalid }

func invalid() *types.Type { return types.Basic(types.Invalid) }

func typed(t *types.Type, at diag.Pos) ast.Typed { return ast.Typed{T: t, At: at} }

// require reports that what needs a feature, if that is off.
func (c *Checker) require(f target.Feature, at diag.Pos, what string) bool {
	if !c.target.Has(f) {
		c.errorf(at, "%s needs %s", what, c.target.Explain(f))
	}
	return c.target.Has(f)
}
