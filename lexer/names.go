package lexer

import "hash/maphash"

// Sym stands for one spelling. Syms are dense and start at 1, so a slice of
// length [Names.Len] can hold a fact for each. Sym 0 is the empty spelling.
type Sym uint32

// Names interns spellings. The zero value is ready to use. It is not safe for
// concurrent use while spellings are being added.
type Names struct {
	texts []string
	slots []slot // open addressing; the length is a power of two
	seed  maphash.Seed
}

type slot struct {
	hash uint32
	sym  Sym
}

const initialSlots = 256

// NewNames returns an empty table.
func NewNames() *Names { return new(Names) }

// Len returns one more than the greatest Sym.
func (n *Names) Len() int { return max(len(n.texts), 1) }

// Text returns the spelling of sym.
func (n *Names) Text(sym Sym) string {
	if sym == 0 {
		return ""
	}
	return n.texts[sym]
}

// Intern returns the Sym for text, which it keeps without copying.
func (n *Names) Intern(text string) Sym {
	if text == "" {
		return 0
	}
	if len(n.texts) == cap(n.texts) {
		n.grow()
	}
	s, hash := n.find(text)
	if s.sym == 0 {
		*s = slot{hash, Sym(len(n.texts))}
		n.texts = append(n.texts, text)
	}
	return s.sym
}

// Lookup returns the Sym for text, or 0 if it has not been interned.
func (n *Names) Lookup(text string) Sym {
	if n.slots == nil {
		return 0
	}
	s, _ := n.find(text)
	return s.sym
}

// find returns the slot that holds text, or the free one where it belongs.
func (n *Names) find(text string) (*slot, uint32) {
	hash := uint32(maphash.String(n.seed, text))
	mask := uint32(len(n.slots) - 1)
	for i := hash & mask; ; i = (i + 1) & mask {
		if s := &n.slots[i]; s.sym == 0 || s.hash == hash && n.texts[s.sym] == text {
			return s, hash
		}
	}
}

// grow makes room for four times the names, at most half filling the slots.
func (n *Names) grow() {
	if n.slots == nil {
		n.seed = maphash.MakeSeed()
		n.slots = make([]slot, initialSlots)
		n.texts = make([]string, 1, initialSlots/2)
		return
	}
	old := n.slots
	n.slots = make([]slot, 4*len(old))
	n.texts = append(make([]string, 0, len(n.slots)/2), n.texts...)
	mask := uint32(len(n.slots) - 1)
	for _, s := range old {
		if s.sym == 0 {
			continue
		}
		i := s.hash & mask
		for n.slots[i].sym != 0 {
			i = (i + 1) & mask
		}
		n.slots[i] = s
	}
}

// InternBytes is Intern for text that may change afterwards.
func (n *Names) InternBytes(text []byte) Sym {
	if sym := n.Lookup(string(text)); sym != 0 {
		return sym
	}
	return n.Intern(string(text))
}
