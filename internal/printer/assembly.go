package printer

import "github.com/oclcc/oclcc/ast"

// assembly writes a statement of inline assembly, less its semicolon.
func (p *printer) assembly(n *ast.Assembly) {
	p.write("__asm__ ")
	if n.Volatile {
		p.write("volatile ")
	}
	p.write("(")
	p.stringLiteral(n.Text)
	if !n.Basic {
		p.assemblyOperands(n.Operands, true)
		p.assemblyOperands(n.Operands, false)
	}
	for i, clobber := range n.Clobbers {
		if p.separate(i); i == 0 {
			p.write(" : ")
		}
		p.stringLiteral(clobber)
	}
	p.write(")")
}

func (p *printer) assemblyOperands(operands []ast.AssemblyOperand, outputs bool) {
	p.write(" :")
	separator := " "
	for _, operand := range operands {
		if operand.IsOutput() != outputs {
			continue
		}
		if p.write(separator); operand.Name != "" {
			p.write("[", operand.Name, "] ")
		}
		p.stringLiteral(operand.Constraint)
		p.write("(")
		p.exact(operand.X)
		p.write(")")
		separator = ", "
	}
}
