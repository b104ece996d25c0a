package main

import (
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/descriptor"
)

func elementType(name string) *descriptor.Type {
	if t := descriptor.Builtin(name); t != nil {
		return t
	}
	pair := &descriptor.Type{Kind: descriptor.Array, Size: 4, Len: 2, Elem: descriptor.Builtin("short")}
	return &descriptor.Type{Kind: descriptor.Struct, Name: name, Size: 32, Fields: []descriptor.Field{
		{Name: "c", Type: descriptor.Builtin("char")},
		{Name: "a", Offset: 2, Type: pair},
		{Name: "v", Offset: 16, Type: descriptor.Builtin("float3")},
	}}
}

// evaluate returns an argument's elements as they would be printed, or its error.
func evaluate(typeName, text string) string {
	s, err := parseScript("k[1](" + text + ")")
	if err != nil {
		return "error: " + err.Error()
	}
	a := array{element: elementType(typeName), limit: 1 << 16, notes: io.Discard}
	if err := a.add(s.Launches[0].Args[0].Value); err != nil {
		return "error: " + err.Error()
	}
	return string((&object{element: a.element}).format(a.data, " "))
}

func TestData(t *testing.T) {
	for _, test := range [][3]string{
		{"int", "[1, -2, 0x10, 010]", "1 -2 16 10"},
		{"int", "[7*2, 0..2*2, zeros(1)]", "7 7 0 1 0 1 0"},
		{"int", "5..0:-2", "5 3 1"},
		{"ulong", "18446744073709551614..18446744073709551616", "18446744073709551614 18446744073709551615"},
		{"float", "0..0.5:0.1", "0 0.1 0.2 0.3 0.4"},
		{"double", "[1e300, -inf, nan, -0, .5, 0x10]", "1e+300 -inf nan -0 0.5 16"},
		{"half", "[1.5, 65504, 2049]", "1.5 65504 2048"},
		{"int3", "[{1, 2, 3}, {4}, 5, {0..3}]", "{1, 2, 3} {4, 0, 0} {5, 5, 5} {0, 1, 2}"},
		{"S", "[{1, {2, 3}, 4}, 9]", "{c: 1, a: {2, 3}, v: {4, 4, 4}} {c: 9, a: {9, 9}, v: {9, 9, 9}}"},
	} {
		if got := evaluate(test[0], test[1]); got != test[2] {
			t.Errorf("%s %s: got %s, want %s", test[0], test[1], got, test[2])
		}
	}
}

func TestBadData(t *testing.T) {
	for _, test := range [][3]string{
		{"uchar", "254..257", "256 is not a value of type uchar"},
		{"int", "1.5", "not a value of type int"},
		{"half", "70000", "not a value of type half"},
		{"int", "3..3", "empty"},
		{"int", "0..3:0", "step"},
		{"float", "0..inf", "finite"},
		{"float", "0..1e999999999", "finite"},
		{"float", "0..1e300", "limit"},
		{"int", "[0..4*9223372036854775807]", "limit"},
		{"int", "[1*0]", "1 or more"},
		{"int", "zeros(-1)", "positive"},
		{"int", "{1}", "no parts"},
		{"int3", "{1, 2, 3, 4}", "limit"},
		{"S", "{1, 2, 3, 4}", "too many"},
		{"int", "@no/such/file", "no/such/file"},
		{"int", "[1,", "unexpected"},
		{"int", strings.Repeat("[", 1000), "nest"},
	} {
		if got := evaluate(test[0], test[1]); !strings.HasPrefix(got, "error") || !strings.Contains(got, test[2]) {
			t.Errorf("%s %.30s: got %.200s, want an error with %q", test[0], test[1], got, test[2])
		}
	}
}

func TestPrintedValuesReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	file := filepath.Join(t.TempDir(), "a b.txt")
	for _, name := range []string{"char", "ushort4", "long", "ulong", "half", "float3", "double", "S"} {
		o := object{element: elementType(name)}
		data := make([]byte, 50*o.element.Size)
		for i := range data {
			data[i] = byte(random.Uint32())
		}
		want := o.format(data, " ")
		cltest.Check(t, os.WriteFile(file, want, 0o600))
		if got := evaluate(name, `text(@"`+filepath.ToSlash(file)+`")`); got != string(want) {
			t.Errorf("%s: wrote %s, read %s", name, want, got)
		}
	}
}
