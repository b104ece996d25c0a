package rewrite

import (
	_ "embed" // for the prelude
	"fmt"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/internal/target"
)

//go:embed routines/prelude.h
var prelude string

// A Library compiles routines as OpenCL C 3.0 with every feature on, and with the program's types.
type Library func(source string) *ast.Program

// withPrelude compiles routines that know the target, and may call the primitives that the printer defines.
func (compile Library) withPrelude(t *target.Target, macros, source string) *ast.Program {
	const facts = "#define PORTABLE %t\n#define DEVICE_FENCES %t\n#define OWN_ATOMICS %t\n#define OWN_SUB_GROUPS %t\n#define SUB_GROUP_SIZE %d\n"
	head := fmt.Sprintf(facts, t.Portable, t.DeviceFences, !t.SuppliesAtomics(), !t.Supplies(target.Subgroups), t.SubGroupSize)
	routines := compile(head + macros + prelude + source)
	for _, f := range routines.Funcs {
		f.InDriver = f.Body == nil
	}
	return routines
}
