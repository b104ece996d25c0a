package builtins

import (
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// Pipe is one form of a pipe builtin.
type Pipe struct {
	Function
	Action Action
	// Access is what the pipe must have, or NoAccess where either will do.
	Access types.Access
	// Instruction takes the scope of a collective, the arguments, and the size and alignment of a pipe's packets.
	Instruction spirv.Op
	// Routine does the same for a software pipe, on the side that the pipe's access gives.
	Routine string
}

// Action is what a pipe builtin does, which gives its parameters and result.
type Action uint8

// The actions. A packet pointer keeps its argument's address space.
const (
	Transfer         Action = iota // int (pipe T, T *)
	ReservedTransfer               // int (pipe T, reserve_id_t, uint index, T *)
	Reserve                        // reserve_id_t (pipe T, uint count)
	Commit                         // void (pipe T, reserve_id_t)
	Validate                       // bool (reserve_id_t)
	Query                          // uint (pipe T)
)

const (
	reads  = types.ReadOnly
	writes = types.WriteOnly
	either = types.NoAccess
)

// PipeOf returns the builtin that an instruction stands for, or nil. The scope tells a sub-group's from a work-group's.
func PipeOf(op spirv.Op, collective Scope) *Pipe {
	for i := range pipes {
		if p := &pipes[i]; p.Instruction == op && (p.Collective == NoScope || p.Collective == collective) {
			return p
		}
	}
	return nil
}

// pipes keeps the forms of one name together.
var pipes = [...]Pipe{
	{Function{Name: "read_pipe", Family: Piping, Lowering: PipeInstruction, Shared: WorkItem},
		Transfer, reads, spirv.OpReadPipe, "read"},
	{Function{Name: "read_pipe", Family: Piping, Lowering: PipeInstruction, Shared: WorkItem},
		ReservedTransfer, reads, spirv.OpReservedReadPipe, "read_reserved"},
	{Function{Name: "write_pipe", Family: Piping, Lowering: PipeInstruction, Shared: WorkItem},
		Transfer, writes, spirv.OpWritePipe, "write"},
	{Function{Name: "write_pipe", Family: Piping, Lowering: PipeInstruction, Shared: WorkItem},
		ReservedTransfer, writes, spirv.OpReservedWritePipe, "write_reserved"},

	{Function{Name: "reserve_read_pipe", Family: Piping, Lowering: PipeInstruction, Shared: WorkItem},
		Reserve, reads, spirv.OpReserveReadPipePackets, "reserve"},
	{Function{Name: "reserve_write_pipe", Family: Piping, Lowering: PipeInstruction, Shared: WorkItem},
		Reserve, writes, spirv.OpReserveWritePipePackets, "reserve"},
	{Function{Name: "commit_read_pipe", Family: Piping, Lowering: PipeInstruction, Shared: WorkItem},
		Commit, reads, spirv.OpCommitReadPipe, "commit"},
	{Function{Name: "commit_write_pipe", Family: Piping, Lowering: PipeInstruction, Shared: WorkItem},
		Commit, writes, spirv.OpCommitWritePipe, "commit"},

	{Function{Name: "work_group_reserve_read_pipe", Family: Piping, Lowering: PipeInstruction, Collective: WorkGroup, Shared: WorkGroup},
		Reserve, reads, spirv.OpGroupReserveReadPipePackets, "group_reserve"},
	{Function{Name: "work_group_reserve_write_pipe", Family: Piping, Lowering: PipeInstruction, Collective: WorkGroup, Shared: WorkGroup},
		Reserve, writes, spirv.OpGroupReserveWritePipePackets, "group_reserve"},
	{Function{Name: "work_group_commit_read_pipe", Family: Piping, Lowering: PipeInstruction, Collective: WorkGroup, Shared: WorkGroup},
		Commit, reads, spirv.OpGroupCommitReadPipe, "group_commit"},
	{Function{Name: "work_group_commit_write_pipe", Family: Piping, Lowering: PipeInstruction, Collective: WorkGroup, Shared: WorkGroup},
		Commit, writes, spirv.OpGroupCommitWritePipe, "group_commit"},

	{Function{Name: "sub_group_reserve_read_pipe", Family: Piping, Lowering: PipeInstruction, Collective: SubGroup, Shared: SubGroup},
		Reserve, reads, spirv.OpGroupReserveReadPipePackets, "sub_group_reserve"},
	{Function{Name: "sub_group_reserve_write_pipe", Family: Piping, Lowering: PipeInstruction, Collective: SubGroup, Shared: SubGroup},
		Reserve, writes, spirv.OpGroupReserveWritePipePackets, "sub_group_reserve"},
	{Function{Name: "sub_group_commit_read_pipe", Family: Piping, Lowering: PipeInstruction, Collective: SubGroup, Shared: SubGroup},
		Commit, reads, spirv.OpGroupCommitReadPipe, "sub_group_commit"},
	{Function{Name: "sub_group_commit_write_pipe", Family: Piping, Lowering: PipeInstruction, Collective: SubGroup, Shared: SubGroup},
		Commit, writes, spirv.OpGroupCommitWritePipe, "sub_group_commit"},

	{Function{Name: "is_valid_reserve_id", Family: Piping, Lowering: PipeInstruction},
		Validate, either, spirv.OpIsValidReserveId, "is_valid"},
	{Function{Name: "get_pipe_num_packets", Family: Piping, Lowering: PipeInstruction, Shared: WorkItem},
		Query, either, spirv.OpGetNumPipePackets, "num_packets"},
	{Function{Name: "get_pipe_max_packets", Family: Piping, Lowering: PipeInstruction},
		Query, either, spirv.OpGetMaxPipePackets, "max_packets"},
}
