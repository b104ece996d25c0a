package driver

// MemoryFlags are cl_mem_flags and cl_svm_mem_flags.
type MemoryFlags uint64

// What kernels may do with memory, where it starts from, and how it is shared.
const (
	ReadWrite MemoryFlags = 1 << 0
	WriteOnly MemoryFlags = 1 << 1
	ReadOnly  MemoryFlags = 1 << 2

	// UseHost makes the host's data, which must not be Go's, the memory itself.
	UseHost  MemoryFlags = 1 << 3
	CopyHost MemoryFlags = 1 << 5

	FineGrain MemoryFlags = 1 << 10
)

// A Buffer is an array of bytes.
type Buffer interface {
	Object
	// Sub returns part of a buffer that is not itself a part. Flags of 0 keep its access.
	Sub(flags MemoryFlags, offset, size int) (Buffer, error)
}

// A Pipe is the driver's own kind of pipe.
type Pipe interface{ Object }

// Shared is an allocation of shared virtual memory.
type Shared interface {
	Object
	// Bytes has the address that kernels see. Unless the memory is fine-grained,
	// the host may touch it only while it is mapped.
	Bytes() []byte
}
