package quirks

import (
	"fmt"
	"os"
	"strings"

	"github.com/oclcc/oclcc/device"
)

// Variable names the environment variable that edits the selection of a host, as --workarounds= does the compiler's.
const Variable = "OCLCC_WORKAROUNDS"

// A Set is a selection of workarounds, with a bit for each row of the table.
type Set uint64

// All selects every workaround.
const All Set = 1<<len(table) - 1

// For selects what a device needs. A nil device, or one that names no platform, may be any.
func For(d *device.Description) Set {
	if d == nil || d.Platform == "" {
		return where(func(w *Workaround) bool { return !w.OnlySlow })
	}
	driver := DriverOf(d)
	return where(func(w *Workaround) bool { return w.Drivers&driver != 0 })
}

// AtLoad selects what a host applies as it loads a module: what the device needs, edited by [Variable].
func AtLoad(d *device.Description) (Set, error) {
	s, err := For(d).Edit(os.Getenv(Variable))
	if err != nil {
		return 0, fmt.Errorf("%s: %w", Variable, err)
	}
	return s, nil
}

func where(test func(*Workaround) bool) (s Set) {
	for i := range table {
		if test(&table[i]) {
			s |= 1 << i
		}
	}
	return s
}

func named(name string) Set { return where(func(w *Workaround) bool { return w.Name == name }) }

// Edit returns s as changed by a list with commas, read from the left. NAME or +NAME turns a workaround on, -NAME or
// no-NAME turns it off, and "all" and "none" stand for every one.
func (s Set) Edit(list string) (Set, error) {
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		name, off := strings.CutPrefix(strings.TrimPrefix(item, "no"), "-")
		if !off {
			name = strings.TrimPrefix(item, "+")
		}
		chosen := named(name)
		switch {
		case item == "none":
			chosen, off = All, true
		case name == "all":
			chosen = All
		case chosen == 0 && item != "":
			return 0, fmt.Errorf("unknown workaround %q (choose from all, none, %s)", name, strings.Join(All.Names(), ", "))
		}
		if s |= chosen; off {
			s &^= chosen
		}
	}
	return s, nil
}

// Names returns the names of the selected workarounds, in the table's order.
func (s Set) Names() (names []string) {
	for i := range table {
		if s.has(i) {
			names = append(names, table[i].Name)
		}
	}
	return names
}

func (s Set) has(row int) bool { return s&(1<<row) != 0 }

// String returns the names with commas, or "none".
func (s Set) String() string {
	if s == 0 {
		return "none"
	}
	return strings.Join(s.Names(), ",")
}
