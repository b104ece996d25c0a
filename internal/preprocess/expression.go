package preprocess

import (
	"cmp"
	"errors"

	"github.com/oclcc/oclcc/lexer"
)

// value is an intmax_t or a uintmax_t.
type value struct {
	bits     uint64
	unsigned bool
}

func truth(b bool) value {
	if b {
		return value{bits: 1}
	}
	return value{}
}

// evaluator works out the expression of an #if (C99 6.10.1).
type evaluator struct {
	*Preprocessor
	token  lexer.Token
	depth  int
	failed bool
	// unevaluated is above 0 in an operand that && || or ?: passes over.
	unevaluated int
}

func (p *Preprocessor) evaluate() bool {
	e := evaluator{Preprocessor: p, token: p.next()}
	v := e.expression()
	if !endsInput(e.token.Kind) {
		e.fail(e.token, "expected an operator before '%s' in the preprocessor expression", p.text(e.token))
	}
	return v.bits != 0 && !e.failed
}

func (e *evaluator) advance() lexer.Token {
	token := e.token
	if !endsInput(token.Kind) && !e.failed {
		e.token = e.next()
	}
	return token
}

// fail reports the first error, and ends the expression.
func (e *evaluator) fail(at lexer.Token, format string, args ...any) value {
	if !e.failed && !isMistake(at) {
		e.errorf(at.Pos, format, args...)
	}
	e.failed, e.token.Kind = true, lexer.Newline
	return value{}
}

func (e *evaluator) skip(kind lexer.Kind) {
	if e.token.Kind != kind {
		e.fail(e.token, "expected '%s' in the preprocessor expression", kind)
	}
	e.advance()
}

// expression: conditional {"," conditional}
func (e *evaluator) expression() value {
	v := e.conditional()
	for e.token.Kind == lexer.Comma {
		e.advance()
		v = e.conditional()
	}
	return v
}

// conditional: binary ["?" expression ":" conditional]
func (e *evaluator) conditional() value {
	condition := e.binary(1)
	if e.token.Kind != lexer.Question {
		return condition
	}
	e.advance()
	then := e.nested(condition.bits == 0, e.expression)
	e.skip(lexer.Colon)
	otherwise := e.nested(condition.bits != 0, e.conditional)
	if condition.bits == 0 {
		then.bits = otherwise.bits
	}
	return value{then.bits, then.unsigned || otherwise.unsigned}
}

// nested parses an operand one level down.
func (e *evaluator) nested(passedOver bool, parse func() value) value {
	if e.depth >= MaxNesting {
		return e.fail(e.token, "the preprocessor expression is nested past the limit of %d", MaxNesting)
	}
	step := int(truth(passedOver).bits)
	e.depth, e.unevaluated = e.depth+1, e.unevaluated+step
	v := parse()
	e.depth, e.unevaluated = e.depth-1, e.unevaluated-step
	return v
}

var precedences = [256]uint8{
	lexer.OrOr: 1, lexer.AndAnd: 2, lexer.Pipe: 3, lexer.Caret: 4, lexer.Amp: 5, lexer.Eq: 6, lexer.NotEq: 6,
	lexer.Less: 7, lexer.Greater: 7, lexer.LessEq: 7, lexer.GreaterEq: 7, lexer.Shl: 8, lexer.Shr: 8,
	lexer.Plus: 9, lexer.Minus: 9, lexer.Star: 10, lexer.Slash: 10, lexer.Percent: 10,
}

// binary parses the operators of at least the given precedence.
func (e *evaluator) binary(lowest uint8) value {
	left := e.unary()
	for precedences[e.token.Kind] >= lowest {
		op := e.advance()
		decided := op.Kind == lexer.AndAnd && left.bits == 0 || op.Kind == lexer.OrOr && left.bits != 0
		right := e.nested(decided, func() value { return e.binary(precedences[op.Kind] + 1) })
		if (op.Kind == lexer.Slash || op.Kind == lexer.Percent) && right.bits == 0 {
			if right.bits = 1; e.unevaluated == 0 {
				e.fail(op, "division by zero in the preprocessor expression")
			}
		}
		left = apply(op.Kind, left, right)
	}
	return left
}

func apply(op lexer.Kind, x, y value) value {
	unsigned := x.unsigned || y.unsigned
	order := cmp.Compare(int64(x.bits), int64(y.bits))
	if unsigned {
		order = cmp.Compare(x.bits, y.bits)
	}
	switch op {
	case lexer.OrOr:
		return truth(x.bits != 0 || y.bits != 0)
	case lexer.AndAnd:
		return truth(x.bits != 0 && y.bits != 0)
	case lexer.Eq, lexer.NotEq:
		return truth((order == 0) == (op == lexer.Eq))
	case lexer.Less, lexer.GreaterEq:
		return truth((order < 0) == (op == lexer.Less))
	case lexer.Greater, lexer.LessEq:
		return truth((order > 0) == (op == lexer.Greater))
	case lexer.Shl:
		return value{x.bits << y.bits, x.unsigned}
	case lexer.Shr:
		if x.unsigned {
			return value{x.bits >> y.bits, true}
		}
		return value{bits: uint64(int64(x.bits) >> y.bits)}
	}
	if unsigned {
		return value{arithmetic(op, x.bits, y.bits), true}
	}
	return value{bits: uint64(arithmetic(op, int64(x.bits), int64(y.bits)))}
}

func arithmetic[T int64 | uint64](op lexer.Kind, x, y T) T {
	switch op {
	case lexer.Pipe:
		return x | y
	case lexer.Caret:
		return x ^ y
	case lexer.Amp:
		return x & y
	case lexer.Plus:
		return x + y
	case lexer.Minus:
		return x - y
	case lexer.Star:
		return x * y
	case lexer.Slash:
		return x / y
	default:
		return x % y
	}
}

// unary: {"+" | "-" | "~" | "!"} ("(" expression ")" | defined | constant | name)
func (e *evaluator) unary() value {
	if e.token.Kind == lexer.Ident && e.text(e.token) == "defined" {
		return e.defined()
	}
	switch token := e.advance(); token.Kind {
	case lexer.Plus:
		return e.nested(false, e.unary)
	case lexer.Minus:
		return apply(lexer.Minus, value{}, e.nested(false, e.unary))
	case lexer.Tilde:
		return apply(lexer.Caret, value{bits: 1<<64 - 1}, e.nested(false, e.unary))
	case lexer.Not:
		return truth(e.nested(false, e.unary).bits == 0)
	case lexer.LParen:
		v := e.nested(false, e.expression)
		e.skip(lexer.RParen)
		return v
	case lexer.Number:
		return e.number(token)
	case lexer.Char:
		c, _, err := lexer.ParseChar(e.text(token))
		if err != nil {
			return e.fail(token, "%v", err)
		}
		return value{bits: uint64(c)}
	case lexer.Ident:
		if e.token.Kind == lexer.LParen {
			return e.fail(token, "function-like macro '%s' is not defined", e.text(token))
		}
		return truth(e.text(token) == "true")
	default:
		return e.fail(token, "expected a value in the preprocessor expression, found %s", describe(token, e.names))
	}
}

func describe(token lexer.Token, names *lexer.Names) string {
	if endsInput(token.Kind) {
		return "the end of the line"
	}
	return "'" + token.Text(names) + "'"
}

func (e *evaluator) number(token lexer.Token) value {
	n, err := lexer.ParseInteger(e.text(token))
	if errors.Is(err, lexer.ErrFloat) {
		return e.fail(token, "floating constant in the preprocessor expression")
	}
	if err != nil {
		return e.fail(token, "%v", err)
	}
	return value{n.Value, n.Unsigned || int64(n.Value) < 0}
}

// defined: "defined" (name | "(" name ")")
func (e *evaluator) defined() value {
	name := e.read()
	inParentheses := name.Kind == lexer.LParen
	if inParentheses {
		name = e.read()
	}
	if name.Kind != lexer.Ident {
		return e.fail(name, "'defined' needs a macro name")
	}
	v := truth(e.lookup(name.Sym) != nil)
	if e.advance(); inParentheses {
		e.skip(lexer.RParen)
	}
	return v
}
