package spirv_test

import (
	"bytes"
	"encoding/binary"
	"os/exec"
	"slices"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/internal/testenv"
	"github.com/oclcc/oclcc/spirv"
)

func sealed(t *testing.T) []byte {
	t.Helper()
	p, err := oclcc.Compile(t.Context(), []byte(`
		float twice(float x) { return 2 * x; }
		kernel void k(global float *data, int n) { for (int i = 0; i < n; i++) data[i] = twice(sqrt(data[i])); }`), oclcc.Options{Debug: true})
	if err != nil {
		t.Fatal(err)
	}
	return p.Module
}

func TestOnlyHarmlessDamagePasses(t *testing.T) {
	module := sealed(t)
	const generator, schema, sealWords = 8, 16, 10
	seal := bytes.Index(module, []byte("oclcc.crc32:")) - 8
	for i := range module {
		if generator <= i && i < schema || seal+4 <= i && i < seal+4*sealWords {
			continue // a number that says who wrote the module, spare ids, and the seal itself
		}
		for _, bits := range [...]byte{1, 0x10, 0xFF} {
			damaged := bytes.Clone(module)
			damaged[i] ^= bits
			if _, err := spirv.Verify(damaged); err == nil {
				t.Fatalf("byte %d of %d was changed by %#x, and the module passed", i, len(module), bits)
			}
		}
	}
	for n := range module {
		if _, err := spirv.Verify(module[:n]); err == nil {
			t.Fatalf("the first %d bytes passed", n)
		}
	}
}

func TestToolsMayRewriteASealedModule(t *testing.T) {
	for _, command := range [][]string{{"spirv-opt", "-O"}, {"spirv-opt", "--compact-ids"}, {"spirv-opt", "--strip-debug"}, {"spirv-link"}} {
		if _, err := exec.LookPath(command[0]); err != nil {
			testenv.Missing(t, err)
		}
		tool := exec.CommandContext(t.Context(), command[0], append(command[1:], "-", "-o", "-")...)
		tool.Stdin = bytes.NewReader(sealed(t))
		rewritten, err := tool.Output()
		if err == nil {
			_, err = spirv.Verify(rewritten)
		}
		if err != nil {
			t.Errorf("%v: %v", command, err)
		}
	}
}

func TestBrokenStructureIsRefusedWithoutASeal(t *testing.T) {
	module := sealed(t)
	module[8] = 1 // another generator's
	read, err := spirv.Verify(module)
	if err != nil {
		t.Fatal(err)
	}
	first := func(op spirv.Op) (at int, in spirv.Instruction) {
		at = 20
		for in := range read.Code.Instructions() {
			if in.Op() == op {
				return at, in
			}
			at += 4 * len(in)
		}
		t.Fatalf("the module has no %v", op)
		return 0, nil
	}
	_, float := first(spirv.OpTypeFloat)
	_, label := first(spirv.OpLabel)
	_, product := first(spirv.OpFMul)
	_, constant := first(spirv.OpConstant)
	for _, test := range []struct {
		op      spirv.Op
		operand int
		value   spirv.ID
	}{
		{spirv.OpFMul, 0, 5<<16 | 60000},
		{spirv.OpFMul, 1, constant[2]},
		{spirv.OpFMul, 3, read.Bound + 5},
		{spirv.OpFMul, 3, float[1]},
		{spirv.OpFMul, 3, product[2]},
		{spirv.OpStore, 1, constant[2]},
		{spirv.OpStore, 2, product[2]},
		{spirv.OpStore, 2, label[1]},
		{spirv.OpBranch, 1, constant[2]},
		{spirv.OpFunction, 4, float[1]},
		{spirv.OpExtInst, 4, 9999},
	} {
		at, _ := first(test.op)
		broken := slices.Clone(module)
		binary.LittleEndian.PutUint32(broken[at+4*test.operand:], uint32(test.value))
		if _, err := spirv.Verify(broken); err == nil {
			t.Errorf("an %v passed with %d as its word %d", test.op, test.value, test.operand)
		}
	}
}
