package lower

import (
	"slices"
	"strconv"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// privatePrefix starts the name of all that is not linked. Drivers take a bare name such as abs for the C library's.
const privatePrefix = "oclcc."

const entryBlock blockID = 1

// function lowers one function after another, and keeps its buffers between them.
// Index 0 of blocks, edges, definitions and phis is unused, and stands for none.
type function struct {
	module
	frame
	lines

	firstID     spirv.ID
	code        spirv.Code
	prologue    spirv.Code
	decorations []decoration
	at          diag.Pos

	objects   []privateObject
	addresses addresses

	blocks       []block
	edges        []edge
	sorted, path []blockID
	current      blockID
	// entries counts the labels so far that can be reached from outside the statements around them.
	entries   int
	entrances ast.Entrances

	variables    []variable
	definitions  []definition
	phis         []phi
	latePhis     map[phiKey]spirv.ID
	incoming     []spirv.ID
	replacements []spirv.ID // for each id from firstID on
	spilled      bool
}

// frame is the state of one function's body.
type frame struct {
	fn *ast.Func
	// firstLabel is what a Label's Index counts from, and firstCase a Case's.
	firstLabel, firstCase blockID
	breakTo, continueTo   blockID
	// result is where an aggregate is returned.
	result place
}

func (f *function) reset() {
	if f.blocks == nil {
		const room = 32
		f.code = make(spirv.Code, 0, 16*room)
		f.blocks, f.edges = make([]block, 1, room), make([]edge, 1, room)
		f.sorted, f.path = make([]blockID, 0, room), make([]blockID, 0, room)
		f.variables, f.definitions = make([]variable, 0, room), make([]definition, 1, room)
		f.phis, f.incoming = make([]phi, 1, room), make([]spirv.ID, 0, 2*room)
	}
	f.code, f.decorations, f.objects = f.code[:0], f.decorations[:0], f.objects[:0]
	f.blocks, f.edges, f.definitions, f.phis = f.blocks[:1], f.edges[:1], f.definitions[:1], f.phis[:1]
	f.variables, f.incoming, f.replacements, f.latePhis = f.variables[:0], f.incoming[:0], f.replacements[:0], nil
	f.firstID, f.current, f.at, f.spilled = f.b.Bound(), 0, 0, false
}

// add is append that always doubles, which more than halves the memory that a huge function takes.
func add[T any](list []T, element T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, len(list))
	}
	return append(list, element)
}

// enter makes room for a body's variables and labels.
func (f *function) enter(fn *ast.Func) {
	f.frame = frame{fn: fn, firstLabel: blockID(len(f.blocks))}
	f.variables = append(f.variables, make([]variable, fn.NumLocals)...)
	for range fn.NumLabels {
		f.newBlock()
	}
}

func (f *function) lower(r routine) {
	fn, out := r.fn, f.b.Define()
	if fn.Body == nil {
		out = f.b.Declare()
	}
	f.reset()
	f.beginOpen(f.newBlock())
	f.enter(fn)
	f.nameRoutine(r)
	if fn.Body != nil { // a line among the declarations would end their section
		f.locate(fn.At)
		*out = append(*out, f.code...)
	}
	f.b.EmitResult(out, spirv.OpFunction, f.resultType(fn), r.id, spirv.ID(f.control(r)), f.signature(fn))
	f.parameters(out, r)
	if fn.Body != nil {
		f.body()
		f.writeBlocks(out)
	}
	f.b.Emit(out, spirv.OpFunctionEnd)
}

func (f *function) body() {
	f.statement(f.fn.Body)
	f.locate(f.fn.Body.End)
	f.leave(nil)
}

// name gives the name by which the host or another module knows the routine.
func (r routine) name() string {
	switch {
	case r.isEntry && r.fn.IsKernel:
		return r.fn.Name
	case r.isEntry:
		// Intel's runtime finds the kernels of blocks by this pattern.
		return "__oclcc_block_invoke_" + strconv.Itoa(int(r.id)) + "_kernel"
	case r.fn.IsKernel:
		return r.fn.Name + ".call"
	case r.fn.Overloadable:
		return r.fn.Name + "." + r.fn.Type.String()
	}
	return r.fn.Name
}

func (m *module) isLinked(r routine) bool { return r.fn.Body == nil || m.exports(r.fn.Linkage) }

func (m *module) nameRoutine(r routine) {
	switch {
	case r.isEntry:
		m.b.Name(r.id, r.name()) // drivers prefer this name to the entry point's
	case r.fn.Body == nil:
		m.b.Link(r.id, r.name(), spirv.LinkageTypeImport)
	case m.isLinked(r):
		m.b.Link(r.id, r.name(), spirv.LinkageTypeExport)
	default:
		// Drivers merge functions that share a name.
		m.b.Name(r.id, privatePrefix+r.fn.Name+"."+strconv.Itoa(int(r.id)))
	}
}

func (m *module) control(r routine) spirv.FunctionControl {
	switch {
	case r.isEntry:
	case r.fn.AlwaysInline:
		return spirv.FunctionControlInline
	case r.fn.NoInline || m.target.NoOptimize:
		return spirv.FunctionControlDontInline
	case r.fn.Collective == builtins.WorkGroup && r.fn.Body != nil:
		// Intel's CPU runtime leaves a large function with barriers as a call, and then runs it at half the speed.
		return spirv.FunctionControlInline
	}
	return spirv.FunctionControlNone
}

// resultType gives void for an aggregate, which is returned through a pointer that comes before the parameters.
func (m *module) resultType(fn *ast.Func) spirv.ID {
	if fn.Result.IsAggregate() {
		return m.b.Type(spirv.OpTypeVoid)
	}
	return m.typeOf(fn.Result)
}

// parameterType gives a pointer for an aggregate.
func (m *module) parameterType(t *types.Type) spirv.ID {
	if t.IsAggregate() {
		return m.pointerType(types.Private, m.memoryType(t))
	}
	return m.typeOf(t)
}

func (m *module) signature(fn *ast.Func) spirv.ID {
	if len(fn.Params)+int(flagWord(fn.Result.IsAggregate())) > spirv.MaxParameters {
		m.report.Warnf(diag.WarnSPIRVLimit, fn.At, "'%s' has more than %d parameters, which spirv-val and some drivers refuse",
			fn.Name, spirv.MaxParameters)
	}
	mark := len(m.operands)
	m.push(m.resultType(fn))
	if fn.Result.IsAggregate() {
		m.push(m.parameterType(fn.Result))
	}
	for _, p := range fn.Params {
		m.push(m.parameterType(p.Type))
	}
	return m.b.Type(spirv.OpTypeFunction, m.pop(mark)...)
}

func (f *function) parameters(out *spirv.Code, r routine) {
	isPublic := r.isEntry || f.isLinked(r)
	declare := func(t *types.Type, ofAggregate spirv.FunctionParameterAttribute) spirv.ID {
		id := f.b.NewID()
		f.b.EmitResult(out, spirv.OpFunctionParameter, f.parameterType(t), id)
		attribute := func(a spirv.FunctionParameterAttribute) { f.b.Decorate(id, spirv.DecorationFuncParamAttr, spirv.ID(a)) }
		switch {
		case t.Kind == types.Pointer && t.Quals&types.Restrict != 0:
			attribute(spirv.FunctionParameterAttributeNoAlias)
		case !isPublic:
		case t.IsAggregate():
			attribute(ofAggregate)
			f.b.Decorate(id, spirv.DecorationAlignment, spirv.ID(t.Align()))
		case t.IsInteger() && t.Size() < 4 && t.IsSigned():
			attribute(spirv.FunctionParameterAttributeSext)
		case t.IsInteger() && t.Size() < 4:
			attribute(spirv.FunctionParameterAttributeZext)
		}
		return id
	}
	if t := r.fn.Result; t.IsAggregate() {
		f.result = privatePlace(declare(t, spirv.FunctionParameterAttributeSret), t)
	}
	for _, p := range r.fn.Params {
		id := declare(p.Type, spirv.FunctionParameterAttributeByVal)
		if f.target.Debug && p.Name != "" {
			f.b.Name(id, p.Name)
		}
		if r.fn.Body != nil {
			f.bind(p, id, r.isEntry)
		}
	}
}

// bind gives a parameter its argument. That of an aggregate points to a copy that the caller made.
func (f *function) bind(p *ast.Var, argument spirv.ID, fromHost bool) {
	if !p.Type.IsAggregate() {
		f.initialiseVariable(p, argument)
		return
	}
	from := privatePlace(argument, p.Type)
	if fromHost {
		from.align = min(from.align, f.driverAlign(p.Type))
	}
	if int64(p.Align) > from.align {
		f.copyObject(f.variablePlace(p), from)
		return
	}
	v := &f.variables[variableOf(p)]
	v.pointer, v.align = argument, from.align
}
