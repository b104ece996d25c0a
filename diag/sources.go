package diag

import (
	"math"
	"sort"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// Pos is a place in a file or in a macro expansion. The zero Pos is no place.
// Adding n to a Pos moves it n bytes on.
type Pos uint32

// Files take the lower half of the offsets and expansions the upper half.
const firstExpansion Pos = 1 << 31

// InMacro reports whether p lies in the body of an expanded macro.
func (p Pos) InMacro() bool { return p >= firstExpansion }

// Position is a place as a person names it. Lines and columns count from 1,
// and a column counts characters, not bytes.
type Position struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

// String returns "file:line:column", without the parts that are unknown.
func (p Position) String() string {
	s := p.File
	if p.Line > 0 || p.Column > 0 {
		s += ":" + strconv.Itoa(p.Line)
	}
	if p.Column > 0 {
		s += ":" + strconv.Itoa(p.Column)
	}
	return s
}

// file is one inclusion of a source file.
type file struct {
	name       string
	text       string
	base       Pos
	includedAt Pos
	lineStarts []uint32 // filled on first use
	marks      []lineMark
}

// lineMark records a #line directive.
type lineMark struct {
	offset uint32
	line   int
	name   string
}

// expansion maps the offsets from base on to a macro's definition, which
// starts with its name.
type expansion struct{ base, definition, site Pos }

// Expansions are kept in blocks so that growing never copies them.
const expansionBlock = 1024

// Sources records the files and macro expansions of one compilation. The zero
// value is ready to use, and it is safe for concurrent use.
type Sources struct {
	mu            sync.Mutex
	files         []*file
	fileBytes     Pos
	expansions    [][]expansion
	expandedBytes Pos
	sites         map[Pos]Pos // results of Site
}

// AddFile gives one inclusion of a file its range, and returns the Pos of its
// first byte, or 0 when the offsets have run out.
func (s *Sources) AddFile(name, text string, includedAt Pos) Pos {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(text)+2 >= int(firstExpansion-1-s.fileBytes) {
		return 0
	}
	base := s.fileBytes + 1
	s.files = append(s.files, &file{name: name, text: text, base: base, includedAt: includedAt})
	s.fileBytes += Pos(len(text)) + 1
	return base
}

// AddExpansion records that the macro whose definition takes size bytes from
// its name on was expanded at site. It returns the Pos that stands for
// definition in this expansion, or 0 when the offsets have run out.
func (s *Sources) AddExpansion(definition Pos, size uint32, site Pos) Pos {
	s.mu.Lock()
	defer s.mu.Unlock()
	base := firstExpansion + s.expandedBytes
	if size >= math.MaxUint32-uint32(base) {
		return 0
	}
	last := len(s.expansions) - 1
	switch {
	case last < 0:
		s.expansions = append(s.expansions, make([]expansion, 0, 32))
		last++
	case len(s.expansions[last]) >= expansionBlock:
		s.expansions = append(s.expansions, make([]expansion, 0, expansionBlock))
		last++
	}
	s.expansions[last] = append(s.expansions[last], expansion{base, definition, site})
	s.expandedBytes += Pos(size)
	return base
}

// SetLine makes the line that starts at pos line number line of the file
// name, as #line does. Calls for one file must come in order.
func (s *Sources) SetLine(pos Pos, line int, name string) {
	if f := s.fileOf(pos); f != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		f.marks = append(f.marks, lineMark{uint32(pos - f.base), line, name})
	}
}

// Position returns the place of pos, after #line. For a token from a macro's
// body it is the place where the outermost macro was used.
func (s *Sources) Position(pos Pos) Position {
	pos = s.Site(pos)
	position := s.Line(pos)
	if f := s.fileOf(pos); f != nil {
		offset := uint32(pos - f.base)
		position.Column = 1 + utf8.RuneCountInString(f.text[f.lineStarts[f.lineIndex(offset)]:offset])
	}
	return position
}

// ShortLine returns the place of pos and the text of its line. Of a very long line it gives no column and no text, so
// that its cost is bounded.
func (s *Sources) ShortLine(pos Pos) (Position, string) {
	const longest = 1000
	pos = s.Site(pos)
	if f := s.fileOf(pos); f != nil {
		if text := f.line(f.lineIndex(uint32(pos - f.base))); len(text) <= longest && !strings.Contains(text, "\x00") {
			return s.Position(pos), strings.ToValidUTF8(text, "\uFFFD")
		}
	}
	return s.Line(pos), ""
}

// Line is Position without the column, whose cost grows with the line's length.
func (s *Sources) Line(pos Pos) Position {
	pos = s.Site(pos)
	f := s.fileOf(pos)
	if f == nil {
		return Position{}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	offset := uint32(pos - f.base)
	index := f.lineIndex(offset)
	if n := sort.Search(len(f.marks), func(i int) bool { return f.marks[i].offset > offset }); n > 0 {
		mark := f.marks[n-1]
		return Position{File: mark.name, Line: mark.line + index - f.lineIndex(mark.offset)}
	}
	return Position{File: f.name, Line: index + 1}
}

// Inclusion returns the outermost #include that led to pos, or 0 if pos is in no header.
func (s *Sources) Inclusion(pos Pos) (at Pos) {
	for f := s.fileOf(s.Site(pos)); f != nil && f.includedAt != 0; f = s.fileOf(s.Site(at)) {
		at = f.includedAt
	}
	return at
}

// Site returns the place in a file where the outermost macro that gave pos
// was used, or pos itself if no macro gave it.
func (s *Sources) Site(pos Pos) Pos {
	s.mu.Lock()
	defer s.mu.Unlock()
	// Remembering the far part of a long chain keeps the total cost linear.
	const nearSteps = 8
	var far []Pos
	for steps := 0; pos.InMacro(); steps++ {
		if steps >= nearSteps {
			if site, known := s.sites[pos]; known {
				pos = site
				break
			}
			far = append(far, pos)
		}
		pos = s.expansionOf(pos).site
	}
	if far != nil && s.sites == nil {
		s.sites = map[Pos]Pos{}
	}
	for _, link := range far {
		s.sites[link] = pos
	}
	return pos
}

func (s *Sources) expansionOf(pos Pos) expansion {
	n := sort.Search(len(s.expansions), func(i int) bool { return s.expansions[i][0].base > pos })
	if n == 0 {
		return expansion{}
	}
	block := s.expansions[n-1]
	return block[sort.Search(len(block), func(i int) bool { return block[i].base > pos })-1]
}

func (s *Sources) fileOf(pos Pos) *file {
	s.mu.Lock()
	defer s.mu.Unlock()
	if pos == 0 || pos > s.fileBytes {
		return nil
	}
	return s.files[sort.Search(len(s.files), func(i int) bool { return s.files[i].base > pos })-1]
}

// textFrom returns the rest of the file from pos on.
func (s *Sources) textFrom(pos Pos) string {
	if f := s.fileOf(pos); f != nil {
		return f.text[pos-f.base:]
	}
	return ""
}

// lineIndex returns the number of line ends before offset.
func (f *file) lineIndex(offset uint32) int {
	if f.lineStarts == nil {
		f.lineStarts = make([]uint32, 1, strings.Count(f.text, "\n")+1)
		for i := range len(f.text) {
			if c := f.text[i]; c == '\n' || c == '\r' && !strings.HasPrefix(f.text[i+1:], "\n") {
				f.lineStarts = append(f.lineStarts, uint32(i+1))
			}
		}
	}
	return sort.Search(len(f.lineStarts), func(i int) bool { return f.lineStarts[i] > offset }) - 1
}

// line returns the text of the line with the given index, without its end.
func (f *file) line(index int) string {
	text := f.text[f.lineStarts[index]:]
	if index+1 < len(f.lineStarts) {
		text = f.text[f.lineStarts[index]:f.lineStarts[index+1]]
	}
	return strings.TrimRight(text, "\r\n")
}
