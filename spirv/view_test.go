package spirv

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomGraph is a kernel of n blocks, each of which returns or goes to one or two others.
func randomGraph(t *testing.T, r *rand.Rand, n int) ([]byte, *View) {
	t.Helper()
	b := NewBuilder(AddressingModelPhysical64)
	void, kernel, code := b.Type(OpTypeVoid), b.NewID(), b.Define()
	b.EntryPoint(kernel, "k")
	b.EmitResult(code, OpFunction, void, kernel, 0, b.Type(OpTypeFunction, void))
	labels := make([]ID, n)
	for i := range labels {
		labels[i] = b.NewID()
	}
	target := func() ID { return labels[1+r.IntN(n-1)] }
	for _, label := range labels {
		b.Emit(code, OpLabel, label)
		switch r.IntN(7) {
		case 0:
			b.Emit(code, OpReturn)
		case 1, 2:
			b.Emit(code, OpBranch, target())
		case 3:
			b.Emit(code, OpSwitch, b.Constant(b.TypeInt(64), 64, 1), target(), 1, 0, target())
		default:
			b.Emit(code, OpBranchConditional, b.ConstantOf(OpConstantTrue, b.Type(OpTypeBool)), target(), target())
		}
	}
	b.Emit(code, OpFunctionEnd)
	data, err := b.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	m, err := Read(data)
	if err != nil {
		t.Fatal(err)
	}
	v, err := m.View()
	if err != nil {
		t.Fatal(err)
	}
	return data, v
}

// reached is the blocks that paths from the starts meet without passing through avoid.
func reached(starts []*Block, avoid *Block) []*Block {
	if len(starts) == 0 {
		return nil
	}
	return starts[0].Function.postorder(starts, func(b *Block) []*Block {
		if b == avoid {
			return nil
		}
		return b.Succs
	})
}

func TestAnalysesAgreeWithTheirDefinitions(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		data, v := randomGraph(t, r, 2+r.IntN(12))
		f := v.Kernels()[0]
		dominators, post, loops, live := f.Dominators(), f.PostDominators(), f.Loops(), f.ReversePostorder()
		text := func() []byte { m, _ := Read(data); return m.Text() }
		for _, a := range live {
			if onCycle := slices.Contains(reached(a.Succs, nil), a); onCycle != (loops.Of(a) != nil) {
				t.Fatalf("%%%d is on a cycle: %t\n%s", a.Label, onCycle, text())
			}
			for _, b := range live {
				if want := a == b || !slices.Contains(reached(f.Blocks[:1], a), b); dominators.Dominates(a, b) != want {
					t.Fatalf("%%%d dominates %%%d: %t\n%s", a.Label, b.Label, want, text())
				}
				escapes := slices.ContainsFunc(reached([]*Block{b}, a), func(c *Block) bool { return c != a && len(c.Succs) == 0 })
				if post.Has(b) && post.Dominates(a, b) == escapes {
					t.Fatalf("%%%d post-dominates %%%d: %t\n%s", a.Label, b.Label, !escapes, text())
				}
			}
		}
		for _, loop := range loops.All {
			for _, b := range loop.Blocks {
				if !loop.Contains(b) || !slices.Contains(reached(loop.Header.Succs, nil), b) || !loop.Irreducible && !dominators.Dominates(loop.Header, b) {
					t.Fatalf("%%%d is not rightly in the loop at %%%d\n%s", b.Label, loop.Header.Label, text())
				}
			}
		}
	}
}

func TestViewKeepsAModuleAndItsTypes(t *testing.T) {
	data, v := randomGraph(t, rand.New(rand.NewPCG(3, 4)), 40)
	if bound := v.Bound(); v.Constant(v.TypeInt(64), 64, 1) >= bound {
		t.Error("the module's own constant was not found")
	}
	if again, err := v.Bytes(); err != nil || !bytes.Equal(again, data) {
		t.Errorf("the module changed: %v", err)
	}
	if n, ok := v.Integer(v.Constant(v.TypeInt(16), 16, 7)); !ok || n != 7 {
		t.Errorf("a new constant reads as %d, %t", n, ok)
	}
}

func TestRefreshAddedKnowsWhatRefreshWould(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		_, v := randomGraph(t, r, 2+r.IntN(12))
		f, word := v.Kernels()[0], v.TypeInt(32)
		b, to := f.Blocks[r.IntN(len(f.Blocks))], f.Blocks[1+r.IntN(len(f.Blocks)-1)]
		id, one := v.NewID(), v.Constant(word, 32, 1)
		added := []Use{{b, v.Make(OpIAdd, word, id, one, one)}}
		b.Insert(0, added[0].Instruction)
		calls, branches := r.IntN(2), r.IntN(2) == 1
		if calls == 1 {
			added = append(added, Use{b, v.Make(OpFunctionCall, v.Type(OpTypeVoid), v.NewID(), f.ID)})
			b.Insert(0, added[1].Instruction)
		}
		if branches {
			b.Code[len(b.Code)-1] = v.Make(OpBranch, to.Label)
			added = append(added, Use{b, b.Terminator()})
		}
		f.RefreshAdded(added)
		if v.BlockOf(id) != b || v.Definition(id).Op() != OpIAdd || !f.Has(OpIAdd) {
			t.Fatalf("the new sum is an %v in %v", v.Definition(id).Op(), v.BlockOf(id))
		}
		if len(f.Calls()) != calls || branches && !slices.Equal(b.Succs, []*Block{to}) {
			t.Fatalf("%d calls, want %d; the block has %d ways out", len(f.Calls()), calls, len(b.Succs))
		}
	}
}
