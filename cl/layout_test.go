package cl

import (
	"reflect"
	"testing"

	"github.com/oclcc/oclcc/descriptor"
)

func TestMatchType(t *testing.T) {
	of := descriptor.Builtin
	union := &descriptor.Type{Kind: descriptor.Union, Size: 4}
	record := &descriptor.Type{Kind: descriptor.Struct, Size: 16, Fields: []descriptor.Field{
		{Type: of("char")}, {Offset: 4, Type: of("uint")}, {Offset: 8, Type: of("float")}, {Offset: 12, Type: union},
	}}
	type fields[A, B, C, D any] struct {
		A A
		B B
		C C
		D D
	}
	for _, test := range []struct {
		value              any
		device             *descriptor.Type
		asValue, asElement bool
	}{
		{float32(0), of("float"), true, true},
		{int32(0), of("float"), false, false},
		{int32(0), of("uint"), false, false},
		{uint16(0), of("half"), true, true},
		{byte(0), record, false, true},
		{0.0, &descriptor.Type{}, false, true},
		{float32(0), of("float4"), false, true},
		{[4]float32{}, of("float3"), true, true},
		{[3]float32{}, of("float3"), false, false},
		{[4]int32{}, of("float4"), false, false},
		{complex64(0), of("float2"), true, true},
		{[16]byte{}, record, true, true},
		{fields[int8, int32, float32, float32]{}, record, true, true},
		{fields[int8, float32, int32, int32]{}, record, false, false},
		{fields[int32, int32, float32, int32]{}, record, false, false},
		{fields[int8, int16, float32, int64]{}, record, false, false},
	} {
		for element, want := range map[bool]bool{false: test.asValue, true: test.asElement} {
			if err := matchType(reflect.TypeOf(test.value), test.device, element); (err == nil) != want {
				t.Errorf("%T for %s (element: %v): got %v", test.value, test.device, element, err)
			}
		}
	}
}
