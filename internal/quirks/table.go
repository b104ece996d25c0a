package quirks

import "github.com/oclcc/oclcc/spirv"

// A Workaround is a pass that keeps drivers from one fault.
type Workaround struct {
	// Name is what --workarounds= takes, and what a module records.
	Name    string
	Drivers Drivers
	// Versions are those in which the fault was seen. Others get the pass too, since any may share it.
	Versions string
	// Fault says in a few words what goes wrong without the pass.
	Fault string
	// OnlySlow marks a fault that costs time and changes no result. A module for an unknown driver goes without the pass.
	OnlySlow bool

	// A module that has none of the triggers is left alone, and not even taken apart.
	triggers []spirv.Op
	// pass reports whether it changed the module.
	pass func(*module) bool
	// These spare the next pass from analysing the module again. See [module.forget].
	keepsValues, keepsAccesses, keepsSources bool
}

// Kernel returns the path in this repository of the kernels that show the fault.
func (w *Workaround) Kernel() string { return "testdata/run/workarounds/" + w.Name + ".cl" }

// Table returns every workaround, in the order in which the passes run.
func Table() []Workaround { return table[:] }

var (
	branches = []spirv.Op{spirv.OpBranchConditional, spirv.OpSwitch}
	// Before SPIR-V 1.4, pointers are compared as integers.
	addressTests = []spirv.Op{spirv.OpConvertPtrToU, spirv.OpPtrEqual, spirv.OpPtrNotEqual}
	atomics      = []spirv.Op{
		spirv.OpAtomicLoad, spirv.OpAtomicStore, spirv.OpAtomicExchange, spirv.OpAtomicCompareExchange, spirv.OpAtomicCompareExchangeWeak,
		spirv.OpAtomicIIncrement, spirv.OpAtomicIDecrement, spirv.OpAtomicIAdd, spirv.OpAtomicISub, spirv.OpAtomicSMin, spirv.OpAtomicUMin,
		spirv.OpAtomicSMax, spirv.OpAtomicUMax, spirv.OpAtomicAnd, spirv.OpAtomicOr, spirv.OpAtomicXor, spirv.OpAtomicFlagTestAndSet,
		spirv.OpAtomicFlagClear, spirv.OpAtomicFAddEXT, spirv.OpAtomicFMinEXT, spirv.OpAtomicFMaxEXT,
	}
)

var table = [...]Workaround{
	{ // first, since the addresses that other passes make integers of need no cure
		Name: "mesa-null-pointers", Drivers: Mesa, Versions: "26.1",
		Fault:    "takes a private or local pointer whose bytes are zero for the first variable's address",
		triggers: addressTests, pass: storeNullAsZero,
	},
	{
		Name: "loop-entries", Drivers: Mesa | PoCL, Versions: "26.1, PoCL 7.1",
		Fault:    "gets a loop with several ways in wrong, or crashes on it",
		triggers: branches, pass: joinLoopEntries,
	},
	{
		Name: "llvm-unset-values", Drivers: LLVM, Versions: "19",
		Fault:    "drops a test that leads to the use of a value that was never set",
		triggers: []spirv.Op{spirv.OpUndef, spirv.OpVariable}, pass: settleUnsetValues,
	},
	{
		Name: "igc-logical-not", Drivers: IntelGPU, Versions: "IGC 1.0.12504",
		Fault:    "crashes on OpLogicalNot",
		triggers: []spirv.Op{spirv.OpLogicalNot}, pass: replaceLogicalNot,
	},
	{
		Name: "intel-printf-result", Drivers: IntelCPU, Versions: "2026.2",
		Fault:    "returns a count of characters from printf",
		triggers: []spirv.Op{spirv.OpExtInst}, pass: reducePrintfResults,
	},
	{
		Name: "intel-half-shuffles", Drivers: IntelCPU, Versions: "2026.2",
		Fault:    "has no shuffle of halves",
		triggers: []spirv.Op{spirv.OpExtInst}, pass: shuffleBits,
	},
	{
		Name: "intel-pipe-queries", Drivers: IntelCPU, Versions: "2026.2",
		Fault:    "cannot link a module that counts the packets of both a read and a write pipe",
		triggers: []spirv.Op{spirv.OpGetNumPipePackets, spirv.OpGetMaxPipePackets}, pass: queryOnePipeType,
	},
	{
		Name: "intel-float-atomics", Drivers: IntelCPU, Versions: "2026.2",
		Fault:    "has no atomic exchange of a double, and loses the sign of zero in an atomic load",
		triggers: []spirv.Op{spirv.OpAtomicLoad, spirv.OpAtomicStore, spirv.OpAtomicExchange}, pass: moveFloatsAsIntegers,
	},
	{
		Name: "intel-generic-atomics", Drivers: IntelCPU, Versions: "2026.2",
		Fault:    "cannot link an atomic on a generic pointer",
		triggers: atomics, pass: resolveGenericAtomics,
	},
	{
		Name: "intel-gathered-indexes", Drivers: IntelCPU, Versions: "2026.2", OnlySlow: true,
		Fault:    "gathers elements that lie side by side",
		triggers: []spirv.Op{spirv.OpUConvert, spirv.OpSConvert}, pass: narrowIndexes,
	},
	{
		Name: "intel-vector-products", Drivers: IntelCPU, Versions: "2026.2", OnlySlow: true,
		Fault:    "works out a dot product, or a mad of vectors, for one work-item at a time",
		triggers: []spirv.Op{spirv.OpDot, spirv.OpExtInst}, pass: splitLanes,
	},
	{
		Name: "intel-negation", Drivers: IntelCPU, Versions: "2026.2",
		Fault:    "keeps a negated float across a barrier for only one work-item",
		triggers: []spirv.Op{spirv.OpTypeFloat}, pass: hideNegations, keepsValues: true,
	},
	{
		Name: "intel-chosen-lanes", Drivers: IntelCPU, Versions: "2026.2",
		Fault:    "crashes, or sets one lane for all, where work-items set different lanes of a vector",
		triggers: []spirv.Op{spirv.OpVectorInsertDynamic}, pass: selectLanes, keepsValues: true,
	},
	{
		Name: "intel-chosen-elements", Drivers: IntelCPU, Versions: "2026.2",
		Fault:    "mixes up private arrays where work-items choose between elements",
		triggers: []spirv.Op{spirv.OpTypeArray}, pass: wrapChosenArrays, keepsValues: true,
	},
	{
		Name: "intel-cleared-arrays", Drivers: IntelCPU, Versions: "2026.2",
		Fault:    "clears a private array for only one work-item of a vector",
		triggers: []spirv.Op{spirv.OpTypeArray}, pass: markArrayLifetimes, keepsValues: true,
	},
	{
		Name: "intel-inclusive-loops", Drivers: IntelCPU, Versions: "2026.2",
		Fault:    "runs a loop up to an inclusive bound for too many rounds",
		triggers: branches, pass: hideLoopStarts, keepsValues: true,
	},
	{
		Name: "intel-unswitching", Drivers: IntelCPU, Versions: "2026.2",
		Fault:    "gives all work-items one result of a choice that is the same in every round",
		triggers: branches, pass: keepChoicesInLoops, keepsValues: true,
	},
	{
		Name: "intel-twin-loops", Drivers: IntelCPU, Versions: "2026.2",
		Fault:    "gives all work-items one loop's result where they choose between two",
		triggers: branches, pass: showMeetings, keepsValues: true,
	},
	{
		Name: "intel-mad-calls", Drivers: IntelCPU, Versions: "2026.2", OnlySlow: true,
		Fault:    "takes longer to build a mad than the same sum in source",
		triggers: []spirv.Op{spirv.OpExtInst}, pass: callMultiplyAdds,
	},
	{
		Name: "mesa-loop-invariants", Drivers: Mesa, Versions: "26.1", OnlySlow: true,
		Fault:    "works out loop-invariant addresses in every round",
		triggers: branches, pass: hoistInvariants,
	},
	{
		Name: "pocl-loading-loops", Drivers: PoCL, Versions: "7.1", OnlySlow: true,
		Fault:    "gathers all that a uniform loop loads",
		triggers: branches, pass: doubleLoadingLoops,
	},
	{
		Name: "mesa-short-loops", Drivers: Mesa, Versions: "26.1", OnlySlow: true,
		Fault:    "spends most of a short loop on going round",
		triggers: branches, pass: doubleShortLoops,
	},
	{
		Name: "mesa-inexact-algebra", Drivers: Mesa, Versions: "26.1",
		Fault:    "simplifies floating-point arithmetic as if it were exact and had no NaN",
		triggers: []spirv.Op{spirv.OpTypeFloat}, pass: forbidContraction, keepsValues: true,
	},
	{
		Name: "mesa-packed-arguments", Drivers: Mesa, Versions: "26.1",
		Fault:    "misreads a packed or over-aligned struct that a kernel takes by value",
		triggers: []spirv.Op{spirv.OpTypeStruct}, pass: takePackedAsBytes,
	},
	{
		Name: "pocl-event-signatures", Drivers: PoCL, Versions: "7.1",
		Fault:    "crashes on a function that takes or returns an event_t",
		triggers: []spirv.Op{spirv.OpTypeEvent}, pass: disguiseEvents,
	},
	{
		Name: "pocl-shared-arguments", Drivers: PoCL, Versions: "7.1",
		Fault:    "shares a kernel's struct argument between work-items",
		triggers: []spirv.Op{spirv.OpTypeStruct}, pass: copyArguments,
	},
	{
		Name: "pocl-abs", Drivers: PoCL, Versions: "7.1",
		Fault:    "gets abs of the most negative integer wrong",
		triggers: []spirv.Op{spirv.OpExtInst}, pass: spellOutAbs,
	},
	{
		Name: "pocl-lost-addresses", Drivers: PoCL, Versions: "7.1",
		Fault:    "loses a global variable's address in the initialiser of an array, a struct or a constant",
		triggers: []spirv.Op{spirv.OpSpecConstantOp}, pass: restoreAddresses,
	},
	{
		Name: "pocl-moved-accesses", Drivers: PoCL, Versions: "7.1",
		Fault:    "moves interleaved loads and stores past the work-item's other accesses",
		triggers: []spirv.Op{spirv.OpStore, spirv.OpCopyMemorySized, spirv.OpExtInst}, pass: keepAccessesInOrder, keepsValues: true, keepsAccesses: true,
	},
	{
		Name: "pocl-repeated-loads", Drivers: PoCL, Versions: "7.0, 7.1",
		Fault:    "repeats a load after a barrier or a loop, when the memory has changed",
		triggers: []spirv.Op{spirv.OpLoad, spirv.OpCopyMemorySized, spirv.OpExtInst}, pass: keepLoadedValues, keepsValues: true,
	},
	{
		Name: "pocl-loops-in-step", Drivers: PoCL, Versions: "7.1",
		Fault:    "runs a loop for all work-items or none, when only some enter it",
		triggers: branches, pass: guardLoops, keepsSources: true,
	},
	{
		Name: "pocl-conditional-barriers", Drivers: PoCL, Versions: "7.1",
		Fault:    "aborts, or makes one choice for all work-items, beside a barrier or a uniform loop that may be skipped",
		triggers: branches, pass: avoidConditionalBarriers, keepsSources: true,
	},
	{
		Name: "pocl-stale-ids", Drivers: PoCL, Versions: "7.1",
		Fault:    "gives the first work-item a wrong global id after a nest of loops that is skipped",
		triggers: branches, pass: workOutIDs,
	},
	{
		Name: "mesa-optional-buffers", Drivers: Mesa, Versions: "26.1",
		Fault:    "loads from a null buffer in a branch that no work-item takes",
		triggers: addressTests, pass: veilOptionalBuffers,
	},
	{
		Name: "mesa-flattened-arrays", Drivers: Mesa, Versions: "26.1",
		Fault:    "loses an access that steps from one row of an array into the next",
		triggers: []spirv.Op{spirv.OpAccessChain, spirv.OpInBoundsAccessChain, spirv.OpInBoundsPtrAccessChain}, pass: veilRows,
	},
	{ // last, since other passes make such pointers
		Name: "mesa-stale-loads", Drivers: Mesa, Versions: "26.1",
		Fault:    "misses a write to a private variable when it reads through a pointer that was chosen",
		triggers: []spirv.Op{spirv.OpTypePointer}, pass: veilLostVariables,
	},
}
