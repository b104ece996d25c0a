package cl

import (
	_ "embed"
	"fmt"
	"sync"

	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/driver"
)

//go:embed packets.cl
var packetsSource string

// packetPrograms holds a context's builds of packets.cl, by the size of a packet.
type packetPrograms struct {
	mu     sync.Mutex
	bySize map[int]*Program
}

func (c *Context) packetKernel(name string, packetSize int) (*Kernel, error) {
	all := &c.packetPrograms
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.bySize[packetSize] == nil {
		std := "CL2.0"
		if c.device.OpenCL.AtLeast(3, 0) {
			std = "CL3.0"
		}
		program, err := c.NewProgramFromSource(packetsSource, fmt.Sprintf("-cl-std=%s -DPACKET_SIZE=%d", std, packetSize))
		if err != nil {
			return nil, err
		}
		if all.bySize == nil {
			all.bySize = map[int]*Program{}
		}
		all.bySize[packetSize] = program
	}
	return all.bySize[packetSize].Kernel(name)
}

func (all *packetPrograms) close() {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, program := range all.bySize {
		_ = program.Close()
	}
}

// A kernelPort reaches a real driver's pipes through the kernels of packets.cl.
type kernelPort struct{ pipeOnQueue }

// run launches one work-group of up to items work-items, and returns the kernel's result.
func (k kernelPort) run(name string, items int, args ...any) (int, error) {
	ctx := k.pipe.base().ctx
	kernel, err := ctx.packetKernel(name, k.packetSize)
	if err != nil {
		return 0, fmt.Errorf("the kernels that reach a driver's pipe for the host: %w", err)
	}
	defer kernel.Close()
	limits, err := kernel.Limits()
	if err != nil {
		return 0, err
	}
	result, err := NewBuffer[uint32](ctx, 1)
	if err != nil {
		return 0, err
	}
	defer result.Close()
	items = min(items, limits.WorkGroupSize)
	if err := k.queue.Run(kernel, Global(items).Local(items), append(append(Args{k.pipe}, args...), result)); err != nil {
		return 0, err
	}
	var value [1]uint32
	err = result.Read(k.queue, 0, value[:])
	return int(value[0]), err
}

func (k kernelPort) state() (PipeState, error) {
	ready, err := k.run("count_packets", 1)
	return PipeState{Ready: ready, Free: k.capacity - ready}, err
}

// reserve moves n packets through one reservation.
func (k kernelPort) reserve(direction driver.Direction, packets Memory, n int) error {
	name := "read_packets"
	if direction == driver.Write {
		name = "write_packets"
	}
	// A CPU runs work-items one after another, and each would stride through all the packets.
	items := 256
	if k.pipe.base().ctx.device.Type == device.CPU {
		items = 1
	}
	valid, err := k.run(name, min(n, items), packets, uint32(n))
	if err == nil && valid == 0 {
		return ErrPipeStuck
	}
	return err
}

func (k kernelPort) move(direction driver.Direction, data []byte) error {
	packets, err := NewBuffer[byte](k.pipe.base().ctx, len(data))
	if err != nil {
		return err
	}
	defer packets.Close()
	if direction == driver.Write {
		err = packets.Write(k.queue, 0, data)
	}
	if err == nil {
		err = k.reserve(direction, packets, len(data)/k.packetSize)
	}
	if err == nil && direction == driver.Read {
		err = packets.Read(k.queue, 0, data)
	}
	return err
}

// reset fills the pipe and then empties it. Only a pipe with no reservation outstanding can do both.
func (k kernelPort) reset() error {
	state, err := k.state()
	if err == nil && state.Free > 0 {
		err = k.reserve(driver.Write, Null[byte]{}, state.Free)
	}
	if err != nil {
		return err
	}
	return k.reserve(driver.Read, Null[byte]{}, k.capacity)
}
