package ast

// Op is an operator.
type Op uint8

// The operators.
const (
	None Op = iota
	Mul
	Div
	Rem
	Add
	Sub
	Shl
	Shr
	Less
	Greater
	LessEqual
	GreaterEqual
	Equal
	NotEqual
	And
	Xor
	Or
	LogicalAnd
	LogicalOr
	Neg
	Complement
	Not
)

var operators = [...]struct {
	text       string
	precedence uint8
}{
	Mul: {"*", 10}, Div: {"/", 10}, Rem: {"%", 10},
	Add: {"+", 9}, Sub: {"-", 9},
	Shl: {"<<", 8}, Shr: {">>", 8},
	Less: {"<", 7}, Greater: {">", 7}, LessEqual: {"<=", 7}, GreaterEqual: {">=", 7},
	Equal: {"==", 6}, NotEqual: {"!=", 6},
	And: {"&", 5}, Xor: {"^", 4}, Or: {"|", 3},
	LogicalAnd: {"&&", 2}, LogicalOr: {"||", 1},
	Neg: {"-", 11}, Complement: {"~", 11}, Not: {"!", 11},
}

// String gives the operator as C spells it.
func (op Op) String() string { return operators[op].text }

// Precedence is higher for an operator that binds more tightly, and 0 for None.
func (op Op) Precedence() int { return int(operators[op].precedence) }

// IsComparison reports whether op is a relational or equality operator.
func (op Op) IsComparison() bool { return op >= Less && op <= NotEqual }

// IsLogical reports whether op is && or ||.
func (op Op) IsLogical() bool { return op == LogicalAnd || op == LogicalOr }

// IsShift reports whether op is << or >>.
func (op Op) IsShift() bool { return op == Shl || op == Shr }
