package race

import (
	"bytes"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/oclcc/oclcc/sim/internal/memory"
)

const (
	pageBits = 12
	pageSize = 1 << pageBits
	// widestCell is the shift of the widest vector.
	widestCell = 7
)

// A Mode says what a shadow keeps beside its stamps.
type Mode int

// The modes.
const (
	// Quick keeps nothing else.
	Quick Mode = iota
	// Undoable keeps what the memory held, for [Shadow.Undo].
	Undoable
	// Traced keeps the site of each access.
	Traced
)

// A Shadow has the stamps of one buffer. It is safe for concurrent use, and takes room only for the pages in use.
type Shadow struct {
	// Tolerant is set, before any access, if races in the buffer are intended.
	Tolerant bool

	buffer *memory.Buffer
	mode   Mode
	pages  []atomic.Pointer[page]
}

// A page is cut into cells as wide as its narrowest access so far.
type page struct {
	sync.Mutex
	data  []byte
	shift uint64
	// A write displaces the last. Reads, and atomic writes, are not ordered among themselves, so two of each are kept.
	writes         plane
	reads, atomics [2]plane

	saved, savedSet []byte
}

// A plane has a stamp for each cell, or none at all.
type plane struct {
	stamps []stamp
	sites  []int32
}

// NewShadow returns the shadow of a buffer that nothing has accessed.
func NewShadow(b *memory.Buffer, mode Mode) *Shadow {
	return &Shadow{buffer: b, mode: mode, pages: make([]atomic.Pointer[page], (b.Len()+pageSize-1)/pageSize)}
}

func (s *Shadow) page(index uint64) *page {
	if p := s.pages[index].Load(); p != nil {
		return p
	}
	data := s.buffer.Bytes()[index*pageSize:]
	s.pages[index].CompareAndSwap(nil, &page{data: data[:min(len(data), pageSize)], shift: widestCell})
	return s.pages[index].Load()
}

func (p *page) planes() [5]*plane {
	return [...]*plane{&p.writes, &p.reads[0], &p.reads[1], &p.atomics[0], &p.atomics[1]}
}

func (p *page) cells() int { return (len(p.data)-1)>>p.shift + 1 }

// narrow splits the cells until their width divides n.
func (p *page) narrow(n uint64) {
	shift := uint64(bits.TrailingZeros64(n))
	by := p.shift - shift
	p.shift = shift
	for _, pl := range p.planes() {
		pl.stamps, pl.sites = split(pl.stamps, by, p.cells()), split(pl.sites, by, p.cells())
	}
}

func split[T any](wide []T, by uint64, n int) []T {
	if wide == nil {
		return nil
	}
	narrow := make([]T, n)
	for i := range narrow {
		narrow[i] = wide[i>>by]
	}
	return narrow
}

func (pl *plane) at(cell uint64) stamp {
	if cell < uint64(len(pl.stamps)) {
		return pl.stamps[cell]
	}
	return 0
}

func (pl *plane) set(cell uint64, s stamp, site int32) {
	if pl.stamps[cell] = s; pl.sites != nil {
		pl.sites[cell] = site
	}
}

func (s *Shadow) allocate(p *page, pl *plane) {
	if pl.stamps = make([]stamp, p.cells()); s.mode == Traced {
		pl.sites = make([]int32, p.cells())
	}
}

// save keeps the contents of a page that is about to be written.
func (s *Shadow) save(p *page, index uint64) {
	if s.mode != Undoable || p.saved != nil {
		return
	}
	p.saved = keep(p.data)
	if set := s.buffer.SetBits(); set != nil {
		p.savedSet = keep(set[index*pageSize:][:len(p.data)])
	}
}

var blank [pageSize]byte

// keep copies a page, unless it is blank, as those for results often are.
func keep(page []byte) []byte {
	if bytes.Equal(page, blank[:len(page)]) {
		return blank[:len(page)]
	}
	return bytes.Clone(page)
}

// Undo restores what the buffer held when the shadow was made.
func (s *Shadow) Undo() {
	for i := range s.pages {
		if p := s.pages[i].Load(); p != nil {
			copy(p.data, p.saved)
			if set := s.buffer.SetBits(); set != nil {
				copy(set[i*pageSize:], p.savedSet)
			}
		}
	}
}

// Clear forgets all accesses, so that local memory can serve another group.
func (s *Shadow) Clear() {
	for i := range s.pages {
		if p := s.pages[i].Load(); p != nil {
			for _, pl := range p.planes() {
				clear(pl.stamps)
			}
		}
	}
}
