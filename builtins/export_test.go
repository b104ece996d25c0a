package builtins

import (
	"iter"

	"github.com/oclcc/oclcc/types"
)

// Overloads yields every overload that the definition files declare, with each image access, and with all of
// its pointers in each address space in turn.
func Overloads(u *types.Universe) iter.Seq[*Overload] {
	return func(yield func(*Overload) bool) {
		for i := range functions {
			f := &functions[i]
			for _, form := range f.forms() {
				for g := range form.gentypes(u) {
					for variant := range form.variants() {
						o := &Overload{Function: f, Result: form.result.element(u, g)}
						for _, p := range form.params {
							o.Params = append(o.Params, p.example(u, g, variant))
						}
						if !yield(o) {
							return
						}
					}
				}
			}
		}
	}
}

func members(set uint8) (list []uint8) {
	for i := range uint8(8) {
		if has(uint32(set), i) {
			list = append(list, i)
		}
	}
	return list
}

func (f *form) variants() int {
	n := 1
	for _, p := range f.params {
		n = max(n, len(members(p.spaces|p.access)))
	}
	return n
}

func (s *shape) example(u *types.Universe, g *types.Type, variant int) *types.Type {
	choices := members(s.spaces | s.access)
	switch {
	case s.spaces != 0:
		return u.Pointer(u.Qualify(s.element(u, g), s.quals, types.Space(choices[variant%len(choices)])))
	case s.kind == types.Image:
		return u.Image(s.image, types.Access(choices[variant%len(choices)]))
	case s.kind == types.Block:
		return u.Block(u.Function(types.Basic(types.Void), nil))
	case s.base == anyInteger:
		return types.Basic(types.Short)
	}
	return s.element(u, g)
}
