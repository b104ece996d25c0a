package quirks

import (
	"fmt"

	"github.com/oclcc/oclcc/spirv"
)

// Apply returns a module with the selected workarounds. That is data itself if no pass finds its pattern, or if all
// have been run on it before. The module may come from any compiler.
func Apply(data []byte, selected Set) (result []byte, err error) {
	if selected == 0 {
		return data, nil
	}
	read, err := spirv.Read(data)
	if err != nil {
		return nil, err
	}
	selected &^= settled(read)
	due := selected & where(func(w *Workaround) bool { return read.Uses(w.triggers...) })
	if due == 0 {
		return data, nil
	}
	view, err := read.Open()
	if err != nil {
		return nil, err
	}
	// Nothing has validated the module, and the passes take each operand to be what the specification says.
	defer func() {
		if failure := recover(); failure != nil {
			result, err = nil, fmt.Errorf("cannot apply workarounds; is the SPIR-V module valid? (%v)", failure)
		}
	}()
	m := newModule(view, read.Addressing)
	var applied Set
	for i := range table {
		if m.triggers = table[i].triggers; due.has(i) && table[i].pass(m) {
			applied |= 1 << i
			m.forget(&table[i])
		}
	}
	if applied == 0 {
		return data, nil
	}
	view.String(record(applied, selected&^applied))
	return view.Bytes()
}
