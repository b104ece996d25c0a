package rewrite

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// A spaceSet has the address spaces into which a generic pointer may point. It is empty for one that is always null.
type spaceSet uint8

const (
	inPrivate spaceSet = 1 << types.Private
	inGlobal  spaceSet = 1 << types.Global
	inLocal   spaceSet = 1 << types.Local
	anywhere           = inPrivate | inGlobal | inLocal
)

// space gives the space to declare such a pointer in, which is Generic if only the run time can tell.
func (s spaceSet) space() types.Space {
	switch s {
	case 0, inGlobal:
		return types.Global
	case inPrivate:
		return types.Private
	case inLocal:
		return types.Local
	}
	return types.Generic
}

// A holder is a place, or many, in which pointers are kept.
type holder struct {
	spaces spaceSet
	// readers are the flows that have looked at spaces since it last grew.
	readers []*task
}

// A task is one flow in one instance.
type task struct {
	*flow
	instance  *instance
	isPending bool
}

// maxInstances is the number of copies of one function after which further calls share a copy that takes any space.
const maxInstances = 32

// An inference finds the spaces of every generic pointer, whatever the order of the statements.
//
// It keeps a set for each place that holds pointers. Variables and results have their own in each instance of a
// function, and a struct member has one for all structs of its type. Whatever can be reached through a pointer
// shares one set, memory, so no aliasing has to be understood.
type inference struct {
	*supplier
	funcs  map[*ast.Func]*spaceFacts
	fields map[*types.Field]*holder
	memory holder
	// integers has the spaces of the pointers that become integers, and castsBack is set if any integer becomes a pointer.
	integers  holder
	castsBack bool
	exposed   map[*types.Record]bool
	// pending has the flows whose sources have grown, and running is the one that is being followed.
	pending []*task
	running *task
}

// An instance is a function, for certain spaces of its generic parameters.
type instance struct {
	*inference
	facts *spaceFacts
	// vars has the holder of each local, by index.
	vars   []holder
	result holder
	// rewritten is the function that has been made for it.
	rewritten *ast.Func
}

// solveAll grows the sets until every flow in the program is accounted for.
func (in *inference) solveAll() {
	for _, f := range in.program.Funcs {
		if in.isEntry(f) {
			in.instanceOf(f, nil)
		}
	}
}

// instanceOf gives the solved instance of f for these spaces of its generic parameters; nil stands for any spaces.
func (in *inference) instanceOf(f *ast.Func, args []spaceSet) *instance {
	facts := in.funcs[f]
	if args == nil {
		args = make([]spaceSet, len(facts.genericParams))
		for i := range args {
			args[i] = anywhere
		}
	} else if f.Body == nil || len(facts.instances) >= maxInstances && facts.instances[keyOf(args)] == nil {
		return in.instanceOf(f, nil)
	}
	inst := facts.instances[keyOf(args)]
	if inst == nil {
		inst = &instance{inference: in, facts: facts, vars: make([]holder, max(f.NumLocals, len(f.Params)))}
		facts.instances[keyOf(args)] = inst
		for i, param := range facts.genericParams {
			inst.grow(inst.variableHolder(param), args[i])
		}
		if f.Body == nil || in.isEntry(f) {
			inst.result.spaces = anywhere
		}
		inst.solve()
	}
	return inst
}

func keyOf(args []spaceSet) string {
	key := make([]byte, len(args))
	for i, set := range args {
		key[i] = byte(set)
	}
	return string(key)
}

// solve follows each flow of a new instance, and then any that its results reach. A set grows at most three times,
// so the work is in step with the size of the program.
func (i *instance) solve() {
	caller, base := i.running, len(i.pending)
	tasks := make([]task, len(i.facts.flows))
	for n := range tasks {
		tasks[n] = task{flow: &i.facts.flows[n], instance: i}
		tasks[n].run()
	}
	for len(i.pending) > base {
		next := i.pending[len(i.pending)-1]
		i.pending = i.pending[:len(i.pending)-1]
		next.run()
	}
	i.running = caller
}

func (t *task) run() {
	i := t.instance
	i.running, t.isPending = t, false
	switch {
	case t.place == nil:
		i.callee(t.value.(*ast.Call))
	case t.value == nil:
		i.grow(t.place(i), inGlobal)
	default:
		i.grow(t.place(i), i.pointsTo(t.value))
	}
}

func (in *inference) read(place *holder) spaceSet {
	if in.running != nil {
		place.readers = append(place.readers, in.running)
	}
	return place.spaces
}

func (in *inference) grow(place *holder, more spaceSet) {
	if place.spaces|more == place.spaces {
		return
	}
	place.spaces |= more
	for _, reader := range place.readers {
		if !reader.isPending {
			reader.isPending, in.pending = true, append(in.pending, reader)
		}
	}
	place.readers = nil
}

func (i *instance) callee(call *ast.Call) *instance {
	params := i.funcs[call.Func].genericParams
	args := make([]spaceSet, len(params))
	for n, param := range params {
		if args[n] = i.pointsTo(call.Args[param.Index]); args[n].space() == types.Generic {
			args[n] = anywhere
		}
	}
	return i.instanceOf(call.Func, args)
}

func (i *instance) variableHolder(v *ast.Var) *holder {
	if v.IsStatic() || i.facts.exposed[v.Index] {
		return &i.memory
	}
	return &i.vars[v.Index]
}

func (in *inference) fieldHolder(record *types.Type, index int) *holder {
	field := &record.Record.Fields[index]
	if in.fields[field] == nil {
		in.fields[field] = &holder{}
		if in.target.Library {
			in.fields[field] = &in.memory
		}
	}
	return in.fields[field]
}

// holderOf gives the holder of the pointer, or array of pointers, that e designates.
func (i *instance) holderOf(e ast.Expr) *holder {
	switch e := wholeArray(e).(type) {
	case *ast.VarRef:
		return i.variableHolder(e.Var)
	case *ast.CompoundLit:
		return i.variableHolder(e.Var)
	case *ast.Member:
		return i.fieldHolder(e.X.Type(), e.Field.Index)
	}
	return &i.memory
}

// wholeArray gives the whole array of which e is an element, or else e.
func wholeArray(e ast.Expr) ast.Expr {
	for {
		index, ok := e.(*ast.Index)
		if !ok || index.X.Type().Kind != types.Array {
			return e
		}
		e = index.X
	}
}

// pointsTo gives the spaces of a pointer's value.
func (i *instance) pointsTo(e ast.Expr) spaceSet {
	if c, ok := e.(*ast.Const); ok && c.Bits == 0 {
		return 0
	}
	if space := e.Type().Elem.Space; space != types.Generic {
		return 1 << space
	}
	switch e := e.(type) {
	case *ast.Const:
		return inGlobal
	case *ast.AddrOf:
		return i.liesIn(e.X)
	case *ast.Convert:
		return i.convertedPointsTo(e.X)
	case *ast.Binary:
		return i.pointsTo(e.X)
	case *ast.IncDec:
		return i.pointsTo(e.X)
	case *ast.Assign:
		return i.pointsTo(e.X)
	case *ast.Conditional:
		return i.pointsTo(e.Then) | i.pointsTo(e.Else)
	case *ast.Comma:
		return i.pointsTo(e.Y)
	case *ast.StmtExpr:
		return i.pointsTo(e.Value)
	case *ast.Call:
		return i.read(&i.callee(e).result)
	case *ast.BuiltinCall:
		return i.pointsTo(e.Args[0]) // memcpy and memset
	}
	return i.read(i.holderOf(e))
}

func (i *instance) convertedPointsTo(from ast.Expr) spaceSet {
	switch from.Type().Kind {
	case types.Array:
		return i.liesIn(from)
	case types.Pointer:
		return i.pointsTo(from)
	}
	// An address from the host is a global one.
	return i.read(&i.integers) | inGlobal
}

// liesIn gives the spaces in which an object may be.
func (i *instance) liesIn(e ast.Expr) spaceSet {
	if space := e.Type().Space; space != types.Generic {
		return 1 << max(space, types.Private)
	}
	for {
		whole := *containerOf(e)
		if whole.Type().Kind == types.Pointer {
			return i.pointsTo(whole)
		}
		e = whole
	}
}

// containerOf gives the operand of an lvalue that is reached through a pointer: that pointer, or the object that e is part of.
func containerOf(e ast.Expr) *ast.Expr {
	switch e := e.(type) {
	case *ast.Index:
		return &e.X
	case *ast.Member:
		return &e.X
	case *ast.Swizzle:
		return &e.X
	}
	return &e.(*ast.Deref).X
}

func isGenericPointer(t *types.Type) bool {
	return t.Kind == types.Pointer && t.Elem.Space == types.Generic
}

// mentionsGeneric reports whether the generic space appears in t, outside records.
func mentionsGeneric(t *types.Type) bool {
	for t.Space != types.Generic && (t.Kind == types.Pointer || t.Kind == types.Array) {
		t = t.Elem
	}
	return t.Space == types.Generic
}
