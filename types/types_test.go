package types_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/oclcc/oclcc/types"
)

// halfValue decodes a finite half as IEEE 754 defines it.
func halfValue(bits uint64) float64 {
	exponent, fraction := int(bits>>10&31), float64(bits&1023)
	if exponent == 0 {
		return math.Ldexp(fraction, -24)
	}
	return math.Ldexp(1024+fraction, exponent-25)
}

func TestEveryHalfEncodesAndTiesGoToEven(t *testing.T) {
	half := types.Basic(types.Half)
	for bits := range uint64(0x7c00) {
		value := halfValue(bits)
		tie := (value + halfValue(bits+1)) / 2
		for x, want := range map[float64]uint64{
			value: bits, tie: bits + bits&1, math.Nextafter(tie, 0): bits, math.Nextafter(tie, 1e9): bits + 1,
		} {
			if got, negated := half.FloatBits(x), half.FloatBits(-x); got != want || negated != want|0x8000 {
				t.Fatalf("%g encodes as %#x and its negation as %#x, want %#x", x, got, negated, want)
			}
		}
	}
}

func TestSpelling(t *testing.T) {
	u := types.NewUniverse(64)
	integer := types.Basic(types.Int)
	row := u.Array(integer, 3)
	for want, typ := range map[string]*types.Type{
		"global const int *restrict": u.Qualify(u.Pointer(u.Qualify(integer, types.Const, types.Global)), types.Restrict, types.Private),
		"local int (*)[3]":           u.PointerIn(row, types.Local),
		"int *[2][3]":                u.Array(u.Array(u.PointerIn(integer, types.Generic), 3), 2),
		"constant Row":               u.Qualify(u.Named("Row", row), 0, types.Constant),
		"write_only pipe float4":     u.Pipe(u.Vector(types.Basic(types.Float), 4), types.WriteOnly),
		"read_only image2d_array_t":  u.Image(types.Shape{Dims: 2, Arrayed: true}, types.ReadOnly),
	} {
		if typ.String() != want {
			t.Errorf("got %q, want %q", typ, want)
		}
	}
}

// Typedefs put anywhere in a derivation never change which type it is.
func TestNamesDoNotChangeIdentity(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	u := types.NewUniverse(32)
	for range 5000 {
		plain := types.Basic(types.Char + types.Kind(random.IntN(11)))
		named := plain
		for range random.IntN(6) {
			quals, space, n := types.Quals(random.IntN(4)), types.Space(1+random.IntN(5)), int64(1+random.IntN(3))
			derive := [...]func(*types.Type) *types.Type{
				func(t *types.Type) *types.Type { return u.PointerIn(t, space) },
				func(t *types.Type) *types.Type { return u.Array(t, n) },
				func(t *types.Type) *types.Type { return u.Qualify(t, quals, space) },
				(*types.Type).Unqualified,
			}[random.IntN(4)]
			if random.IntN(2) == 0 {
				named = u.Named("T", named)
			}
			plain, named = derive(plain), derive(named)
		}
		if named.Canonical() != plain || named.Bare() != plain.Bare() || named.Size() != plain.Size() {
			t.Fatalf("%s is %s, want %s", named, named.Canonical(), plain)
		}
	}
}
