package sema

import (
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

const maxLanes = 16

// swizzle checks the selection of a vector's components (OpenCL C 6.3.7).
func (c *Checker) swizzle(x ast.Expr, name Name) ast.Expr {
	t, text := x.Type(), c.text(name)
	var buffer [maxLanes]uint8
	lanes := halfOf(buffer[:0], text, t.Lanes())
	if lanes != nil {
		return c.pickLanes(name.At, x, lanes)
	}
	letters, alphabet := text, "xyzw"
	switch {
	case text[0]|0x20 == 's':
		letters, alphabet = strings.ToLower(text[1:]), "0123456789abcdef"
	case strings.IndexByte("rgba", text[0]) >= 0:
		alphabet = "rgba"
	}
	lanes = buffer[:0]
	for i := range len(letters) {
		lane := strings.IndexByte(alphabet, letters[i])
		if lane < 0 || lane >= t.Lanes() {
			return c.rejectAt(name.At, x, x, "type '%s' has no component '%s'", t.Unqualified(), text)
		}
		lanes = append(lanes, uint8(lane))
	}
	if len(lanes) != 1 && !types.IsVectorLength(int64(len(lanes))) {
		return c.rejectAt(name.At, x, x, "'%s' selects %d components, but a vector has 2, 3, 4, 8 or 16", text, len(lanes))
	}
	return c.pickLanes(name.At, x, lanes)
}

// halfOf appends the lanes that lo, hi, even or odd select, and gives nil for any other name.
func halfOf(lanes []uint8, name string, length int) []uint8 {
	count := (length + 1) / 2
	first, step := 0, 1
	switch name {
	case "lo":
	case "hi":
		first = count
	case "even":
		step = 2
	case "odd":
		first, step = 1, 2
	default:
		return nil
	}
	for i := range count {
		lanes = append(lanes, uint8(first+i*step))
	}
	return lanes
}

func (c *Checker) pickLanes(at diag.Pos, x ast.Expr, lanes []uint8) ast.Expr {
	t := x.Type()
	result := c.types.Qualify(c.types.Vector(t.Elem, len(lanes)), t.Quals, t.Space)
	n := &ast.Swizzle{Typed: typed(result, at), X: x}
	copy(n.Lanes[:], lanes)
	if inner, ok := x.(*ast.Swizzle); ok {
		// The missing fourth lane of a 3-vector must stay one that no write reaches.
		if t.Len == 3 && inner.X.Type().Len != 3 && strings.IndexByte(string(lanes), 3) >= 0 {
			n.X, n.T = c.rvalue(x), result.Unqualified()
			return n
		}
		n.X = inner.X
		for i, lane := range lanes {
			if int64(lane) < t.Len {
				n.Lanes[i] = inner.Lanes[lane]
			}
		}
	}
	return n
}

// VectorLiteral checks (t)(parts...).
func (c *Checker) VectorLiteral(at diag.Pos, t *types.Type, parts []ast.Expr) ast.Expr {
	if len(parts) == 1 {
		return c.Cast(at, t, parts[0])
	}
	if t.IsPieced() {
		return c.piecedLiteral(at, t, parts...)
	}
	return c.joinLanes(at, t.Unqualified(), parts)
}

// joinLanes builds a vector from scalars and vectors that fill it.
func (c *Checker) joinLanes(at diag.Pos, t *types.Type, parts []ast.Expr) ast.Expr {
	parts = c.exprs.Copy(parts)
	lanes := 0
	for i, part := range parts {
		part, tp := c.value(part)
		switch lane, n := tp.VectorShape(); {
		case n == 1 && lane == t.Elem:
			part = c.laneOf(at, part, 0)
		case tp.Kind != types.Vector:
			part = c.assignable(part, t.Elem, initializing)
		case tp.Elem != t.Elem:
			part = c.reject(part, "a part of '%s' must be a scalar or a vector of %s, not '%s'", t, t.Elem, tp.Unqualified())
		}
		if isBad(part) {
			return part
		}
		parts[i], lanes = part, lanes+tp.Lanes()
	}
	if lanes != t.Lanes() {
		c.errorf(at, "'%s' needs %d components, but %d are given", t, t.Len, lanes)
		return Bad(at)
	}
	return &ast.VectorLit{Typed: typed(t, at), Parts: parts}
}

// ConvertVector checks __builtin_convertvector(x, t).
func (c *Checker) ConvertVector(at diag.Pos, x ast.Expr, t *types.Type) ast.Expr {
	lane, lanes := t.VectorShape()
	if _, n := x.Type().VectorShape(); n == 0 || n != lanes {
		return c.rejectAt(at, x, x, "'__builtin_convertvector' needs two vectors of one length, not '%s' and '%s'", x.Type().Unqualified(), t)
	}
	if t.IsPieced() {
		return c.piecewise(at, func(p []ast.Expr) ast.Expr { return c.ConvertVector(at, p[0], c.types.Pieced(lane, max(lanes/2, 2))) }, x)
	}
	return c.convertVector(at, x, t)
}

func (c *Checker) convertVector(at diag.Pos, x ast.Expr, t *types.Type) ast.Expr {
	return c.callNamed(at, "convert_"+t.Bare().String(), x)
}

// Reinterpret checks as_type(x).
func (c *Checker) Reinterpret(at diag.Pos, x ast.Expr, t *types.Type) ast.Expr {
	x, from := c.value(x)
	t = t.Unqualified()
	if from.Kind == types.Pointer {
		x, from = c.convert(x, c.types.SizeT()), c.types.SizeT()
	}
	hasBits := func(t *types.Type) bool { return t.Lane().IsArithmetic() && t.Kind != types.Bool || t.IsPieced() }
	switch {
	case !hasBits(from) || !hasBits(t):
		return c.rejectAt(at, x, x, "cannot reinterpret '%s' as '%s': both must be numbers or vectors", from.Unqualified(), t)
	case from.Size() != t.Size():
		return c.rejectAt(at, x, x, "cannot reinterpret '%s' (%d bytes) as '%s' (%d bytes)", from.Unqualified(), from.Size(), t, t.Size())
	case types.Same(from, t), from.IsInteger() && t.IsInteger():
		return c.rvalue(c.convert(x, t))
	case from.IsPieced() || t.IsPieced():
		return c.throughUnion(at, x, t)
	}
	return &ast.Reinterpret{Typed: typed(t, at), X: x}
}
