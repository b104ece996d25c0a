package printer

import (
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// A static is the state of a variable that lives as long as the program.
type static struct {
	name string
	// exported is set when the variable must have external linkage.
	exported bool
	declared bool
}

func (p *printer) staticVariable(v *ast.Var) {
	s := p.statics[v]
	s.declared = true
	if v.Undefined {
		p.externDeclaration(v)
		return
	}
	if v.Init != nil {
		p.declareReferents(v.Init)
	}
	p.write("\n")
	if !s.exported {
		p.write("static ")
	}
	p.variable(v, s.name)
	if v.Init == nil && v.Type.Space == types.Constant {
		p.write(" = ")
		p.zero(v.Type)
	}
	p.write(";\n")
}

// declareReferents declares the variables that an initialiser points to ahead of their definitions.
func (p *printer) declareReferents(init ast.Expr) {
	if !init.Type().Holds(types.Pointer) {
		return
	}
	ast.Inspect(init, func(n ast.Node) bool {
		if ref, ok := n.(*ast.VarRef); ok && !p.statics[ref.Var].declared {
			p.statics[ref.Var].declared, p.statics[ref.Var].exported = true, true
			p.externDeclaration(ref.Var)
		}
		return true
	})
}

func (p *printer) externDeclaration(v *ast.Var) {
	p.write("\nextern ")
	p.declaration(v.Type, p.statics[v].name)
	p.write(";\n")
}

// variable writes a definition, less its semicolon.
func (p *printer) variable(v *ast.Var, name string) {
	p.declaration(v.Type, name)
	if v.Alignment() > v.Type.Align() {
		p.aligned(v.Alignment())
	}
	p.optionalInitializer(v)
}

func (p *printer) optionalInitializer(v *ast.Var) {
	if v.Init != nil {
		p.write(" = ")
		p.initializer(v.Init)
	} else if startsUnset(v) && v.Type.Size() <= mostCleared {
		p.write(" = ")
		p.zero(v.Type)
	}
}

// nameLocal brings a variable into scope. Its type comes first, so that a typedef keeps a name that both want.
func (p *printer) nameLocal(v *ast.Var) string {
	p.declareType(v.Type, true)
	p.locals[v.Index] = p.ordinary.takeInScope(v.Name)
	return p.locals[v.Index]
}

func (p *printer) function(f *ast.Func) {
	p.declared[f] = true
	// A compiler refuses to have its builtins declared.
	if f.Body == nil && f.InDriver && (p.primitive(f.Name) || strings.HasPrefix(f.Name, "__builtin_") || strings.HasPrefix(f.Name, "__nvvm_")) {
		return
	}
	p.locals, p.labels = make([]string, max(f.NumLocals, len(f.Params))), make([]string, f.NumLabels)
	defer p.ordinary.leave(p.ordinary.enter())
	defer p.tags.leave(p.tags.enter())

	p.heading(f)
	if f.Body == nil {
		if f.Label != "" {
			p.write(" __asm__(")
			p.stringLiteral(f.Label)
			p.write(")")
		}
		p.write(";\n")
		return
	}
	p.write("\n{")
	if f.NoContract {
		p.write("\n#pragma OPENCL FP_CONTRACT OFF")
	}
	p.statements(f.Body)
	p.write("\n}\n")
}

// heading writes all that comes before a function's body.
func (p *printer) heading(f *ast.Func) {
	p.write("\n")
	if p.isExported(f) && isReserved(f.Name) {
		p.write("#undef ", f.Name, "\n")
	}
	p.attributes(f)
	switch {
	case f.IsKernel:
		p.write("kernel ")
	case !p.isExported(f):
		p.write("static ")
	}
	if f.Inline && !p.isExported(f) {
		p.write("inline ")
	}
	p.declaration(f.Result.Unqualified(), p.signature(f))
}

// signature gives the function's name and parameters, around which the result's type is written.
func (p *printer) signature(f *ast.Func) string {
	start := len(p.out)
	p.write(p.funcs[f], "(")
	for i, param := range f.Params {
		p.separate(i)
		p.declaration(param.Type, p.nameLocal(param))
	}
	if len(f.Params) == 0 {
		p.write("void")
	}
	p.write(")")
	text := string(p.out[start:])
	p.out = p.out[:start]
	return text
}

// separate writes the comma before item i of a list.
func (p *printer) separate(i int) {
	if i > 0 {
		p.write(", ")
	}
}

func (p *printer) attributes(f *ast.Func) {
	p.sizeAttribute("reqd_work_group_size", f.RequiredWorkGroupSize)
	p.sizeAttribute("work_group_size_hint", f.WorkGroupSizeHint)
	if f.VecTypeHint != nil {
		p.write("__attribute__((vec_type_hint(")
		p.declaration(f.VecTypeHint.Bare(), "")
		p.write(")))\n")
	}
	if f.RequiredSubGroupSize != 0 {
		p.write("__attribute__((intel_reqd_sub_group_size(")
		p.number(int64(f.RequiredSubGroupSize))
		p.write(")))\n")
	}
	for _, text := range f.Vendor {
		p.write("__attribute__((", text, "))\n")
	}
	switch {
	case f.NoInline:
		p.write("__attribute__((noinline))\n")
	case f.AlwaysInline:
		p.write("__attribute__((always_inline))\n")
	}
	if f.Overloadable && !f.IsKernel && p.isExported(f) {
		p.write("__attribute__((overloadable))\n")
	}
}

func (p *printer) sizeAttribute(name string, sizes [3]uint32) {
	if sizes[0] == 0 {
		return
	}
	p.write("__attribute__((", name, "(")
	for i, size := range sizes {
		p.separate(i)
		p.number(int64(size))
	}
	p.write(")))\n")
}
