package sema

import (
	"math"
	"math/bits"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
)

// pragmas is the state that pragmas set.
type pragmas struct {
	noContract bool
	// pack caps the alignment of members, unless it is 0. packs has the caps that were pushed.
	pack  int64
	packs []int64
}

// SetContraction applies FP_CONTRACT. SPIR-V cannot say it for part of a function, so OFF in a body holds for all of it.
func (c *Checker) SetContraction(on bool) {
	if c.fn == nil {
		c.noContract = !on
	} else if !on {
		c.fn.NoContract = true
	}
}

// Extension checks #pragma OPENCL EXTENSION. What the target has is usable with or without it, so it can only warn.
func (c *Checker) Extension(name Name, enable bool) {
	text := c.text(name)
	feature, known := target.LookupFeature(text)
	switch {
	case !enable, c.target.Defines(text), feature == target.AMDMediaOps, feature == target.AMDMediaOps2:
	case known && !c.target.Has(feature) && (feature != target.KhrSubgroups || !c.target.Has(target.Subgroups)):
		c.warnf(diag.WarnPragmaExtension, name.At, "this extension is off: it needs %s", c.target.Explain(feature)).Span(name.At, name.At)
	case !known && text != "all":
		c.warnf(diag.WarnPragmaExtension, name.At, "unknown extension '%s' is ignored", text).Span(name.At, name.At)
	}
}

// UnrollCount gives the hint of #pragma unroll n.
func (c *Checker) UnrollCount(n ast.Expr) int32 {
	count, ok := c.IntegerConstant(n, "the count of '#pragma unroll'")
	if ok && count < 0 {
		c.reject(n, "the count of '#pragma unroll' cannot be negative")
	}
	return int32(min(max(count, 1), math.MaxInt32))
}

// Pack applies #pragma pack(n), where a nil n restores the natural alignment.
func (c *Checker) Pack(n ast.Expr) {
	if c.pack = 0; n == nil {
		return
	}
	const maxPack = 128
	if limit, ok := c.IntegerConstant(n, "the argument of '#pragma pack'"); limit <= maxPack && bits.OnesCount64(uint64(limit)) <= 1 {
		c.pack = max(limit, 0)
	} else if ok {
		c.reject(n, "the argument of '#pragma pack' must be a power of two, at most %d", maxPack)
	}
}

// PushPack applies #pragma pack(push).
func (c *Checker) PushPack() { c.packs = append(c.packs, c.pack) }

// PopPack applies #pragma pack(pop).
func (c *Checker) PopPack(at diag.Pos) {
	if n := len(c.packs) - 1; n >= 0 {
		c.pack, c.packs = c.packs[n], c.packs[:n]
	} else {
		c.warnf(diag.WarnIgnoredPragmas, at, "'#pragma pack(pop)' has no matching push")
	}
}
