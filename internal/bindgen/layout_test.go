package bindgen

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/cl/cltest"
)

var layoutSeed = flag.Uint64("layout-seed", 1, "seed of TestRandomLayouts")

// TestRandomLayouts has Go set one number at a time in random records, and work
// out where it went. A kernel then compares that with its own view. It runs as
// oclcc compiled it, and as the driver's compiler did, which shares nothing with oclcc.
func TestRandomLayouts(t *testing.T) {
	t.Parallel()
	const records = 30
	m := &recordMaker{Rand: rand.New(rand.NewPCG(*layoutSeed, 0))}
	var plans [][]leaf
	var params, calls, checks strings.Builder
	facts := 0
	for i := range records {
		name, leaves := m.record()
		plans = append(plans, leaves)
		fmt.Fprintf(&params, ", global %s *p%d", name, i)
		fmt.Fprintf(&calls, ", fill[R%d](r, %[1]d)", i)
		confirm := func(format string, args ...any) {
			fmt.Fprintf(&checks, "  facts[%d] ^= %s;\n", facts, fmt.Sprintf(format, args...))
			facts++
		}
		confirm("sizeof(%s)", name)
		for j, l := range leaves {
			confirm("(global char *)&p%d[%d]%s + %d - (global char *)&p%[1]d[%[2]d]", i, j, l.object, l.laneOffset)
			confirm("%s(p%d[%d]%s%s)", l.asBits, i, j, l.object, l.lane)
			if l.Together {
				confirm("%s(p%d[%d]%s%s)", l.asBits, i, len(leaves), l.object, l.lane)
			}
		}
	}
	source := fmt.Sprintf("%skernel void confirm(global ulong *facts%s) {\n%s}\n", &m.source, &params, &checks)
	b, _ := generate(t, configFor(source))
	output, err := goCommand(t, "run", append(b.Files,
		File{"k.cl", []byte(source)}, File{"plans.json", cltest.Must(json.Marshal(plans))(t)},
		File{"main.go", []byte(strings.ReplaceAll(string(testdata(t, "layout_main.go")), " /*records*/", calls.String()))})...)
	if want := strings.Repeat(fmt.Sprintln(facts, "confirmed"), 3); err != nil || output != want {
		t.Errorf("got (%v)\n%s\nwant\n%s\nfrom\n%s", err, output, want, &m.source)
	}
	t.Log(facts, "facts")
}

// leaf is one number within a record.
type leaf struct {
	// Path leads to it in Go, by names and indices.
	Path []any
	// Bits is its value, whose first byte is not zero.
	Bits uint64
	// Together marks leaves that do not overlap each other.
	Together bool

	object, lane, asBits string
	laneOffset           int
}

type recordMaker struct {
	*rand.Rand
	source strings.Builder
	names  int
	made   []madeRecord
}

type madeRecord struct {
	name   string
	leaves []leaf
}

func (m *recordMaker) oneIn(n int) bool { return m.IntN(n) == 0 }

func (m *recordMaker) record() (name string, leaves []leaf) {
	text, leaves := m.body(2)
	name = fmt.Sprint("r", len(m.made))
	fmt.Fprintf(&m.source, "typedef %s %s;\n", text, name)
	m.made = append(m.made, madeRecord{name, leaves})
	return name, leaves
}

// body gives a struct or union specifier.
func (m *recordMaker) body(depth int) (text string, leaves []leaf) {
	isUnion, count := m.oneIn(4), 1+m.IntN(5)
	text, active := "struct {", m.IntN(count)
	if isUnion {
		text = "union {"
	}
	for i := range count {
		declaration, inner := m.member(depth)
		for j := range inner {
			inner[j].Together = inner[j].Together && (!isUnion || i == active)
		}
		text, leaves = text+" "+declaration+";", append(leaves, inner...)
	}
	const mostLeaves = 12
	m.Shuffle(len(leaves), func(i, j int) { leaves[i], leaves[j] = leaves[j], leaves[i] })
	return text + " }" + m.attributes(4), leaves[:min(len(leaves), mostLeaves)]
}

func (m *recordMaker) attributes(rarity int) (text string) {
	if m.oneIn(rarity) {
		text = " __attribute__((packed))"
	}
	if m.oneIn(2 * rarity) {
		text += fmt.Sprintf(" __attribute__((aligned(%d)))", 1<<m.IntN(7))
	}
	return text
}

func (m *recordMaker) member(depth int) (text string, leaves []leaf) {
	switch {
	case depth > 0 && m.oneIn(4):
		if text, leaves = m.body(depth - 1); m.oneIn(2) {
			return text, leaves
		}
	case len(m.made) > 0 && m.oneIn(6):
		earlier := m.made[m.IntN(len(m.made))]
		text, leaves = earlier.name, slices.Clone(earlier.leaves)
	default:
		text, leaves = m.number()
	}
	m.names++
	object, path := fmt.Sprint(".m", m.names), []any{fmt.Sprint("M", m.names)}
	text += " " + object[1:]
	for m.oneIn(5) {
		length := 1 + m.IntN(3)
		index := m.IntN(length)
		text, object, path = fmt.Sprintf("%s[%d]", text, length), fmt.Sprintf("%s[%d]", object, index), append(path, index)
	}
	for i, l := range leaves {
		leaves[i].object, leaves[i].Path = object+l.object, slices.Concat(path, l.Path)
	}
	return text + m.attributes(8), leaves
}

// number gives a scalar, an enum or a vector, with a leaf for one of its lanes.
func (m *recordMaker) number() (text string, leaves []leaf) {
	kind := m.IntN(10)
	text = [...]string{"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float", "double"}[kind]
	size := [...]int{1, 2, 4, 8, 4, 8}[max(kind/2, kind-4)]
	// With the second bit from the top clear, no float is a NaN.
	l := leaf{Bits: m.Uint64()&(math.MaxUint64>>(64-8*size))&^(1<<(8*size-2)) | 1, Together: true}
	l.asBits = map[int]string{1: "as_uchar", 2: "as_ushort", 4: "as_uint", 8: "as_ulong"}[size]
	switch {
	case m.oneIn(3):
		lanes := []int{2, 3, 3, 4, 8, 16}[m.IntN(6)]
		lane := m.IntN(lanes)
		text, l.lane, l.laneOffset, l.Path = fmt.Sprint(text, lanes), fmt.Sprintf(".s%x", lane), lane*size, []any{lane}
		if lanes <= 4 {
			l.Path = []any{"XYZW"[lane : lane+1]}
		}
	case m.oneIn(8):
		m.names++
		text, l.Bits, l.asBits = fmt.Sprintf("enum%s { E%d = %d }", [...]string{"", " __attribute__((packed))"}[m.IntN(2)], m.names, 1+m.IntN(500)), 1, "(ulong)"
	case m.oneIn(12):
		text, l.Bits, l.asBits = "bool", 1, "(ulong)"
	}
	return text, []leaf{l}
}
