package rewrite

import (
	_ "embed" // for the routines
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/types"
)

// The routines that stand for builtins. routines/README.md describes these files.
var (
	//go:embed routines/atomic.cl
	atomicForms string
	//go:embed routines/group.cl
	groupForms string
	//go:embed routines/shuffle.cl
	shuffleForms string
	//go:embed routines/warp.cl
	warpForms string
	//go:embed routines/media.cl
	mediaForms string
	//go:embed routines/integer.cl
	integerForms string
	//go:embed routines/workitem.cl
	workItemForms string
)

// A section is the source of one routine, with the patterns of the builtins that it stands for.
type section struct {
	patterns       []string
	preamble, text string
}

func readSections() (all []section) {
	for _, file := range [...]string{workItemForms, atomicForms, integerForms, shuffleForms, groupForms, warpForms, mediaForms} {
		parts := strings.Split(file, "\n//: ")
		for _, part := range parts[1:] {
			heading, text, _ := strings.Cut(part, "\n")
			all = append(all, section{strings.Fields(heading), parts[0], text})
		}
	}
	return all
}

// sectionFor gives the first section that stands for f, or nil.
func (r *replacer) sectionFor(f *builtins.Function) *section {
	found, known := r.sections[f]
	if known {
		return found
	}
	if r.allSections == nil {
		r.allSections = readSections()
	}
	matches := func(pattern string) bool {
		matched, _ := path.Match(pattern, f.Name) // A test compiles every section, so no pattern is malformed.
		return matched
	}
	if i := slices.IndexFunc(r.allSections, func(s section) bool { return slices.ContainsFunc(s.patterns, matches) }); i >= 0 {
		found = &r.allSections[i]
	}
	r.sections[f] = found
	return found
}

// routine compiles a section for the types of a call, once.
func (r *replacer) routine(s *section, call *ast.BuiltinCall) *ast.Func {
	macros := r.macrosFor(call)
	if r.routines[macros] == nil {
		funcs := r.library.withPrelude(r.target, macros, s.preamble+"\n"+s.text).Funcs
		r.routines[macros] = funcs[len(funcs)-1]
		r.add(r.routines[macros])
	}
	return r.routines[macros]
}

// macrosFor describes a call to its section.
func (r *replacer) macrosFor(call *ast.BuiltinCall) string {
	var text strings.Builder
	define := func(name string, value any) { fmt.Fprintf(&text, "#define %s %v\n", name, value) }
	name, args := strings.TrimPrefix(call.Overload.Name, "__builtin_"), call.Args
	if call.Overload.Family == builtins.Atomic {
		// All the forms of an atomic function share the routine that takes everything.
		name = strings.TrimSuffix(name, "_explicit")
		for call.Overload.Role(len(args)-1) != builtins.AnyValue {
			args = args[:len(args)-1]
		}
	}
	for word := range strings.SplitSeq(name, "_") {
		define("HAS_"+word, 1)
	}
	for i, arg := range args {
		t := arg.Type().Bare()
		if define(fmt.Sprint("T", i), t); t.Kind == types.Pointer {
			define(fmt.Sprint("SPACE", i), t.Elem.Space)
		}
	}
	define("BUILTIN", strings.TrimPrefix(name, "intel_"))
	define("ARGUMENTS", len(args))
	define("RESULT", call.T.Bare())
	define("SCRATCH_T", r.scratch.of.Elem)
	define("SCRATCH_SLOTS", r.scratch.of.Len)
	if len(args) > 0 && call.Overload.Family != builtins.Synchronization {
		name += r.describeOperand(args[0].Type(), define)
	}
	define("NAME", "oclcc_"+name)
	return text.String()
}

// describeOperand defines the macros for the type of a first argument, and gives it as the end of a name.
func (r *replacer) describeOperand(t *types.Type, define func(string, any)) (suffix string) {
	if t.Kind == types.Pointer {
		suffix = "_" + t.Elem.Space.String()
		t = t.Elem
	}
	if t.Kind == types.Atomic {
		t = t.Elem
	}
	lane := t.Lane().Bare()
	if lane.Kind < types.Char || !lane.IsArithmetic() {
		return suffix
	}
	define("T", t.Bare())
	define("SIGNED_T", r.types.Vector(types.Integer(lane.Size(), true), t.Lanes()))
	define("UNSIGNED_T", r.types.Vector(types.Integer(lane.Size(), false), t.Lanes()))
	define("INT_T", r.types.Vector(types.Basic(types.Int), t.Lanes()))
	define("ELEMENT", lane)
	define("WIDTH", t.Lanes())
	define("UNSIGNED_LANE", types.Integer(lane.Size(), false))
	define("BITS", t.Bits())
	switch {
	case lane.IsFloat():
		define("IS_FLOAT", 1)
	case lane.IsSigned():
		define("IS_SIGNED", 1)
	}
	return suffix + "_" + t.Bare().String()
}
