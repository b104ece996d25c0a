package lexer

import (
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"sync/atomic"
)

// Sym stands for one spelling. Syms are dense and start at 1, so a slice of
// length [Names.Len] can hold a fact for each. Sym 0 is the empty spelling.
//
// A long number is the exception: it has a Sym of its own, above all others,
// each time that it is read. Tables are full of those, and they seldom repeat.
type Sym uint32

const firstNumber Sym = 1 << 30

// Names interns spellings. The zero value is ready to use. While one goroutine
// adds spellings, others may call Len, and Text for the Syms that it has passed on.
type Names struct {
	// These show texts and numbers to the end of their capacity, so that they need not change with each spelling.
	sharedTexts   atomic.Pointer[[]string]
	sharedNumbers atomic.Pointer[[]*numberChunk]
	_             [64]byte // keeps the readers' cache line from the writer's

	numbers     []*numberChunk
	numberCount int

	texts []string
	slots []slot // open addressing; the length is a power of two
	// The seed and the odd multiplier are random, so no source can be written
	// to collide.
	seed       maphash.Seed
	multiplier uint64
}

// Long numbers are kept in chunks, so that growing never copies them.
type numberChunk [numbersInChunk]string

const numbersInChunk = 256

// A slot's key is, for a short spelling, a 1 followed by its bytes, so that
// finding it takes no string comparison. For a long one it is a hash with the
// top bit set.
type slot struct {
	key uint64
	sym Sym
}

const (
	initialSlots = 256
	longestShort = 7
	// longestSharedNumber admits every byte. Numbers of as many digits are left out, since they would swell the table.
	longestSharedNumber = len("0xff")
)

// NewNames returns an empty table.
func NewNames() *Names { return new(Names) }

// Len returns a number above every Sym but those of long numbers.
func (n *Names) Len() int {
	if texts := n.sharedTexts.Load(); texts != nil {
		return len(*texts)
	}
	return 1
}

// Text returns the spelling of sym.
func (n *Names) Text(sym Sym) string {
	switch {
	case sym == 0:
		return ""
	case sym >= firstNumber:
		return (*n.sharedNumbers.Load())[(sym-firstNumber)/numbersInChunk][sym%numbersInChunk]
	}
	return (*n.sharedTexts.Load())[sym]
}

func share[T any](to *atomic.Pointer[[]T], list []T) {
	whole := list[:cap(list)]
	to.Store(&whole)
}

// spell returns a Sym for the text of a token.
func (n *Names) spell(kind Kind, text string) Sym {
	if kind != Number || len(text) < longestSharedNumber || len(text) == longestSharedNumber && classes[text[1]] != digit {
		return n.Intern(text)
	}
	i := n.numberCount
	if n.numberCount++; i%numbersInChunk == 0 {
		n.numbers = append(n.numbers, new(numberChunk))
		share(&n.sharedNumbers, n.numbers)
	}
	n.numbers[i/numbersInChunk][i%numbersInChunk] = text
	return firstNumber + Sym(i)
}

// Intern returns the Sym for text, which it keeps without copying.
func (n *Names) Intern(text string) Sym {
	if text == "" {
		return 0
	}
	if len(n.texts) == cap(n.texts) {
		n.grow()
	}
	s, key := n.find(text)
	if s.sym == 0 {
		*s = slot{key, Sym(len(n.texts))}
		n.texts = append(n.texts, text)
	}
	return s.sym
}

// InternBytes is Intern for text that may change afterwards.
func (n *Names) InternBytes(text []byte) Sym {
	if sym := n.Lookup(string(text)); sym != 0 {
		return sym
	}
	return n.Intern(string(text))
}

// Lookup returns the Sym for text, or 0 if it has not been interned.
func (n *Names) Lookup(text string) Sym {
	if n.slots == nil {
		return 0
	}
	s, _ := n.find(text)
	return s.sym
}

// peek returns the short spelling with the given key if it is in the first
// slot that it could be in, as most are, and otherwise 0.
func (n *Names) peek(key uint64) Sym {
	if i := n.home(key); i < uint64(len(n.slots)) && n.slots[i].key == key {
		return n.slots[i].sym
	}
	return 0
}

func (n *Names) home(key uint64) uint64 {
	// Folding the product keeps names such as v1, v2, v3 from forming runs.
	high, low := bits.Mul64(key, n.multiplier)
	index, _ := bits.Mul64((high^low)*n.multiplier, uint64(len(n.slots)))
	return index
}

// find returns the slot that holds text, or the free one where it belongs.
func (n *Names) find(text string) (*slot, uint64) {
	key := uint64(1)
	if len(text) > longestShort {
		key = maphash.String(n.seed, text) | 1<<63
	} else {
		for i := range len(text) {
			key = key<<8 | uint64(text[i])
		}
	}
	for i := n.home(key); ; i++ {
		s := &n.slots[i&uint64(len(n.slots)-1)]
		if s.sym == 0 || s.key == key && (len(text) <= longestShort || n.texts[s.sym] == text) {
			return s, key
		}
	}
}

// grow makes room for four times the names, at most half filling the slots.
func (n *Names) grow() {
	defer func() { share(&n.sharedTexts, n.texts) }()
	if n.slots == nil {
		n.seed, n.multiplier = maphash.MakeSeed(), rand.Uint64()|1
		n.slots = make([]slot, initialSlots)
		n.texts = make([]string, 1, initialSlots/2)
		return
	}
	old := n.slots
	n.slots = make([]slot, 4*len(old))
	clear(n.slots) // a fresh page that is read first faults again when it is written
	n.texts = append(make([]string, 0, len(n.slots)/2), n.texts...)
	mask := uint64(len(n.slots) - 1)
	for _, s := range old {
		if s.sym == 0 {
			continue
		}
		i := n.home(s.key)
		for n.slots[i].sym != 0 {
			i = (i + 1) & mask
		}
		n.slots[i] = s
	}
}
