package spirv

import "slices"

// Separable reports whether [View.Cut] can tell what each kernel needs. It cannot in a module that has instructions
// outside the grammar, or decoration groups.
func (v *View) Separable() bool {
	known := func(in Instruction) bool {
		switch op := in.Op(); op {
		case OpDecorationGroup:
			return false
		case OpExtInst:
			return in.Operand(3) == v.stdSet
		default:
			return op.entry() != nil
		}
	}
	for _, section := range v.sections[:secDeclarations] {
		for in := range section.Instructions() {
			if !known(in) {
				return false
			}
		}
	}
	for _, f := range v.Functions {
		for _, in := range f.Instructions() {
			if !known(in) {
				return false
			}
		}
	}
	return true
}

// Needed returns, by id, what the roots need: their own values, and the functions, variables, constants and types that
// they reach.
func (v *View) Needed(roots ...*Function) []bool {
	needed := make([]bool, v.bound)
	var pending []ID
	need := func(id *ID) {
		if *id < v.bound && !needed[*id] {
			if needed[*id] = true; v.BlockOf(*id) == nil {
				pending = append(pending, *id)
			}
		}
	}
	follow := func(in Instruction) {
		id, typ := in.Result()
		needed[id] = true
		need(&typ)
		v.Operands(in, need)
	}
	for _, f := range roots {
		need(&f.ID)
	}
	// Any decoration or mode may stay, so the few constants that they name do.
	for _, section := range [...]int{secExecutionModes, secSources, secAnnotations} {
		for in := range v.sections[section].Instructions() {
			if op := in.Op(); op == OpExecutionModeId || op == OpDecorateId || op == OpSource {
				v.Operands(in, func(id *ID) {
					if id != &in[1] {
						need(id)
					}
				})
			}
		}
	}
	for len(pending) > 0 {
		id := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		f := v.Function(id)
		if f == nil {
			follow(v.Definition(id))
			continue
		}
		for _, in := range f.Head {
			follow(in)
		}
		for b, in := range f.Instructions() {
			needed[b.Label] = true
			follow(in)
		}
	}
	return needed
}

// Cut returns a module of the kernels and all that they reach, which includes the kernels that they enqueue. It leaves
// the view as it is, so several cuts can be made at once.
func (v *View) Cut(kernels ...*Function) []byte {
	needed := v.Needed(kernels...)
	has := func(id ID) bool { return id < v.bound && needed[id] }
	code := Code{magic, ID(v.version), 0, v.bound, 0}
	for _, section := range v.sections[:secDeclarations] {
		for in := range section.Instructions() {
			if subject := subjectOf(in); subject != 0 && !has(subject) {
				continue
			}
			if in.Op() == OpEntryPoint {
				in = withInterface(in, has)
			}
			code = append(code.reserve(len(in)), in...)
		}
	}
	for _, f := range v.Functions {
		if needed[f.ID] {
			f.write(func(in Instruction) { code = append(code.reserve(len(in)), in...) })
		}
	}
	return appendWords(make([]byte, 0, 4*len(code)), code)
}

// subjectOf returns the id that an instruction outside functions defines or is about, or 0 if it concerns the module.
func subjectOf(in Instruction) ID {
	switch in.Op() {
	case OpEntryPoint:
		return in.Operand(2)
	case OpExecutionMode, OpExecutionModeId, OpName, OpMemberName, OpDecorate, OpMemberDecorate, OpDecorateId,
		OpDecorateString, OpMemberDecorateString, OpTypeForwardPointer, OpLine:
		return in.Operand(1)
	case OpExtInstImport:
		return 0
	}
	id, _ := in.Result()
	return id
}

// withInterface returns an OpEntryPoint less the variables that are gone, since it may list more than it uses.
func withInterface(entry Instruction, has func(ID) bool) Instruction {
	start := entry.stringEnd(3)
	kept := slices.DeleteFunc(slices.Clone(entry[start:]), func(id ID) bool { return !has(id) })
	entry = slices.Concat(entry[:start], kept)
	entry[0] = ID(len(entry))<<16 | ID(OpEntryPoint)
	return entry
}
