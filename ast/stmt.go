package ast

import "github.com/oclcc/oclcc/diag"

// Located is the part that all statements share.
type Located struct{ At diag.Pos }

// Pos gives the statement's first token.
func (l *Located) Pos() diag.Pos { return l.At }

// Block is a sequence of statements, and a scope. An empty statement is an empty Block.
type Block struct {
	Located
	// End is the closing brace.
	End   diag.Pos
	Stmts []Node
}

// Decl is the declaration of a variable in a function. Reaching it initialises a private variable that has an Init.
type Decl struct {
	Located
	Var *Var
}

// If chooses a branch. Else may be nil.
type If struct {
	Located
	Cond       Expr
	Then, Else Node
}

// Loop is a for, while or do statement. Init (a Block of declarations, or an expression), Cond and Post may be nil.
type Loop struct {
	Located
	// TestLast marks a do statement.
	TestLast bool
	// Unroll is 0 for no hint, UnrollFully, 1 for no unrolling, or the number of iterations to unroll.
	Unroll     int32
	Init       Node
	Cond, Post Expr
	Body       Node
}

// UnrollFully is the Unroll of a hint that gives no number.
const UnrollFully = -1

// Switch jumps to the Case that has Tag's value, which is of an integer type from int up.
type Switch struct {
	Located
	Tag  Expr
	Body Node
	// Cases are the labels in Body at any depth, in source order, the default among them.
	Cases []*Case
}

// Case marks a place among the statements of a Block. Value is wrapped to the type of its switch's Tag.
type Case struct {
	Located
	IsDefault bool
	// Index is the label's place in its switch's Cases.
	Index int
	Value uint64
}

// Label marks a place among the statements of a Block.
type Label struct {
	Located
	// Index is below its function's NumLabels.
	Index int
	Name  string
}

// Goto jumps to a label.
type Goto struct {
	Located
	Label *Label
}

// Break leaves the innermost Loop or Switch.
type Break struct{ Located }

// Continue starts the next round of the innermost Loop.
type Continue struct{ Located }

// Return leaves the function. Value is nil in a function that returns void.
type Return struct {
	Located
	Value Expr
}
