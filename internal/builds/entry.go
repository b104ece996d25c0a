package builds

import (
	"bytes"
	"slices"
	"strings"
)

// An entry is what the cache keeps of a part. Its slot is the list of its kernels. So that a process can find it by any
// one of several, the slot of each holds the entry's kernels and no binary.
type entry struct {
	kernels []string
	log     string
	binary  []byte
}

func slotOf(kernels ...string) string { return strings.Join(kernels, " ") }

// store keeps an entry for the next process. A failure costs only time.
func (s *source) store(e entry) {
	slot := slotOf(e.kernels...)
	err := s.cache.put(s.key(slot), slices.Concat([]byte(slot+"\x00"+e.log+"\x00"), e.binary))
	if len(e.kernels) == 1 || len(e.kernels) == len(s.kernels) {
		return
	}
	for i := 0; err == nil && i < len(e.kernels); i++ {
		err = s.cache.put(s.key(slotOf(e.kernels[i])), []byte(slot+"\x00\x00"))
	}
}

// load returns the entry of a part with just these kernels, or for one kernel that of any part with it but the whole.
// It returns nil if there is none.
func (s *source) load(kernels ...string) *entry {
	if s.cache.Dir == "" {
		return nil
	}
	fields := bytes.SplitN(s.cache.get(s.key(slotOf(kernels...))), []byte{0}, 3)
	if len(fields) < 3 {
		return nil
	}
	e := &entry{strings.Fields(string(fields[0])), string(fields[1]), fields[2]}
	switch {
	case len(e.binary) > 0:
		return e
	case len(e.kernels) > len(kernels):
		return s.load(e.kernels...)
	}
	return nil
}
