package quirks

import "github.com/oclcc/oclcc/spirv"

// A Workaround is a pass that keeps one driver from one fault.
type Workaround struct {
	// Name is what --workarounds= takes, and what a module records.
	Name   string
	Driver Driver
	// Versions are those in which the fault was seen. Others get the pass too, since any may share it.
	Versions string
	// Fault says in a few words what goes wrong without the pass.
	Fault string

	// A module that has none of the triggers is left alone, and not even taken apart.
	triggers []spirv.Op
	// pass reports whether it changed the module.
	pass func(*module) bool
}

// Kernel returns the file in this package's folder that shows the fault.
func (w *Workaround) Kernel() string { return "testdata/" + w.Name + ".cl" }

// Table returns every workaround, in the order in which the passes run.
func Table() []Workaround { return table[:] }

var table = [...]Workaround{}
