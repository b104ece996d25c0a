package spirv

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// sample returns a kernel that stores the square root of two.
func sample(t testing.TB) []byte {
	t.Helper()
	b := NewBuilder(AddressingModelPhysical64)
	void, f64 := b.Type(OpTypeVoid), b.TypeFloat(64)
	pointer := b.TypePointer(StorageClassCrossWorkgroup, f64)
	kernel, out, root := b.NewID(), b.NewID(), b.NewID()
	b.EntryPoint(kernel, "root")
	b.Name(kernel, "root")
	b.String(`say "é"`)
	b.Decorate(out, DecorationFuncParamAttr, ID(FunctionParameterAttributeNoAlias))
	code := b.Define()
	b.EmitResult(code, OpFunction, void, kernel, 0, b.Type(OpTypeFunction, void, pointer))
	b.EmitResult(code, OpFunctionParameter, pointer, out)
	b.Emit(code, OpLabel, b.NewID())
	b.EmitResult(code, OpExtInst, f64, root, b.StdSet(), ID(StdSqrt), b.Constant(f64, 64, math.Float64bits(2)))
	b.Emit(code, OpStore, out, root, ID(MemoryAccessVolatile|MemoryAccessAligned), 8)
	b.Emit(code, OpReturn)
	b.Emit(code, OpFunctionEnd)
	data, err := b.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func mustRead(t *testing.T, data []byte) *Module {
	t.Helper()
	m, err := Read(data)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestReadBack(t *testing.T) {
	little := sample(t)
	big := slices.Clone(little)
	for word := range slices.Chunk(big, 4) {
		slices.Reverse(word)
	}
	for _, data := range [][]byte{little, big} {
		m := mustRead(t, data)
		if m.Version != Version1_0 || m.Addressing != AddressingModelPhysical64 ||
			!slices.Equal(m.Capabilities, []Capability{CapabilityAddresses, CapabilityKernel, CapabilityFloat64}) ||
			!slices.Equal(m.Strings, []string{`say "é"`}) || len(m.EntryPoints) != 1 || m.EntryPoints[0].Name != "root" {
			t.Errorf("read %+v", m)
		}
	}
}

func TestText(t *testing.T) {
	text := string(mustRead(t, sample(t)).Text())
	for _, want := range []string{
		`OpEntryPoint Kernel %root "root"`, `OpString "say \"é\""`, `FuncParamAttr NoAlias`,
		`= OpConstant %f64 2` + "\n", ` sqrt %`, `Volatile|Aligned 8`, `%CrossWorkgroup_f64 = OpTypePointer`,
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	data := sample(t)
	for n := range data {
		if _, err := Read(data[:n]); err == nil {
			t.Errorf("read the first %d of %d bytes without an error", n, len(data))
		}
	}
	if _, err := Read([]byte("kernel void k() {}\n\n")); !errors.Is(err, ErrNotSPIRV) {
		t.Errorf("source text gave %v", err)
	}
}

func TestNeedsFollowUse(t *testing.T) {
	b := NewBuilder(AddressingModelPhysical32)
	b.Type(OpTypePipe, ID(AccessQualifierReadOnly))
	b.Decorate(b.NewID(), DecorationBuiltIn, ID(BuiltInSubgroupEqMask))
	b.Emit(b.Define(), OpSDot)
	data, err := b.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	m := mustRead(t, data)
	if m.Version != Version1_3 || !m.Has(CapabilityPipes) || !m.Has(CapabilityGroupNonUniformBallot) ||
		!m.Has(CapabilityDotProduct) || !slices.Equal(m.Extensions, []string{"SPV_KHR_integer_dot_product"}) {
		t.Errorf("read %+v", m)
	}
}

func TestConstantsAreUnique(t *testing.T) {
	b, random := NewBuilder(AddressingModelPhysical64), rand.New(rand.NewPCG(1, 2))
	ids, seen := map[[2]uint64]ID{}, map[ID]bool{}
	for range 20000 {
		width, value := 8<<random.IntN(4), random.Uint64N(40)<<(8*random.IntN(8))
		id := b.Constant(b.TypeInt(width), width, value)
		key := [2]uint64{uint64(width), value << (64 - width)}
		if old, ok := ids[key]; ok != seen[id] || ok && old != id {
			t.Fatalf("%d-bit %#x has id %d; before, %d", width, value, id, old)
		}
		ids[key], seen[id] = id, true
	}
}

func TestLimitsAreErrors(t *testing.T) {
	for name, build := range map[string]func(*Builder){
		"instruction": func(b *Builder) { b.ConstantOf(OpConstantComposite, 1, make([]ID, MaxElements+1)...) },
		"string":      func(b *Builder) { b.String(strings.Repeat("x", MaxString+1)) },
		"struct":      func(b *Builder) { b.TypeStruct(false, make([]ID, MaxMembers+1)...) },
		"values":      func(b *Builder) { b.bound = MaxBound + 1 },
	} {
		b := NewBuilder(AddressingModelPhysical64)
		build(b)
		if _, err := b.Bytes(); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestMapIDsSparesLiterals(t *testing.T) {
	in := Instruction{ID(OpExtInst), 1, 2, 7, ID(StdVloadn), 7, 7, 7}
	in.MapIDs(func(ID) ID { return 9 })
	if want := (Instruction{ID(OpExtInst), 1, 2, 9, ID(StdVloadn), 9, 9, 7}); !slices.Equal(in, want) {
		t.Errorf("got %v, want %v", in, want)
	}
}

func TestEmitDoesNotAllocate(t *testing.T) {
	b, code := NewBuilder(AddressingModelPhysical64), make(Code, 0, 8)
	if n := testing.AllocsPerRun(100, func() {
		code = code[:0]
		b.EmitResult(&code, OpIAdd, b.TypeInt(32), b.NewID(), b.Constant(b.TypeInt(32), 32, 1), 5)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Read(data)
		if err != nil {
			return
		}
		instructions := 0
		for range m.Code.Instructions() {
			instructions++
		}
		if lines := bytes.Count(m.Text(), []byte("\n")); lines < instructions {
			t.Errorf("%d instructions printed as %d lines", instructions, lines)
		}
	})
}
