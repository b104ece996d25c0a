package ast

import "github.com/oclcc/oclcc/diag"

// First gives the first token of e, apart from brackets.
func First(e Expr) diag.Pos {
	for {
		first, _ := outerOperands(e)
		if first == nil {
			return e.Pos()
		}
		e = first
	}
}

// Last gives the last token of e, apart from brackets.
func Last(e Expr) diag.Pos {
	for {
		_, last := outerOperands(e)
		if last == nil {
			return e.Pos()
		}
		e = last
	}
}

// outerOperands gives the operands that start and end e, or nil where e's own token does.
func outerOperands(e Expr) (first, last Expr) {
	switch e := e.(type) {
	case *Binary:
		return e.X, e.Y
	case *Assign:
		return e.X, e.Y
	case *Comma:
		return e.X, e.Y
	case *Index:
		return e.X, e.placedIndex()
	case *Conditional:
		return e.Cond, e.Else
	case *Member:
		return e.X, nil
	case *Swizzle:
		return e.X, nil
	case *Unary:
		return nil, e.X
	case *AddrOf:
		return nil, e.X
	case *Reinterpret:
		return nil, e.X
	case *Deref:
		return aroundOperand(e.X, e.Explicit)
	case *Convert:
		return aroundOperand(e.X, e.Explicit)
	case *IncDec:
		if e.Postfix {
			return e.X, nil
		}
		return nil, e.X
	case *Call:
		return nil, lastOf(e.Args)
	case *BuiltinCall:
		return nil, lastOf(e.Args)
	case *VectorLit:
		return nil, lastOf(e.Parts)
	}
	return nil, nil
}

func aroundOperand(x Expr, hasPrefix bool) (first, last Expr) {
	if hasPrefix {
		return nil, x
	}
	return x, x
}

func lastOf(list []Expr) Expr {
	if len(list) == 0 {
		return nil
	}
	return list[len(list)-1]
}
