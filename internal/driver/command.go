package driver

// A Command is a pointer to one of the types below. No size in one is zero. An
// implementation may keep a command until it has ended, but for a [Launch].
type Command interface{ isCommand() }

// A Marker ends after the events that it waits on or, with none, after every
// earlier command of its queue.
type Marker struct {
	// Barrier also holds back the commands enqueued later.
	Barrier bool
}

// A Launch runs a kernel. It and its arguments are the caller's again once it is enqueued.
type Launch struct {
	Kernel Kernel
	Args   []Arg
	// Indirect are addresses in the shared memory that the kernel reaches other
	// than through its arguments.
	Indirect   []uintptr
	Dimensions int
	// Local is all zero to leave it to the driver.
	Offset, Global, Local [3]int
}

// An Arg is one argument of a launch. At most one field is set, and with none it
// is a null pointer.
type Arg struct {
	Value []byte
	// Object is a Buffer, Pipe, Image or Sampler.
	Object Object
	// Local is a size of local memory.
	Local int
	// Address is in shared memory.
	Address uintptr
}

// Direction is the way in which a transfer goes.
type Direction bool

// A read goes from the device to the host, and a write the other way.
const (
	Read  Direction = false
	Write Direction = true
)

// A Transfer moves bytes between a buffer and the host.
type Transfer struct {
	Direction Direction
	Buffer    Buffer
	Offset    int
	Host      []byte
}

// A Copy moves bytes between buffers.
type Copy struct {
	From, To                   Buffer
	FromOffset, ToOffset, Size int
}

// A Fill repeats a pattern of 1, 2, 4 and so on up to 128 bytes.
type Fill struct {
	Buffer       Buffer
	Offset, Size int
	Pattern      []byte
}

// A Rect is where a box of bytes lies in flat memory. Its origin, like the box's
// size, is in bytes, rows and slices.
type Rect struct {
	Origin [3]int
	Pitches
}

// A TransferRect moves a box between a buffer and the host.
type TransferRect struct {
	Direction            Direction
	Buffer               Buffer
	Host                 []byte
	BufferRect, HostRect Rect
	Size                 [3]int
}

// A CopyRect moves a box between buffers.
type CopyRect struct {
	From, To         Buffer
	FromRect, ToRect Rect
	Size             [3]int
}

// A TransferImage moves pixels between an image and the host, where they lie at the pitches.
type TransferImage struct {
	Direction    Direction
	Image        Image
	Origin, Size [3]int
	Host         []byte
	Pitches
}

// A CopyImage moves pixels between images of one format.
type CopyImage struct {
	From, To                   Image
	FromOrigin, ToOrigin, Size [3]int
}

// A CopyPixels reads an image into a buffer, or writes it from one, with no gaps.
// Only the simulator supports it.
type CopyPixels struct {
	Direction    Direction
	Image        Image
	Origin, Size [3]int
	Buffer       Buffer
	Offset       int
}

// A FillImage sets pixels to a colour: four floats or integers, as the format takes.
type FillImage struct {
	Image        Image
	Origin, Size [3]int
	Color        [4]uint32
}

// A CopyShared moves bytes between shared memory and the host, or within either.
type CopyShared struct{ From, To []byte }

// A FillShared is [Fill] for shared memory.
type FillShared struct{ To, Pattern []byte }

// MapFlags are cl_map_flags.
type MapFlags uint64

// What the host does with a mapping.
const (
	MapRead MapFlags = 1 << iota
	MapWrite
	MapDiscard
)

// A Map lets the host reach memory once the command has ended.
type Map struct {
	// Memory is a Buffer, Shared or Image. Only an image has a second and third coordinate.
	Memory       Object
	Flags        MapFlags
	Origin, Size [3]int

	// Data, and an image's pitches, are set as the command is enqueued.
	Data []byte
	Pitches
	// State is the implementation's own.
	State any
}

// An Unmap gives back what a [Map] has mapped.
type Unmap struct{ Map *Map }

// A TransferPackets takes packets from a pipe, or adds them: as many as both the
// pipe and Host allow. OpenCL keeps the host from its pipes, so only the simulator
// supports this command and [ResetPipe].
type TransferPackets struct {
	Direction Direction
	Pipe      Pipe
	// Host is empty to count the packets only.
	Host []byte

	// Moved, and Held by the pipe afterwards, are counts that are set once the command has ended.
	Moved, Held int
}

// A Call runs one of the host's functions, or nothing if that is nil. Only the simulator supports it.
type Call struct{ Function func() }

// A ResetPipe empties a pipe.
type ResetPipe struct{ Pipe Pipe }

func (*Call) isCommand()            {}
func (*Marker) isCommand()          {}
func (*Launch) isCommand()          {}
func (*Transfer) isCommand()        {}
func (*Copy) isCommand()            {}
func (*Fill) isCommand()            {}
func (*TransferRect) isCommand()    {}
func (*CopyRect) isCommand()        {}
func (*TransferImage) isCommand()   {}
func (*CopyImage) isCommand()       {}
func (*CopyPixels) isCommand()      {}
func (*FillImage) isCommand()       {}
func (*CopyShared) isCommand()      {}
func (*FillShared) isCommand()      {}
func (*Map) isCommand()             {}
func (*Unmap) isCommand()           {}
func (*TransferPackets) isCommand() {}
func (*ResetPipe) isCommand()       {}
