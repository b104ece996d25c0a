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
	// Routine does the same for a software pipe.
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

// pipes keeps the forms of one name together.
var pipes = [...]Pipe{
	{Function{Name: "read_pipe", Family: Piping, Lowering: PipeInstruction, Shared: WorkItem},
		Transfer, reads, spirv.OpReadPipe, "__oclcc_read_pipe"},
	{Function{Name: "read_pipe", Family: Piping, Lowering: PipeInstruction, Shared: WorkItem},
		ReservedTransfer, reads, spirv.OpReservedReadPipe, "__oclcc_reserved_read_pipe"},
	{Function{Name: "write_pipe", Family: Piping, Lowering: PipeInstruction, Shared: WorkItem},
		Transfer, writes, spirv.OpWritePipe, "__oclcc_write_pipe"},
	{Function{Name: "write_pipe", Family: Piping, Lowering: PipeInstruction, Shared: WorkItem},
		ReservedTransfer, writes, spirv.OpReservedWritePipe, "__oclcc_reserved_write_pipe"},

	{Function{Name: "reserve_read_pipe", Family: Piping, Lowering: PipeInstruction, Shared: WorkItem},
		Reserve, reads, spirv.OpReserveReadPipePackets, "__oclcc_reserve_read_pipe"},
	{Function{Name: "reserve_write_pipe", Family: Piping, Lowering: PipeInstruction, Shared: WorkItem},
		Reserve, writes, spirv.OpReserveWritePipePackets, "__oclcc_reserve_write_pipe"},
	{Function{Name: "commit_read_pipe", Family: Piping, Lowering: PipeInstruction, Shared: WorkItem},
		Commit, reads, spirv.OpCommitReadPipe, "__oclcc_commit_read_pipe"},
	{Function{Name: "commit_write_pipe", Family: Piping, Lowering: PipeInstruction, Shared: WorkItem},
		Commit, writes, spirv.OpCommitWritePipe, "__oclcc_commit_write_pipe"},

	{Function{Name: "work_group_reserve_read_pipe", Family: Piping, Lowering: PipeInstruction, Collective: WorkGroup, Shared: WorkGroup},
		Reserve, reads, spirv.OpGroupReserveReadPipePackets, "__oclcc_work_group_reserve_read_pipe"},
	{Function{Name: "work_group_reserve_write_pipe", Family: Piping, Lowering: PipeInstruction, Collective: WorkGroup, Shared: WorkGroup},
		Reserve, writes, spirv.OpGroupReserveWritePipePackets, "__oclcc_work_group_reserve_write_pipe"},
	{Function{Name: "work_group_commit_read_pipe", Family: Piping, Lowering: PipeInstruction, Collective: WorkGroup, Shared: WorkGroup},
		Commit, reads, spirv.OpGroupCommitReadPipe, "__oclcc_work_group_commit_read_pipe"},
	{Function{Name: "work_group_commit_write_pipe", Family: Piping, Lowering: PipeInstruction, Collective: WorkGroup, Shared: WorkGroup},
		Commit, writes, spirv.OpGroupCommitWritePipe, "__oclcc_work_group_commit_write_pipe"},

	{Function{Name: "sub_group_reserve_read_pipe", Family: Piping, Lowering: PipeInstruction, Collective: SubGroup, Shared: SubGroup},
		Reserve, reads, spirv.OpGroupReserveReadPipePackets, "__oclcc_sub_group_reserve_read_pipe"},
	{Function{Name: "sub_group_reserve_write_pipe", Family: Piping, Lowering: PipeInstruction, Collective: SubGroup, Shared: SubGroup},
		Reserve, writes, spirv.OpGroupReserveWritePipePackets, "__oclcc_sub_group_reserve_write_pipe"},
	{Function{Name: "sub_group_commit_read_pipe", Family: Piping, Lowering: PipeInstruction, Collective: SubGroup, Shared: SubGroup},
		Commit, reads, spirv.OpGroupCommitReadPipe, "__oclcc_sub_group_commit_read_pipe"},
	{Function{Name: "sub_group_commit_write_pipe", Family: Piping, Lowering: PipeInstruction, Collective: SubGroup, Shared: SubGroup},
		Commit, writes, spirv.OpGroupCommitWritePipe, "__oclcc_sub_group_commit_write_pipe"},

	{Function{Name: "is_valid_reserve_id", Family: Piping, Lowering: PipeInstruction},
		Validate, either, spirv.OpIsValidReserveId, "__oclcc_is_valid_reserve_id"},
	{Function{Name: "get_pipe_num_packets", Family: Piping, Lowering: PipeInstruction, Shared: WorkItem},
		Query, either, spirv.OpGetNumPipePackets, "__oclcc_get_pipe_num_packets"},
	{Function{Name: "get_pipe_max_packets", Family: Piping, Lowering: PipeInstruction},
		Query, either, spirv.OpGetMaxPipePackets, "__oclcc_get_pipe_max_packets"},
}
