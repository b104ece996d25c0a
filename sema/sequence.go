package sema

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// sequence spells out, as a statement expression, a construct that needs its operands more than once.
type sequence struct {
	c     *Checker
	at    diag.Pos
	stmts []ast.Node
}

// kept gives a new use of a value that is evaluated once.
type kept func() ast.Expr

func (c *Checker) sequence(at diag.Pos) *sequence { return &sequence{c: c, at: at} }

// keep evaluates e now. A constant needs no variable, so it can be kept outside functions too.
func (s *sequence) keep(e ast.Expr) kept {
	c := s.c
	e, t := c.value(e)
	if _, isPlain := e.(*ast.Const); !isPlain && c.fn != nil && t.Kind != types.Invalid {
		v := s.variable(t)
		v.Init = e
		return func() ast.Expr { return v.Ref(s.at) }
	}
	value := c.evaluate(e)
	if value == nil {
		value = c.reject(e, "this must be a constant outside a function")
	}
	return func() ast.Expr { return ast.CloneExpr(value) }
}

// variable declares a private variable. There must be a function around it.
func (s *sequence) variable(t *types.Type) *ast.Var {
	v := s.c.newLocal(Name{At: s.at}, s.c.types.Qualify(t, 0, types.Private))
	v.Used = true
	s.do(s.c.declNode(v))
	return v
}

func (s *sequence) do(n ast.Node) {
	const tokensEach = 24 // with the uses of its variable
	s.c.CountTokens(s.at, tokensEach)
	s.stmts = append(s.stmts, n)
}

// give ends the sequence with its value.
func (s *sequence) give(value ast.Expr) ast.Expr {
	if len(s.stmts) == 0 || isBad(value) {
		return s.c.rvalue(value)
	}
	return &ast.StmtExpr{Typed: typed(value.Type().Unqualified(), s.at), Body: s.c.Block(s.at, s.at, s.stmts), Value: value}
}
