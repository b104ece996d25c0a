package spirv

// TrapName is the OpName of an empty function that oclcc calls where a work-item traps, before it stops.
const TrapName = "oclcc.trap"

// WideGroupScope is an OpString in a module of oclcc's for a device that has no wider scope than the work-group. There
// that scope stands for the whole device, as it does for the atomics of OpenCL C 1.2.
const WideGroupScope = "oclcc.wide-group-scope"

// Calls returns the instructions that named another function when f was last refreshed. The list is shared.
func (f *Function) Calls() []Use { return f.calls }

// Callees returns the functions that f calls or enqueues, each once. The list is shared.
func (f *Function) Callees() []*Function {
	if f.callees != nil {
		return f.callees
	}
	f.callees = []*Function{}
	f.view.searches++
	for _, call := range f.calls {
		if callee := f.view.Callee(call.Instruction); callee != nil && callee.lastSearch != f.view.searches {
			f.callees, callee.lastSearch = append(f.callees, callee), f.view.searches
		}
	}
	return f.callees
}

// Callee returns the function that an instruction calls, enqueues or asks about, or nil.
func (v *View) Callee(in Instruction) *Function {
	if at := in.Op().calleeWord(); at != 0 {
		return v.Function(in.Operand(at))
	}
	return nil
}

func (op Op) calleeWord() int {
	switch op {
	case OpFunctionCall, OpGetKernelWorkGroupSize, OpGetKernelPreferredWorkGroupSizeMultiple, OpGetKernelMaxNumSubgroups:
		return 3
	case OpGetKernelNDrangeSubGroupCount, OpGetKernelNDrangeMaxSubGroupSize, OpGetKernelLocalSizeForSubgroupCount:
		return 4
	case OpEnqueueKernel:
		return 9
	}
	return 0
}

// Reachable returns the roots and all that they can call, each after its callees. OpenCL has no recursion.
func Reachable(roots ...*Function) []*Function {
	seen := map[*Function]bool{}
	return postorder(nil, roots, (*Function).Callees, func(f *Function) (isNew bool) {
		isNew, seen[f] = !seen[f], true
		return isNew
	})
}

// Kernels returns the functions that are entry points, in order.
func (v *View) Kernels() []*Function {
	var kernels []*Function
	for in := range v.sections[secEntryPoints].Instructions() {
		kernels = append(kernels, v.Function(in.Operand(2)))
	}
	return kernels
}

// KernelsWith returns the kernels that have an execution mode.
func (v *View) KernelsWith(mode ExecutionMode) (kernels []*Function) {
	for in := range v.sections[secExecutionModes].Instructions() {
		if ExecutionMode(in.Operand(2)) == mode {
			kernels = append(kernels, v.Function(in.Operand(1)))
		}
	}
	return kernels
}
