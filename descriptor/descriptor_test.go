package descriptor

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

type generator struct {
	*rand.Rand
	aggregates []*Type
}

func (g *generator) name() string {
	pieces := []string{"a", "Z", "_", "*", " ", ",", "%", "\n", "\\", "??/", "é", "\x00", "*/"}
	var s strings.Builder
	for range g.IntN(6) {
		s.WriteString(pieces[g.IntN(len(pieces))])
	}
	return s.String()
}

func (g *generator) typ(depth int) *Type {
	if len(g.aggregates) > 0 && depth > 2 && g.IntN(3) == 0 {
		return g.aggregates[g.IntN(len(g.aggregates))]
	}
	t := &Type{Kind: TypeKind(g.IntN(int(Array))), Name: g.name(), Size: g.IntN(999), Align: g.IntN(9), Lanes: g.IntN(3)}
	switch choice := g.IntN(3); {
	case depth > 0 && choice == 0:
		t.Kind, t.Len, t.Elem = Array, g.IntN(9), g.typ(depth-1)
	case depth > 0 && choice == 1:
		t.Kind = Struct + TypeKind(g.IntN(2))
		for range g.IntN(4) {
			t.Fields = append(t.Fields, Field{g.name(), g.IntN(99), g.typ(depth - 1)})
		}
		g.aggregates = append(g.aggregates, t)
	}
	return t
}

func (g *generator) module(kernels int) *Module {
	coin := func() bool { return g.IntN(2) == 0 }
	m := &Module{Version: Version, Pipes: PipeMode(g.IntN(3)), PipeLayout: g.IntN(3), SubGroupPipes: coin()}
	for range kernels {
		k := Kernel{
			Name: g.name(), ReqdWorkGroupSize: [3]int{g.IntN(9), 1, 2}, WorkGroupSizeHint: [3]int{3, 0, g.IntN(9)},
			VecTypeHint: g.name(), ReqdSubGroupSize: g.IntN(9), UniformWorkGroups: coin(),
		}
		for range g.IntN(5) {
			k.Args = append(k.Args, Arg{
				g.name(), g.name(), ArgKind(g.IntN(6)), Space(g.IntN(4)), Access(g.IntN(4)), coin(), coin(), coin(), coin(), g.IntN(99), g.typ(3),
			})
		}
		m.Kernels = append(m.Kernels, k)
	}
	return m
}

func TestEveryEncodingKeepsEverything(t *testing.T) {
	for seed := range uint64(100) {
		g := generator{Rand: rand.New(rand.NewPCG(seed, 0))}
		want := g.module(int(seed))
		pieces := slices.Concat([]string{"%d\n", "oclcc: a note, not a description"}, want.Encode(), []string{"main.cl"})
		if got, err := Decode(pieces); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: strings: %v", seed, err)
		}
		text := string(want.AppendComments(nil))
		for line := range strings.Lines(text) {
			if len(line) > 4095 || !strings.HasPrefix(line, "// ") || strings.ContainsAny(line[3:], "\\?/ \x00") {
				t.Fatalf("seed %d: %q is no safe comment", seed, line)
			}
		}
		if got, err := DecodeSource(strings.ReplaceAll(text, "\n", "\r\n") + "kernel void k() {}"); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: comments: %v", seed, err)
		}
		var got *Module
		data, _ := json.Marshal(want)
		if err := json.Unmarshal(data, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: JSON: %v", seed, err)
		}
	}
}

// Every later release must read this as it stands.
const format1 = "oclcc:1,2,1,1,1,k,64,1,1,,,,,,1,2," +
	"in,struct%20s,4,1,1,,8,1,16,s,8,4,,1,x,4,1,11,,4,4,," +
	"out,struct%20s*,1,1,,2,8,2,"

func TestFormat1(t *testing.T) {
	s := &Type{Kind: Struct, Name: "s", Size: 8, Align: 4, Fields: []Field{{"x", 4, Builtin("float")}}}
	want := &Module{Version: 1, Pipes: SoftwarePipes, PipeLayout: 1, SubGroupPipes: true, Kernels: []Kernel{{
		Name: "k", ReqdWorkGroupSize: [3]int{64, 1, 1}, UniformWorkGroups: true,
		Args: []Arg{
			{Name: "in", TypeName: "struct s", Kind: Pipe, Space: Global, Access: ReadOnly, Size: 8, Type: s},
			{Name: "out", TypeName: "struct s*", Kind: Pointer, Space: Global, Restrict: true, Size: 8, Type: s},
		},
	}}}
	got, err := Decode([]string{format1})
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, %v", got, err)
	}
	if got, want := got.Kernels[0].String(), "k(read_only pipe struct s in, global struct s* out)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDamageIsAnError(t *testing.T) {
	damaged := []string{format1 + ",", "oclcc:2,", "oclcc:1,9,,,,", "oclcc:1,,,,99999999999,", strings.Replace(format1, "%20", "%2", 1)}
	for n := len("oclcc:1,"); n < len(format1); n++ {
		damaged = append(damaged, format1[:n])
	}
	for _, text := range damaged {
		if _, err := Decode([]string{text}); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestLinkedDescriptionsMerge(t *testing.T) {
	part := func(name string, pipes PipeMode) []string {
		return (&Module{Pipes: pipes, Kernels: []Kernel{{Name: strings.Repeat(name, 2*maxPiece)}}}).Encode()
	}
	m, err := Decode(slices.Concat(part("a", NoPipes), part("b", NativePipes), part("c", NoPipes)))
	if err != nil || len(m.Kernels) != 3 || m.Pipes != NativePipes {
		t.Errorf("got %v", err)
	}
	if _, err := Decode(slices.Concat(part("a", SoftwarePipes), part("b", NativePipes))); err == nil {
		t.Error("two kinds of pipe were merged")
	}
	if m, err := Decode([]string{"other.cl"}); m != nil || err != nil {
		t.Errorf("a foreign module gave %v, %v", m, err)
	}
}

func TestSharedStructsAreEncodedOnce(t *testing.T) {
	nested := Builtin("char")
	for range 40 {
		nested = &Type{Kind: Union, Size: 1, Fields: []Field{{Type: nested}, {Type: nested}}}
	}
	if pieces := (&Module{Kernels: []Kernel{{Args: []Arg{{Type: nested}}}}}).Encode(); len(pieces) != 1 {
		t.Errorf("got %d pieces", len(pieces))
	}
}
