package quirks

import "github.com/oclcc/oclcc/spirv"

// layouts works out the sizes of types, as OpenCL C lays them out.
type layouts struct {
	m      *module
	packed map[spirv.ID][]spirv.ID
	known  map[spirv.ID]layout
}

type layout struct{ size, align int64 }

func (m *module) layouts() *layouts {
	return &layouts{m, m.Decorations(spirv.DecorationCPacked), map[spirv.ID]layout{}}
}

func (s *layouts) of(typ spirv.ID) layout {
	t := s.m.Definition(typ)
	if t.Op() == spirv.OpTypeInt || t.Op() == spirv.OpTypeFloat {
		return layout{int64(t[2] / 8), int64(t[2] / 8)}
	}
	l, ok := s.known[typ]
	if ok {
		return l
	}
	switch t.Op() {
	case spirv.OpTypeVector:
		size := s.of(t[2]).size * int64(t[3]+t[3]%2)
		l = layout{size, size}
	case spirv.OpTypeArray:
		length, _ := s.m.Integer(t[3])
		l = s.of(t[2])
		l.size *= int64(length)
	case spirv.OpTypeStruct:
		_, isPacked := s.packed[typ]
		l.align = 1
		for _, member := range t[2:] {
			part := s.of(member)
			if isPacked {
				part.align = 1
			}
			l = layout{roundUp(l.size, part.align) + part.size, max(l.align, part.align)}
		}
		l.size = roundUp(l.size, l.align)
	default: // a pointer or a handle
		l = layout{int64(s.m.sizeBits() / 8), int64(s.m.sizeBits() / 8)}
	}
	s.known[typ] = l
	return l
}

func roundUp(n, align int64) int64 { return (n + align - 1) / align * align }

// pointee returns the type to which a value points.
func (m *module) pointee(pointer spirv.ID) spirv.ID { return m.TypeOf(pointer)[3] }
