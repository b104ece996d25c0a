package fault

import (
	"fmt"
	"strings"

	"github.com/oclcc/oclcc/diag"
)

// A Fault is a mistake that a kernel made as it ran.
type Fault struct { //nolint:errname // It is what users know it by, as sim.Fault.
	Check   Check
	Message string
	Kernel  string
	Item    WorkItem
	// Stack starts with the place of the mistake, and goes on with the calls that led there.
	Stack []Frame
	// Access is nil unless the mistake is in an access to memory.
	Access *Access
	// Related is the other access of a race, the read that gave an unset value, and the like. It may be nil.
	Related *Related
}

// A WorkItem says who made a mistake.
type WorkItem struct {
	Dimensions           int
	Global, Local, Group [3]uint64
}

// A Frame is a place in a function. Its position is empty if the module has no lines.
type Frame struct {
	diag.Position
	Function string
	// Text is the source line, if the module has it.
	Text string
}

// An Access is a read or a write of an argument's memory or of a variable.
type Access struct {
	// Name is that of the argument or variable.
	Name string
	// Argument counts the kernel's arguments from 0, and is -1 for a variable.
	Argument int
	// Index and Length count elements of ElementSize bytes.
	Index, Length, ElementSize int64
	// Offset and Size are those of the access, in bytes.
	Offset, Size int64
	Writes       bool
}

// Related is a second place that has a part in a fault.
type Related struct {
	Message string
	// Item is nil unless another work-item was there.
	Item  *WorkItem
	Stack []Frame
}

// String returns the global id, as "5" or "(5, 2)".
func (w WorkItem) String() string { return w.tuple(w.Global) }

func (w WorkItem) tuple(id [3]uint64) string {
	if w.Dimensions <= 1 {
		return fmt.Sprint(id[0])
	}
	return "(" + strings.ReplaceAll(strings.Trim(fmt.Sprint(id[:w.Dimensions]), "[]"), " ", ", ") + ")"
}

// Error returns the fault as a compiler prints an error, on several lines.
func (f *Fault) Error() string {
	return strings.TrimSuffix(diag.Printer{}.Format([]diag.Diagnostic{f.Diagnostic()}), "\n")
}

// Diagnostic returns the fault in the compiler's own form, to print in colour or as JSON.
func (f *Fault) Diagnostic() diag.Diagnostic {
	d, calls := describe(diag.Error, fmt.Sprintf("%s [%v]", f.Message, f.Check), f.Stack)
	who := fmt.Sprintf("in kernel '%s', work-item %v (local id %s of group %s)",
		f.Kernel, f.Item, f.Item.tuple(f.Item.Local), f.Item.tuple(f.Item.Group))
	d.Notes = append(calls, diag.Diagnostic{Severity: diag.Note, Message: who})
	if f.Related != nil {
		note, calls := describe(diag.Note, f.Related.Message, f.Related.Stack)
		d.Notes = append(append(d.Notes, note), calls...)
	}
	return d
}

// describe gives a message at the top of a stack, and a note for each call below it.
func describe(severity diag.Severity, message string, stack []Frame) (top diag.Diagnostic, calls []diag.Diagnostic) {
	if len(stack) == 0 {
		return Frame{}.say(severity, message), nil
	}
	for i, caller := range stack[1:] {
		calls = append(calls, caller.say(diag.Note, fmt.Sprintf("in '%s', called from '%s'", stack[i].Function, caller.Function)))
	}
	return stack[0].say(severity, message), calls
}

func (f Frame) say(severity diag.Severity, message string) diag.Diagnostic {
	d := diag.Diagnostic{Severity: severity, Position: f.Position, Message: message}
	if f.Text != "" {
		d.Excerpt = &diag.Excerpt{Text: f.Text, Column: 1}
	}
	return d
}
