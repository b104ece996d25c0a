package ast

// Assembly is a statement of inline assembly, in GCC's form. Only the driver that builds the source form can read its Text.
type Assembly struct {
	Located
	Text     string
	Volatile bool
	// Basic marks a statement without colons, in whose Text a percent sign stands for itself.
	Basic bool
	// Operands has the outputs, which are lvalues, and then the inputs.
	Operands []AssemblyOperand
	Clobbers []string
}

// AssemblyOperand is [Name] "Constraint" (X). Name may be empty.
type AssemblyOperand struct {
	Name, Constraint string
	X                Expr
}

// IsOutput reports whether the statement writes the operand.
func (o *AssemblyOperand) IsOutput() bool {
	return o.Constraint != "" && (o.Constraint[0] == '=' || o.Constraint[0] == '+')
}
