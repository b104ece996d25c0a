package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// static is a variable outside functions. Its pointee is the type of its initialiser, which for a union, say, is not
// that of the variable. Its id is 0 while the initialiser is being made.
type static struct{ id, pointee spirv.ID }

// staticImage names an unnamed constant variable.
type staticImage struct {
	value spirv.ID
	align int64
}

// addGlobal adds a variable outside functions. The initialiser may be 0.
func (m *module) addGlobal(space types.Space, pointee, initialiser spirv.ID, align int64) spirv.ID {
	id := m.b.NewID()
	m.b.Variable(id, m.pointerType(space, pointee), storageClass(space), initialiser)
	m.globals = append(m.globals, id)
	m.b.Decorate(id, spirv.DecorationAlignment, spirv.ID(align))
	if space == types.Constant {
		m.b.Decorate(id, spirv.DecorationConstant) // without it, PoCL's printf prints garbage
	}
	return id
}

func (m *module) static(v *ast.Var) static {
	s, known := m.statics[v]
	if known {
		if s.id == 0 {
			m.report.Errorf(v.At, "the initialiser of '%s' leads back to its own address, which SPIR-V cannot express", v.Name).
				Notef(0, "set the pointer in a kernel, or store an index in its place")
		}
		return s
	}
	if m.statics == nil {
		m.statics = map[*ast.Var]static{}
	}
	m.statics[v] = static{}
	initial := datum{typ: m.memoryType(v.Type)}
	if !v.Undefined {
		initial = m.datum(v.Init, v.Type, false)
	}
	s = static{m.addGlobal(v.Type.Space, initial.typ, initial.id, v.Alignment()), initial.typ}
	switch {
	case v.Undefined:
		m.b.Link(s.id, v.Name, spirv.LinkageTypeImport)
	case m.exports(v.Linkage):
		m.b.Link(s.id, v.Name, spirv.LinkageTypeExport)
	case v.Name != "":
		m.b.Name(s.id, privatePrefix+v.Name)
	}
	m.statics[v] = s
	return s
}

// constantCopy gives a variable in constant memory that holds d.
func (m *module) constantCopy(d datum, align int64) static {
	key := staticImage{d.id, align}
	if m.images[key] == 0 {
		if m.images == nil {
			m.images = map[staticImage]spirv.ID{}
		}
		m.images[key] = m.addGlobal(types.Constant, d.typ, d.id, align)
	}
	return static{m.images[key], d.typ}
}

func (m *module) stringLiteral(s *ast.String) static {
	return m.constantCopy(m.datum(s, s.T, false), 1)
}

// input loads a built-in variable.
func (f *function) input(builtIn spirv.BuiltIn, typ spirv.ID) spirv.ID {
	for _, in := range f.inputs {
		if in.builtIn == builtIn {
			return f.op(spirv.OpLoad, typ, in.id)
		}
	}
	id := f.b.NewID()
	f.b.Variable(id, f.b.TypePointer(spirv.StorageClassInput, typ), spirv.StorageClassInput, 0)
	f.b.Decorate(id, spirv.DecorationBuiltIn, spirv.ID(builtIn))
	f.b.Decorate(id, spirv.DecorationConstant)
	f.inputs, f.globals = append(f.inputs, input{builtIn, id}), append(f.globals, id)
	return f.op(spirv.OpLoad, typ, id)
}
