package fault

import (
	"fmt"
	"slices"
	"strings"
)

// A Check is one of the simulator's checks, or a set of them.
type Check uint16

// The checks.
const (
	// Bounds finds an access outside its allocation, or through null. With it off, such a read gives zero and such a
	// write is dropped.
	Bounds Check = 1 << iota
	// Alignment finds an access at an address that its type does not allow.
	Alignment
	// ReadOnly finds a write to constant memory, or to a buffer that kernels may only read. With it off, the write is
	// dropped.
	ReadOnly
	// Race finds two accesses, one of them a write, that the memory model does not order.
	Race
	// Unset finds a value that was never set where it decides a branch or an address, or is stored for the host.
	Unset
	// Divergence finds a barrier or group function that only some work-items reach, or reach with different arguments.
	Divergence
	// AsyncCopy finds an asynchronous copy that is not waited for.
	AsyncCopy
	// Pipe finds the misuse of a reservation.
	Pipe
	// Trap finds a trap, a failed assumption, and code that was declared unreachable.
	Trap

	// All is every check.
	All = Trap<<1 - 1
)

var checkNames = [...]string{"bounds", "alignment", "read-only", "race", "unset", "divergence", "async-copy", "pipe", "trap"}

// String returns the names of the checks, with commas between them.
func (c Check) String() string {
	var names []string
	for i, name := range checkNames {
		if c&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ",")
}

// ParseChecks reads names with commas between them. The name "all" stands for every check.
func ParseChecks(list string) (Check, error) {
	var set Check
	for name := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		switch i := slices.Index(checkNames[:], name); {
		case name == "all":
			set = All
		case i < 0:
			return 0, fmt.Errorf("the simulator has no check named %q; it has %v", name, All)
		default:
			set |= 1 << i
		}
	}
	return set, nil
}
