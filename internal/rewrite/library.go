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
	head := fmt.Sprintln("#define PORTABLE", t.Portable) +
		fmt.Sprintln("#define DEVICE_FENCES", t.DeviceFences) +
		fmt.Sprintln("#define OWN_ATOMICS", !t.SuppliesAtomics()) +
		fmt.Sprintln("#define OWN_IMAGE_FENCES", !t.Supplies(target.ReadWriteImages)) +
		fmt.Sprintln("#define OWN_SUB_GROUPS", !t.Supplies(target.Subgroups)) +
		fmt.Sprintln("#define SUB_GROUP_SIZE", t.SubGroupSize)
	routines := compile(head + macros + prelude + source)
	for _, f := range routines.Funcs {
		f.InDriver = f.Body == nil
	}
	return routines
}
