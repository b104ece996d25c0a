package sim

import (
	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/sim/internal/memory"
	"github.com/oclcc/oclcc/sim/internal/pipe"
)

type buffer struct {
	collected
	*memory.Buffer
	readOnly bool
}

func checkSize(size int) error {
	if size <= 0 || size > largestBuffer {
		return driver.Refuse(driver.ErrInvalidBufferSize, "the simulator allocates 1 to %d bytes, not %d", largestBuffer, size)
	}
	return nil
}

func (*session) NewBuffer(flags driver.MemoryFlags, size int, host []byte) (driver.Buffer, error) {
	if err := checkSize(size); err != nil {
		return nil, err
	}
	b := &buffer{readOnly: flags&driver.ReadOnly != 0}
	switch {
	case flags&driver.UseHost != 0:
		b.Buffer = memory.Wrap(host)
	case flags&driver.CopyHost != 0:
		b.Buffer = memory.Wrap(memory.Allocate(size))
		b.Write(0, host)
	default:
		b.Buffer = memory.New(size)
	}
	return b, nil
}

func (b *buffer) Sub(flags driver.MemoryFlags, offset, size int) (driver.Buffer, error) {
	if err := checkSize(size); err != nil {
		return nil, err
	}
	return &buffer{Buffer: b.Slice(offset, size), readOnly: b.readOnly || flags&driver.ReadOnly != 0}, nil
}

type shared struct {
	session *session
	data    []byte
}

func (s *session) NewShared(_ driver.MemoryFlags, size, alignment int) (driver.Shared, error) {
	if err := checkSize(size); err != nil {
		return nil, err
	}
	if alignment > memory.Alignment {
		return nil, driver.Refuse(driver.ErrInvalidValue, "the simulator aligns memory to at most %d bytes", memory.Alignment)
	}
	m := &shared{s, memory.Allocate(size)}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.shared[m] = memory.Wrap(m.data)
	return m, nil
}

func (m *shared) Bytes() []byte { return m.data }

func (m *shared) Release() {
	m.session.mu.Lock()
	defer m.session.mu.Unlock()
	delete(m.session.shared, m)
}

type nativePipe struct {
	collected
	*pipe.Pipe
}

func (*session) NewPipe(packetSize, capacity int) (driver.Pipe, error) {
	if packetSize <= 0 || packetSize > largestPacket || capacity <= 0 || capacity > largestBuffer/packetSize {
		return nil, driver.Refuse(driver.ErrInvalidPipeSize, "the simulator takes packets of 1 to %d bytes, and %d bytes in all", largestPacket, largestBuffer)
	}
	return nativePipe{Pipe: pipe.New(packetSize, capacity)}, nil
}
