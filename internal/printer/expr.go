package printer

import (
	"slices"
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/types"
)

// A level says how tightly an expression binds. Those of the binary operators lie between conditionalLevel and unaryLevel.
type level int

const (
	commaLevel level = iota - 2
	assignmentLevel
	conditionalLevel
	unaryLevel   level = 11
	postfixLevel level = 12
)

func levelOf(e ast.Expr) level {
	switch e := e.(type) {
	case *ast.Comma:
		return commaLevel
	case *ast.Assign:
		return assignmentLevel
	case *ast.Conditional:
		return conditionalLevel
	case *ast.Binary:
		return level(e.Op.Precedence())
	case *ast.IncDec:
		if !e.Postfix {
			return unaryLevel
		}
	case *ast.Unary, *ast.Deref, *ast.AddrOf, *ast.Convert, *ast.VectorLit, *ast.Const, *ast.Address:
		return unaryLevel
	}
	return postfixLevel
}

// expr writes e so that C gives it the same type, in parentheses if it binds less tightly than least.
func (p *printer) expr(e ast.Expr, least level) {
	e = visible(e)
	if t := e.Type(); t.Kind != types.Half || !ast.IsLvalue(e) {
		p.needFor(t.Lane())
	}
	if levelOf(e) < least {
		p.write("(")
		p.operation(e)
		p.write(")")
		return
	}
	p.operation(e)
}

func (p *printer) operation(e ast.Expr) {
	switch e := e.(type) {
	case *ast.Const:
		p.constant(e)
	case *ast.String:
		p.stringLiteral(e.Value)
	case *ast.VarRef:
		p.write(p.variableName(e.Var))
	case *ast.Unary:
		p.prefix(e.Op.String(), promoted(e.X))
	case *ast.Deref:
		p.prefix("*", e.X)
	case *ast.AddrOf:
		p.prefix("&", e.X)
	case *ast.IncDec:
		p.incDec(e)
	case *ast.Binary:
		p.binary(e)
	case *ast.Assign:
		p.assignment(e)
	case *ast.Conditional:
		p.conditional(e)
	case *ast.Comma:
		p.expr(e.X, commaLevel)
		p.write(", ")
		p.expr(e.Y, commaLevel)
	case *ast.Convert:
		p.conversion(e)
	case *ast.Reinterpret:
		p.reinterpretation(e)
	case *ast.Index:
		p.index(e)
	case *ast.Member:
		p.member(e)
	case *ast.Swizzle:
		p.expr(e.X, postfixLevel)
		p.lanes(e.Lanes[:e.T.Lanes()], e.X.Type().Lanes())
	case *ast.VectorLit:
		p.vectorLiteral(e.T, e.Parts...)
	case *ast.Call:
		p.declareFunction(e.Func)
		p.write(p.funcs[e.Func])
		p.arguments(e.Args, p.assigned)
	case *ast.BuiltinCall:
		p.builtinCall(e)
	case *ast.CompoundLit:
		p.compoundLiteral(e.Var)
	case *ast.BlockLit:
		p.enqueuedBlock(e)
	case *ast.Address:
		p.address(e)
	case *ast.StmtExpr:
		p.statementExpression(e)
	}
}

func (p *printer) prefix(operator string, x ast.Expr) {
	p.write(operator)
	start := len(p.out)
	p.expr(x, unaryLevel)
	if operator == "-" && p.out[start] == '-' {
		p.out = slices.Insert(p.out, start, ' ')
	}
}

func (p *printer) incDec(e *ast.IncDec) {
	operator := "++"
	if e.Op == ast.Sub {
		operator = "--"
	}
	if !e.Postfix {
		p.prefix(operator, e.X)
		return
	}
	p.expr(e.X, postfixLevel)
	p.write(operator)
}

func (p *printer) binary(e *ast.Binary) {
	x, y := operands(e.Op, p.flushed(e.X), p.flushed(e.Y))
	own := level(e.Op.Precedence())
	if not, ok := visible(x).(*ast.Unary); ok && not.Op == ast.Not && !e.Op.IsLogical() {
		p.expr(x, postfixLevel)
	} else {
		p.expr(x, operandLevel(e.Op, x, own))
	}
	p.write(" ", e.Op.String(), " ")
	p.expr(y, operandLevel(e.Op, y, own+1))
}

// operandLevel asks for the parentheses that C does not need but that readers do, and drivers warn about.
func operandLevel(op ast.Op, operand ast.Expr, least level) level {
	if inner, ok := visible(operand).(*ast.Binary); ok {
		isBitwise := op.IsShift() || op >= ast.And && op <= ast.Or
		if inner.Op != op && (isBitwise || inner.Op.IsLogical()) || op.IsComparison() && inner.Op.IsComparison() {
			return unaryLevel
		}
	}
	return least
}

func (p *printer) assignment(e *ast.Assign) {
	p.needFor(e.T)
	p.expr(e.X, unaryLevel)
	p.write(" ", e.Op.String(), "= ")
	if e.Op == ast.None {
		p.assigned(e.Y)
		return
	}
	p.expr(rightOperand(e.Op, e.X.Type(), p.flushed(e.Y)), assignmentLevel)
}

func (p *printer) conditional(e *ast.Conditional) {
	then, otherwise := e.Then, e.Else
	if e.T.IsArithmetic() {
		then, otherwise = operands(ast.Add, then, otherwise)
	}
	if test, ok := visible(e.Cond).(*ast.Binary); ok && !test.Op.IsComparison() && !test.Op.IsLogical() {
		p.expr(test, unaryLevel) // Drivers warn of a & b ? x : y.
	} else {
		p.expr(e.Cond, conditionalLevel+1)
	}
	p.write(" ? ")
	p.expr(then, conditionalLevel+1)
	p.write(" : ")
	p.expr(otherwise, conditionalLevel)
}

func (p *printer) index(e *ast.Index) {
	p.expr(e.X, postfixLevel)
	if c, ok := e.Index.(*ast.Const); ok && e.X.Type().Kind == types.Vector && c.Bits < uint64(e.X.Type().Len) {
		p.lanes([]uint8{uint8(c.Bits)}, e.X.Type().Lanes())
		return
	}
	p.write("[")
	p.expr(offset(e.Index), assignmentLevel)
	p.write("]")
}

func (p *printer) member(e *ast.Member) {
	if deref, ok := e.X.(*ast.Deref); ok {
		p.expr(deref.X, postfixLevel)
		p.write("->")
	} else {
		p.expr(e.X, postfixLevel)
		p.write(".")
	}
	p.write(p.record(e.X.Type()).fields[e.Field.Index])
}

func (p *printer) arguments(args []ast.Expr, write func(ast.Expr)) {
	p.write("(")
	for i, arg := range args {
		p.separate(i)
		write(arg)
	}
	p.write(")")
}

// exact writes an argument with its very type, as overloads need.
func (p *printer) exact(e ast.Expr) { p.expr(e, assignmentLevel) }

func (p *printer) builtinCall(e *ast.BuiltinCall) {
	p.needForCall(e)
	name := strings.Replace(e.Overload.Name, "__builtin_printf", "printf", 1)
	p.write(name)
	switch {
	case e.Overload.Family == builtins.Synchronization || e.Overload.Family == builtins.Atomic:
		p.orderedArguments(e)
	case name == "printf":
		// The driver widens a float if it has doubles at all.
		p.arguments(e.Args, func(arg ast.Expr) { p.exact(variadic(arg)) })
	case strings.HasPrefix(name, "get_") && e.Overload.Family != builtins.Enqueue:
		p.arguments(e.Args, p.assigned)
	default:
		p.arguments(e.Args, func(arg ast.Expr) {
			if e.Overload.Family == builtins.LoadStore && arg.Type().IsInteger() {
				arg = implicit(arg) // The offset has one type in every overload.
			}
			p.exact(lessQualified(arg))
		})
	}
}

func (p *printer) statementExpression(e *ast.StmtExpr) {
	body := slices.Clip(e.Body.Stmts)
	if e.Value != nil {
		body = append(body, e.Value)
	}
	p.write("(")
	p.braced(&ast.Block{Stmts: body})
	p.write(")")
}
