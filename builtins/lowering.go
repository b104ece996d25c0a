package builtins

// Lowering says how a call becomes SPIR-V, and so which of [Function.Op], [Function.Std] and [Function.BuiltIn] applies.
type Lowering uint8

// The lowerings.
const (
	Instruction Lowering = iota // a core instruction on the arguments
	Extended                    // an OpenCL.std instruction; scalars beside vectors are widened
	Test                        // a core instruction that gives bools
	SignBits                    // any and all
	Magnitude
	Dot
	PackedDot
	SwappedPackedDot // unsigned by signed, where SPIR-V has only signed by unsigned
	Convert
	VectorLoad
	VectorStore
	Print

	Variable // a built-in variable
	Index    // one dimension of a built-in variable, and 0 past the last
	Size     // the same, and 1 past the last
	Barrier
	Fence
	ReadFence
	WriteFence
	SpaceCast
	SpaceFence
	Copy
	Wait
	ReadClock

	Initialize
	Modify          // one atomic instruction; loads and stores too
	CompareAndSwap  // gives the old value
	CompareExchange // gives whether it stored

	GroupValue // numbers to numbers
	GroupVote  // a predicate to a bool
	GroupTest  // numbers to a bool
	Ballot
	Broadcast
	BlockAccess

	Sample // read_image, with or without a sampler
	WriteImage
	ImageWidth
	ImageHeight
	ImageLast // the depth, or the length of an array
	ImageDim
	ImageFormat

	PipeInstruction

	EnqueueKernel
	KernelQuery
	BuildRange

	CountBits // an OpenCL.std count, as an int
	Parity
	FirstSet
	RotateRight
	ReverseBits
	SwapBytes
	Overflow
	CopyBytes
	FillBytes
	Unreachable
	Trap
	Hint // the argument is not evaluated

	Routine  // none: package rewrite calls a routine in its place
	InDriver // none: only the source form can make the call
)
