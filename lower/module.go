package lower

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// Module gives the SPIR-V for a linked program, with each string of descriptor as an OpString.
// It gives nil after reporting an error.
func Module(p *ast.Program, t *target.Target, descriptor []string, r *diag.Reporter) []byte {
	addressing := spirv.AddressingModelPhysical64
	if t.AddressBits == 32 {
		addressing = spirv.AddressingModelPhysical32
	}
	f := &function{module: module{b: spirv.NewBuilder(addressing), target: t, types: p.Types, report: r}}
	for _, text := range descriptor {
		f.b.String(text)
	}
	// Drivers choose their routines for pipes and groups by this version.
	f.b.Source(spirv.SourceLanguageOpenCL_C, uint32(t.Std/100*100000+t.Std/10%10*1000))

	f.noContract = withoutContraction(p.Funcs)
	f.addRoots(p)
	for i := 0; i < len(f.routines) && !r.HasErrors(); i++ {
		f.lower(f.routines[i])
	}
	if f.widensGroupScope {
		f.b.String(spirv.WideGroupScope)
	}
	f.addTrapMark()
	f.addEntryPoints()
	if r.HasErrors() {
		return nil
	}
	data, err := f.b.Bytes()
	if err != nil {
		r.Errorf(0, "%v", err)
	}
	return data
}

// MaxBlocks bounds the basic blocks of a module, and so the memory that its workarounds take.
const MaxBlocks = 1 << 19

// module is the state that lasts from one function to the next.
type module struct {
	b      *spirv.Builder
	target *target.Target
	types  *types.Universe
	report *diag.Reporter

	routines   []routine // in order of first use; those not yet lowered are at the end
	routineIDs map[routineKey]spirv.ID
	trapMark   spirv.ID
	written    int // blocks

	narrow  [2][]spirv.ID // the constants of tables of 8 and 16 bits, by value
	scalars [types.Double + 1]spirv.ID
	records map[*types.Record]*record

	statics map[*ast.Var]static
	images  map[staticImage]spirv.ID
	inputs  []input
	globals []spirv.ID // every variable outside functions

	// operands is a stack on which lists of operands are gathered.
	operands      []spirv.ID
	versionPassed bool
	// widensGroupScope is set once an atomic has the work-group's scope for want of a wider one.
	widensGroupScope bool
	noContract       map[*ast.Func]bool
}

// routineKey names a SPIR-V function. An entry point cannot be called, so a kernel may be lowered both ways.
type routineKey struct {
	fn      *ast.Func
	isEntry bool
}

type routine struct {
	routineKey
	id spirv.ID
}

type input struct {
	builtIn spirv.BuiltIn
	id      spirv.ID
}

func (m *module) addRoots(p *ast.Program) {
	m.routines = make([]routine, 0, len(p.Funcs))
	m.routineIDs = make(map[routineKey]spirv.ID, len(p.Funcs))
	for _, fn := range p.Funcs {
		if fn.Body != nil && fn.IsKernel {
			m.routineID(fn, true)
		}
		if fn.Body != nil && m.exports(fn.Linkage) {
			m.routineID(fn, false)
		}
	}
	for _, v := range p.Globals {
		// The host can see a program's global variables, at least by their total size.
		if !v.Undefined && (m.exports(v.Linkage) || v.Type.Space == types.Global) {
			m.static(v)
		}
	}
}

func (m *module) exports(linkage ast.Linkage) bool {
	return m.target.Library && linkage == ast.External
}

// routineID gives the id of a function, and sees that it is lowered.
func (m *module) routineID(fn *ast.Func, isEntry bool) spirv.ID {
	key := routineKey{fn, isEntry}
	id := m.routineIDs[key]
	if id == 0 {
		id = m.b.NewID()
		m.routineIDs[key] = id
		m.routines = append(m.routines, routine{key, id})
	}
	return id
}

// blockKernel gives the entry point that runs a block's function.
func (m *module) blockKernel(fn *ast.Func) spirv.ID { return m.routineID(fn, true) }

func (m *module) addEntryPoints() {
	for _, r := range m.routines {
		if r.isEntry {
			m.executionModes(r)
		}
	}
	// The modes may have raised the version, which decides what an interface lists. It may list more than is used.
	used := m.globals
	if version, _ := m.b.Version(); version < spirv.Version1_4 {
		used = m.operands[:0]
		for _, in := range m.inputs {
			used = append(used, in.id)
		}
	}
	for _, r := range m.routines {
		if r.isEntry {
			m.b.EntryPoint(r.id, r.name(), used...)
		}
	}
}

// withoutContraction gives the functions that can reach code under FP_CONTRACT OFF. SPIR-V sets that for a whole kernel.
func withoutContraction(funcs []*ast.Func) map[*ast.Func]bool {
	found := map[*ast.Func]bool{}
	isFound := func(call ast.CallSite) bool { return found[call.Func] }
	// Callees come first, so only a block that enqueues its own function takes a further round.
	for known := -1; known < len(found); {
		known = len(found)
		for _, fn := range funcs {
			if fn.NoContract || len(found) > 0 && slices.ContainsFunc(fn.Calls, isFound) {
				found[fn] = true
			}
		}
	}
	return found
}

func (m *module) executionModes(r routine) {
	sizes := func(mode spirv.ExecutionMode, size [3]uint32) {
		if size[0] != 0 {
			m.b.ExecutionMode(r.id, mode, spirv.ID(size[0]), spirv.ID(size[1]), spirv.ID(size[2]))
		}
	}
	sizes(spirv.ExecutionModeLocalSize, r.fn.RequiredWorkGroupSize)
	sizes(spirv.ExecutionModeLocalSizeHint, r.fn.WorkGroupSizeHint)
	if size := r.fn.RequiredSubGroupSize; size != 0 {
		m.b.ExecutionMode(r.id, spirv.ExecutionModeSubgroupSize, spirv.ID(size))
		m.checkVersion(r.fn.At, "a required sub-group size")
	}
	if hint := r.fn.VecTypeHint; hint != nil && hint.Lane().IsArithmetic() {
		m.b.ExecutionMode(r.id, spirv.ExecutionModeVecTypeHint, vecTypeHint(hint))
	}
	if m.noContract[r.fn] {
		m.b.ExecutionMode(r.id, spirv.ExecutionModeContractionOff)
	}
}

// vecTypeHint numbers the four integer widths and then the three floating ones, with the lanes in the high half.
func vecTypeHint(t *types.Type) spirv.ID {
	lane := t.Lane()
	code := spirv.ID(max(lane.Kind, types.Char)-types.Char) / 2
	if lane.IsFloat() {
		code = 4 + spirv.ID(lane.Kind-types.Half)
	}
	return spirv.ID(t.Len)<<16 | code
}

// checkVersion reports the first thing to take the module past the target's SPIR-V version.
func (m *module) checkVersion(at diag.Pos, what string) {
	version, feature := m.b.Version()
	if limit := spirv.Version(m.target.MaxSPIRV); version > limit && !m.versionPassed {
		m.versionPassed = true
		m.report.Errorf(at, "%s needs SPIR-V %v for %s, but the target takes at most %v (use --spirv-version=%[2]v)",
			what, version, feature, limit)
	}
}

// pop removes the operands gathered since the stack was mark long. They are valid until the next is pushed.
func (m *module) pop(mark int) []spirv.ID {
	operands := m.operands[mark:]
	m.operands = m.operands[:mark]
	return operands
}

func (m *module) push(id spirv.ID) {
	if m.operands == nil {
		m.operands = make([]spirv.ID, 0, 64)
	}
	m.operands = append(m.operands, id)
}
