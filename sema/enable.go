package sema

import (
	"fmt"
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// Condition is an enable_if attribute: a function can be called only where that is known to hold for the arguments.
type Condition struct {
	// params stand for the function's parameters in test. They are constants, whose values a call supplies.
	params  []*ast.Var
	test    ast.Expr
	message string
	// earlier is the declaration's previous condition, or nil.
	earlier *Condition
}

// BeginCondition starts the condition of a function with these parameters.
func (c *Checker) BeginCondition(params []Param) *Condition {
	cond := &Condition{}
	c.OpenScope()
	c.inCondition = true
	for i, p := range params {
		v := &ast.Var{Type: c.types.Qualify(p.Type, types.Const, types.Constant), At: p.At, Index: int32(i), IsParam: true}
		if cond.params = append(cond.params, v); p.Sym != 0 {
			c.bind(symbol{Name: p.Name, variable: v})
		}
	}
	return cond
}

// EndCondition adds enable_if(test, message) to the attributes.
func (c *Checker) EndCondition(a *Attributes, cond *Condition, test ast.Expr, message string) {
	c.CloseScope()
	c.inCondition = false
	cond.test, cond.message, cond.earlier = c.Condition(test), message, a.condition
	a.condition = cond
}

// key is the same for conditions that are spelled alike, as those of a prototype and its definition are.
func (cond *Condition) key() string {
	var key strings.Builder
	for ; cond != nil; cond = cond.earlier {
		ast.Inspect(cond.test, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.Const:
				fmt.Fprint(&key, n.Bits)
			case *ast.VarRef:
				fmt.Fprint(&key, n.Var.Name, n.Var.Index)
			case *ast.Unary:
				fmt.Fprint(&key, n.Op)
			case *ast.Binary:
				fmt.Fprint(&key, n.Op)
			}
			fmt.Fprintf(&key, "%T", n)
			return true
		})
	}
	return key.String()
}

// unmet gives the condition of f that does not hold for the arguments, or nil. They must suit its parameters.
func (c *Checker) unmet(f *ast.Func, args []ast.Expr) *Condition {
	for cond := c.conditions[f]; cond != nil; cond = cond.earlier {
		for i, v := range cond.params[:min(len(args), len(cond.params))] {
			if v.Init = nil; v.Type.Lane().IsArithmetic() && args[i].Type().Lane().IsArithmetic() {
				if value := c.evaluate(args[i]); value != nil {
					v.Init = c.convert(value, v.Type)
				}
			}
		}
		if k, ok := c.evaluate(cond.test).(*ast.Const); !ok || k.IsZero() {
			return cond
		}
	}
	return nil
}

// noteCandidate says of a function that a call cannot use where it is declared, or what it asks for.
func (c *Checker) noteCandidate(m *diag.Message, f *ast.Func) {
	if cond := c.conditions[f]; cond != nil {
		m.Notef(f.At, "a form of type '%s' is declared here, with the condition \"%s\"", f.Type, cond.message)
	} else {
		m.Notef(f.At, "a form of type '%s' is declared here", f.Type)
	}
}
