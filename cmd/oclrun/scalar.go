package main

import (
	"encoding/binary"
	"fmt"
	"iter"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/diag"
)

// parts yields the offset and type of each member, element or lane of t. A
// scalar has none.
func parts(t *descriptor.Type) iter.Seq2[int, *descriptor.Type] {
	return func(yield func(int, *descriptor.Type) bool) {
		for _, f := range t.Fields {
			if !yield(f.Offset, f.Type) {
				return
			}
		}
		n, element := t.Len, t.Elem
		if t.Lanes > 0 {
			n, element = t.Lanes, &descriptor.Type{Kind: t.Kind, Size: t.Kind.Size()}
		}
		for i := range n {
			if !yield(i*element.Size, element) {
				return
			}
		}
	}
}

func isAggregate(t *descriptor.Type) bool {
	return t.Lanes > 0 || t.Kind == descriptor.Array || t.Kind == descriptor.Struct || t.Kind == descriptor.Union
}

// putNumber stores a number in every scalar of t, or of a union's first member.
func putNumber(data []byte, t *descriptor.Type, number string) error {
	if !isAggregate(t) {
		var word [8]byte
		bits, err := parseScalar(t, number)
		binary.LittleEndian.PutUint64(word[:], bits)
		copy(data[:t.Size], word[:])
		return err
	}
	for offset, part := range parts(t) {
		if err := putNumber(data[offset:], part, number); err != nil || t.Kind == descriptor.Union {
			return err
		}
	}
	return nil
}

func parseScalar(t *descriptor.Type, number string) (bits uint64, err error) {
	width := 8 * min(t.Size, 8)
	if t.Kind.IsFloat() {
		bits, err = parseFloat(number, width)
	} else if bits, err = parseInteger(number, t.Kind, width); err != nil {
		bits, err = parseInteger(wholeNumber(number), t.Kind, width)
	}
	if err != nil {
		return 0, fmt.Errorf("%s is not a value of type %s", diag.Printable(number), t)
	}
	return bits, nil
}

func isHex(number string) bool {
	// The x follows the 0, which may follow a sign.
	return len(number) > 2 && (number[1]|' ' == 'x' || number[2]|' ' == 'x')
}

func parseInteger(number string, kind descriptor.TypeKind, width int) (uint64, error) {
	// A leading 0 is not octal: columns of data are often padded with it.
	base := 10
	if isHex(number) {
		base = 0
	}
	switch {
	case kind.IsSigned():
		n, err := strconv.ParseInt(number, base, width)
		return uint64(n), err
	case kind == descriptor.Bool:
		width = 1
	}
	return strconv.ParseUint(strings.TrimPrefix(number, "+"), base, width)
}

// wholeNumber respells 12.0 and 1.2e1 as 12, as tables often hold integers. It leaves any other number alone, and
// also 12.000, which may mean thousands.
func wholeNumber(number string) string {
	switch whole, fraction, _ := strings.Cut(number, "."); {
	case fraction == "000":
		return number
	case strings.Trim(fraction, "0") == "" && !strings.ContainsAny(whole, "eE"):
		return whole
	}
	if exact := new(big.Rat); !strings.Contains(number, "/") && setExact(exact, number) && exact.IsInt() {
		return exact.Num().String()
	}
	return number
}

func parseFloat(number string, width int) (uint64, error) {
	if isHex(number) && !strings.ContainsAny(number, "pP") {
		number += "p0"
	}
	f, err := strconv.ParseFloat(number, max(width, 32))
	switch width {
	case 64:
		return math.Float64bits(f), err
	case 32:
		return uint64(math.Float32bits(float32(f))), err
	}
	half := cl.HalfOf(float32(f))
	if math.IsInf(float64(half.Float32()), 0) && !math.IsInf(f, 0) {
		err = strconv.ErrRange
	}
	return uint64(half), err
}

// appendValue prints a value of type t as a script would write it, but with the
// members' names.
func appendValue(text, data []byte, t *descriptor.Type) []byte {
	if !isAggregate(t) {
		return appendScalar(text, data[:t.Size], t.Kind)
	}
	text = append(text, '{')
	i := 0
	for offset, part := range parts(t) {
		if i > 0 {
			text = append(text, ", "...)
		}
		if i < len(t.Fields) && t.Fields[i].Name != "" {
			text = append(append(text, t.Fields[i].Name...), ": "...)
		}
		text = appendValue(text, data[offset:], part)
		i++
	}
	return append(text, '}')
}

func appendScalar(text, data []byte, kind descriptor.TypeKind) []byte {
	var word [8]byte
	unused := 64 - 8*copy(word[:], data)
	switch bits := binary.LittleEndian.Uint64(word[:]); {
	case kind == descriptor.Half:
		return appendFloat(text, float64(cl.Half(bits).Float32()), 32)
	case kind == descriptor.Float:
		return appendFloat(text, float64(math.Float32frombits(uint32(bits))), 32)
	case kind == descriptor.Double:
		return appendFloat(text, math.Float64frombits(bits), 64)
	case kind.IsSigned():
		return strconv.AppendInt(text, int64(bits)<<unused>>unused, 10)
	case kind.IsScalar():
		return strconv.AppendUint(text, bits, 10)
	default:
		return fmt.Appendf(text, "%#x", bits)
	}
}

func appendFloat(text []byte, f float64, width int) []byte {
	switch magnitude := math.Abs(f); {
	case math.IsNaN(f) || math.IsInf(f, 0):
		return append(text, strings.ToLower(strings.TrimPrefix(fmt.Sprint(f), "+"))...)
	case magnitude != 0 && (magnitude < 1e-5 || magnitude >= 1e16):
		return strconv.AppendFloat(text, f, 'e', -1, width)
	}
	return strconv.AppendFloat(text, f, 'f', -1, width)
}
