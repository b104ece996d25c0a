package preprocess

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/oclcc/oclcc/internal/target"
)

// availability says for which targets a predefined macro exists.
type availability uint8

const (
	always availability = iota
	since20
	withHalf
	withImages
	withFastMath
	with32Bits
	with64Bits
	littleEndian
	bigEndian
	embedded
)

func (a availability) holds(t *target.Target) bool {
	return [...]bool{
		always:       true,
		since20:      t.Std >= target.CL20,
		withHalf:     t.Has(target.FP16),
		withImages:   t.Has(target.Images),
		withFastMath: t.Math.FastRelaxed,
		with32Bits:   t.AddressBits == 32,
		with64Bits:   t.AddressBits == 64,
		littleEndian: !t.IsBigEndian(),
		bigEndian:    t.IsBigEndian(),
		embedded:     t.IsEmbedded(),
	}[a]
}

// predefined returns the macro that name is before any directive, or nil.
func (p *Preprocessor) predefined(name string) *macro {
	if len(name) < 3 {
		return nil
	}
	if c := name[0]; c != '_' && (c < 'A' || c > 'Z') && !strings.HasPrefix(name, "cl_") && name != "cles_khr_int64" && name != "kernel_exec" {
		return nil
	}
	if text := predefinedText(name, p.config.Target); text != "" {
		return p.newMacro(text)
	}
	if b := slices.Index(builtinNames[:], name); b > 0 {
		m := p.newMacro("")
		m.builtin = builtin(b)
		return m
	}
	return nil
}

func predefinedText(name string, t *target.Target) string {
	i := sort.Search(len(constants), func(i int) bool { return constants[i].name >= name })
	if i < len(constants) && constants[i].name == name && constants[i].when.holds(t) {
		return constants[i].text
	}
	switch name {
	case "__OPENCL_VERSION__":
		return strconv.Itoa(t.DeviceVersion)
	case "__OPENCL_C_VERSION__":
		return strconv.Itoa(int(t.Std))
	case "__SIZEOF_POINTER__", "__SIZEOF_SIZE_T__":
		return strconv.Itoa(t.AddressBits / 8)
	case "__BYTE_ORDER__":
		if t.IsBigEndian() {
			return "__ORDER_BIG_ENDIAN__"
		}
		return "__ORDER_LITTLE_ENDIAN__"
	case "__SIZE_MAX__":
		if t.AddressBits == 32 {
			return "4294967295U"
		}
		return "18446744073709551615UL"
	case "__FINITE_MATH_ONLY__":
		if t.Math.FiniteOnly {
			return "1"
		}
		return "0"
	}
	if t.Defines(name) {
		return "1"
	}
	return ""
}
