package softpipes

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// A library is the OpenCL C of the routines that a module needs. Each has a kernel that calls it, so that the compiler
// keeps it and gives it any local memory as a last parameter. $ stands for its number.
type library []string

// A module's null reserve id is all ones, as in clang's header, and a software pipe's is not.
const libraryHead = `
static reserve_id_t id_of(ulong bits) { return bits == ULONG_MAX ? CLK_NULL_RESERVE_ID : *(private reserve_id_t *)&bits; }
`

// add returns the routine's number.
func (l *library) add(routine string) int {
	if !slices.Contains(*l, routine) {
		*l = append(*l, routine)
	}
	return slices.Index(*l, routine)
}

// signatures has, for each action, what a routine returns, what it takes after the pipe, and what it passes on.
var signatures = [...]struct{ result, parameters, arguments string }{
	builtins.Transfer:         {"int", ", SPACE void *packet", ", (SPACE packet$ *)packet"},
	builtins.ReservedTransfer: {"int", ", ulong id, uint index, SPACE void *packet", ", id_of(id), index, (SPACE packet$ *)packet"},
	builtins.Reserve:          {"reserve_id_t", ", uint count", ", count"},
	builtins.Commit:           {"void", ", ulong id", ", id_of(id)"},
	builtins.Query:            {"uint", "", ""},
}

// A packet is what an instruction says of those that it moves. Its zero value serves one that moves none.
type packet struct {
	size, align uint64
	space       string
}

func pipeRoutine(row *builtins.Pipe, p packet) string {
	if row.Action == builtins.Validate {
		return "static bool routine$(ulong id) { return " + row.Name + "(id_of(id)); }\nkernel void keep$(void) { routine$(0); }\n"
	}
	s, pipe := signatures[row.Action], "read_only pipe packet$ p"
	if row.Access == types.WriteOnly {
		pipe = "write_only pipe packet$ p"
	}
	body := row.Name + "(p" + s.arguments + ")"
	if s.result != "void" {
		body = "return " + body
	}
	size := max(p.size, 1)
	align := max(min(p.align&-p.align, size&-size), 1) // any more would pad the struct
	return fmt.Sprintf("typedef struct __attribute__((aligned(%d))) { uchar bytes[%d]; } packet$;\n", align, size) +
		strings.ReplaceAll(fmt.Sprintf("static %s routine$(%s%s) { %s; }\n", s.result, pipe, s.parameters, body), "SPACE", p.space) +
		fmt.Sprintf("kernel void keep$(%s) { routine$(p%s); }\n", pipe, strings.Repeat(", 0", strings.Count(s.parameters, ",")))
}

func queryRoutine(builtin string) string {
	return "static uint routine$(void) { return " + builtin + "(); }\nkernel void keep$(void) { routine$(); }\n"
}

func optionsFor(d *device.Description) oclcc.Options {
	// From 1.4 a module would have to list more in its kernels' interfaces.
	return oclcc.Options{Device: d, Pipes: oclcc.PipesSoftware, SPIRVVersion: "1.3", Workarounds: "none", NoWarnings: true}
}

// importInto compiles the routines, copies them into a module, and returns their ids there.
func (l *library) importInto(ctx context.Context, v *spirv.View, d *device.Description) ([]spirv.ID, error) {
	source := []byte(libraryHead)
	for i, routine := range *l {
		source = append(source, strings.ReplaceAll(routine, "$", strconv.Itoa(i))...)
	}
	compiled, err := oclcc.Compile(ctx, source, optionsFor(d))
	if err != nil {
		return nil, err
	}
	m, err := spirv.Read(compiled.Module)
	if err != nil {
		return nil, err
	}
	from, err := m.Open()
	if err != nil {
		return nil, err
	}
	routines := make([]*spirv.Function, len(*l))
	for _, entry := range m.EntryPoints {
		i, _ := strconv.Atoi(strings.TrimPrefix(entry.Name, "keep"))
		routines[i] = from.Function(entry.Function).Callees()[0]
	}
	return v.Import(from, routines...), nil
}
