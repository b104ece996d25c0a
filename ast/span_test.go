package ast

import "testing"

func TestASharedIndexHasAPlace(t *testing.T) {
	shared := &Const{Bits: 3}
	element := &Index{Typed: Typed{At: 11}, X: &VarRef{Typed: Typed{At: 10}}, Index: shared}
	if first, last := First(element), Last(element); first != 10 || last != 12 {
		t.Errorf("the span is %d to %d, want 10 to 12", first, last)
	}
	if element.Index != shared {
		t.Error("asking for the span changed the tree")
	}
	if element.Unshare(); element.Index.Pos() != 12 || shared.At != 0 {
		t.Errorf("the node's own index is at %d, and the shared one at %d", element.Index.Pos(), shared.At)
	}
}
