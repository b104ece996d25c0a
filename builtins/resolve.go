package builtins

import (
	"slices"

	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// Resolver matches the calls of one compilation to forms.
type Resolver struct {
	u      *types.Universe
	target *target.Target
	known  map[*Function][]resolved
	// viable is scratch space.
	viable []candidate
}

type resolved struct {
	args     []Arg
	overload *Overload
}

// maxKnown bounds the search of the calls remembered for one function.
const maxKnown = 64

// maxParams is the most parameters that a form has.
const maxParams = 8

// candidate is a form with a type chosen for gentype.
type candidate struct {
	form    *form
	gentype *types.Type
	ranks   [maxParams]types.Ranking
}

// NewResolver gives a resolver whose overloads use the types of u.
func NewResolver(u *types.Universe, t *target.Target) *Resolver {
	return &Resolver{u: u, target: t, known: map[*Function][]resolved{}}
}

// Resolve picks the form of f that suits the arguments best, as clang does among overloadable functions.
// It does not keep args.
func (r *Resolver) Resolve(f *Function, args []Arg) (*Overload, *Mismatch) {
	if f.Family == Piping {
		return r.resolvePipe(f, args)
	}
	known := r.known[f]
	for i := range known {
		if slices.EqualFunc(known[i].args, args, sameArg) {
			return known[i].overload, nil
		}
	}
	viable := r.candidates(f, args, r.allows)
	best := choose(viable)
	if best == nil {
		return nil, r.explain(f, args, viable)
	}
	overload, mismatch := r.instantiate(f, best, args)
	if overload != nil && len(known) < maxKnown {
		r.known[f] = append(known, resolved{slices.Clone(args), overload})
	}
	return overload, mismatch
}

func sameArg(a, b Arg) bool { return a.IsZero == b.IsZero && types.Same(a.Type, b.Type) }

func (r *Resolver) allows(c *candidate) bool {
	_, missing := c.form.missingType(r.target, c.gentype)
	return !missing && c.form.exists(r.target)
}

// candidates gives the forms that can take the arguments. The result is valid until the next call.
func (r *Resolver) candidates(f *Function, args []Arg, allows func(*candidate) bool) []candidate {
	r.viable = r.viable[:0]
	forms := f.forms()
	for i := range forms {
		if !forms[i].takes(len(args)) {
			continue
		}
		for g := range forms[i].gentypes(r.u) {
			r.viable = append(r.viable, candidate{form: &forms[i], gentype: g})
			if c := &r.viable[len(r.viable)-1]; r.fit(c, args) < len(c.form.params) || !allows(c) {
				r.viable = r.viable[:len(r.viable)-1]
			} else if c.isExact() {
				return r.viable[len(r.viable)-1:] // nothing beats an exact match
			}
		}
	}
	return r.viable
}

// fit ranks the arguments, and gives the number of them before the first that cannot be passed.
func (r *Resolver) fit(c *candidate, args []Arg) int {
	for i := range c.form.params {
		if c.ranks[i] = c.form.params[i].rank(r.u, c.gentype, args[i]); c.ranks[i] == types.Impossible {
			return i
		}
	}
	return len(c.form.params)
}

// choose gives the candidate that beats all others, or nil.
func choose(viable []candidate) *candidate {
	if len(viable) == 0 {
		return nil
	}
	best := &viable[0]
	for i := range viable {
		if viable[i].beats(best) {
			best = &viable[i]
		}
	}
	for i := range viable {
		if c := &viable[i]; c != best && !best.beats(c) {
			return nil
		}
	}
	return best
}

// beats reports whether c needs fewer unsound conversions, or else suits no argument worse and one better.
func (c *candidate) beats(other *candidate) bool {
	if mine, theirs := c.unsound(), other.unsound(); mine != theirs {
		return mine < theirs
	}
	better := false
	for i, rank := range c.ranks {
		if rank > other.ranks[i] {
			return false
		}
		better = better || rank < other.ranks[i]
	}
	return better
}

func (c *candidate) isExact() bool { return slices.Max(c.ranks[:]) == types.Exact }

func (c *candidate) unsound() (n int) {
	for _, rank := range c.ranks {
		if rank == types.Unsound {
			n++
		}
	}
	return n
}

func (r *Resolver) instantiate(f *Function, c *candidate, args []Arg) (*Overload, *Mismatch) {
	o := &Overload{Function: f, Params: make([]*types.Type, len(args)), Result: c.form.result.element(r.u, c.gentype), shapes: c.form.params}
	for i := range c.form.params {
		o.Params[i] = c.form.params[i].instance(r.u, c.gentype, args[i])
	}
	var mismatch *Mismatch
	switch f.Lowering {
	case Convert:
		if from := args[0].Type; from.Lanes() != o.Result.Lanes() {
			mismatch = faultf(0, "'%s' needs a vector of %d, not '%s'", f.Name, o.Result.Lanes(), from)
		}
	case Print:
		mismatch = r.promotePrinted(o, args)
	case EnqueueKernel, KernelQuery:
		mismatch = r.checkBlock(o, args, len(c.form.params)-1)
	case SpaceCast:
		if from := args[0].Type; from.Kind == types.Pointer {
			o.Params[0] = r.u.PointerIn(from.Elem, types.Generic)
		}
		o.Result = r.u.PointerIn(o.Params[0].Elem, c.form.result.firstSpace())
	case CopyBytes, FillBytes:
		o.Result = o.Params[0]
	}
	if mismatch != nil {
		return nil, mismatch
	}
	return o, nil
}

// checkBlock checks the block that is to run as a kernel, and gives types to the sizes of its local buffers.
func (r *Resolver) checkBlock(o *Overload, args []Arg, at int) *Mismatch {
	block := args[at].Type.Elem
	if block.Elem.Kind != types.Void {
		return faultf(at, "the block given to '%s' must return void, not '%s'", o.Name, block.Elem)
	}
	for _, param := range block.Params {
		switch {
		case param.Kind != types.Pointer || param.Elem.Space != types.Local:
			return faultf(at, "the block given to '%s' can take only pointers to local memory, not '%s'", o.Name, param)
		case param.Elem.Kind != types.Void && !r.target.Has(target.EnqueueLocalArgTypes):
			return faultf(at, "a block parameter of type '%s', rather than 'local void *', needs %s",
				param, r.target.Explain(target.EnqueueLocalArgTypes))
		}
	}
	if sizes := len(args) - at - 1; o.Lowering == EnqueueKernel && sizes != len(block.Params) {
		return faultf(at, "'%s' needs a size for each parameter of the block: the block has %d, and %s given",
			o.Name, len(block.Params), count(sizes, "is", "are"))
	}
	for i := at + 1; i < len(args); i++ {
		if !args[i].Type.IsInteger() {
			return faultf(i, "the size of a local buffer must be an integer, not '%s'", args[i].Type)
		}
		o.Params[i] = r.u.SizeT()
	}
	return nil
}
