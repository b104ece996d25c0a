package printer

import (
	"bytes"
	"math"
	"strconv"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// constant writes c with its own type, binding at least as tightly as a cast.
func (p *printer) constant(c *ast.Const) {
	switch t := c.T; {
	case t.Kind == types.Bool:
		p.out = strconv.AppendBool(p.out, c.Bits != 0)
	case t.Kind == types.Sampler:
		p.write(p.sampler(c.Bits))
	case t.Kind == types.ReserveID:
		p.write("CLK_NULL_RESERVE_ID")
	case t.Kind == types.ClkEvent && c.Bits != 0:
		p.write("CLK_NULL_EVENT")
	case t.IsFloat():
		p.floating(t, c.Float())
	case t.IsInteger() && t.Kind >= types.Int:
		p.integer(t, c.Bits)
	case t.IsScalar():
		p.cast(t)
		p.number(int64(c.Bits))
	default:
		p.write("0")
	}
}

// Large unsigned numbers are mostly masks and magic words.
const firstHexadecimal = 1 << 16

func (p *printer) integer(t *types.Type, bits uint64) {
	suffix := [...]string{"", "u", "L", "UL"}[t.Kind-types.Int]
	switch {
	case t.IsSigned() && int64(bits) == -1<<(t.Bits()-1):
		// The least value has no literal: its magnitude is of another type.
		p.write("(")
		p.number(int64(bits) + 1)
		p.write(suffix, " - 1)")
		return
	case t.IsSigned() || bits < firstHexadecimal:
		p.number(int64(bits))
	default:
		p.write("0x")
		p.out = strconv.AppendUint(p.out, bits, 16)
	}
	p.write(suffix)
}

// floating writes the shortest decimal that reads back as x. Every half is a float too.
func (p *printer) floating(t *types.Type, x float64) {
	if math.IsNaN(x) && p.locals != nil {
		// NAN would lose the payload, which matters in a mask. An initialiser at file scope cannot call as_type.
		bits := &ast.Const{Typed: ast.Typed{T: types.Integer(t.Size(), false)}, Bits: t.FloatBits(x)}
		p.reinterpretation(&ast.Reinterpret{Typed: ast.Typed{T: t}, X: bits})
		return
	}
	finite := !math.IsNaN(x) && !math.IsInf(x, 0)
	// An initialiser at file scope converts by itself, and a member needs no cl_khr_fp16 while a cast does.
	if t.Kind == types.Half && p.locals != nil || t.Kind == types.Double && !finite {
		p.cast(t.Bare())
	}
	if math.Signbit(x) {
		p.write("-")
	}
	switch {
	// On some drivers NAN and INFINITY cannot initialise a constant.
	case math.IsNaN(x):
		p.write("(0.0f / 0.0f)")
	case !finite && p.locals == nil:
		p.write("(1.0f / 0.0f)")
	case !finite:
		p.write("INFINITY")
	case t.Kind == types.Double:
		p.decimal(math.Abs(x), 64)
	default:
		p.decimal(math.Abs(x), 32)
		p.write("f")
	}
}

// flushed gives zero for an operand that is a denormal float constant, where -cl-denorms-are-zero allows it.
// Modules do the same, so the two forms agree even if the driver is not given the option.
func (p *printer) flushed(e ast.Expr) ast.Expr {
	const smallestNormal = 0x1p-126
	if !p.target.Math.DenormsAreZero || e.Type().Lane().Kind != types.Float {
		return e
	}
	x := math.NaN()
	switch e := e.(type) {
	case *ast.Const:
		x = e.Float()
	case *ast.Reinterpret:
		if c, ok := e.X.(*ast.Const); ok && c.T.IsInteger() && e.T.Kind == types.Float {
			x = float64(math.Float32frombits(uint32(c.Bits)))
		}
	case *ast.Convert:
		if e.T.Kind == types.Vector {
			return &ast.Convert{Typed: e.Typed, X: p.flushed(e.X)}
		}
	}
	if math.Abs(x) < smallestNormal {
		return &ast.Const{Typed: ast.Typed{T: e.Type()}, Bits: math.Float64bits(math.Copysign(0, x))}
	}
	return e
}

func (p *printer) decimal(x float64, bits int) {
	start := len(p.out)
	p.out = strconv.AppendFloat(p.out, x, 'g', -1, bits)
	if !bytes.ContainsAny(p.out[start:], ".e") {
		p.write(".0")
	}
}

func (p *printer) stringLiteral(text string) {
	p.write(`"`)
	for i := range len(text) {
		switch c := text[i]; {
		case c == '\n':
			p.write(`\n`)
		case c == '\t':
			p.write(`\t`)
		case c == '"' || c == '\\' || c == '?' && i > 0 && text[i-1] == '?': // two question marks start a trigraph
			p.out = append(p.out, '\\', c)
		case c < ' ' || c > '~':
			// Unlike a hexadecimal escape, three octal digits cannot swallow the next character.
			p.out = append(p.out, '\\', '0'+c>>6, '0'+c>>3&7, '0'+c&7)
		default:
			p.out = append(p.out, c)
		}
	}
	p.write(`"`)
}

// sampler gives the name of a constant sampler. Flags are written by name, since each driver chooses their values.
func (p *printer) sampler(flags uint64) string {
	const normalized, addressing, linear = 0x1, 0xe, 0x20
	if p.samplers[flags] != "" {
		return p.samplers[flags]
	}
	coordinates, filter := "FALSE", "NEAREST"
	if flags&normalized != 0 {
		coordinates = "TRUE"
	}
	if flags&linear != 0 {
		filter = "LINEAR"
	}
	mode := [8]string{"NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT", "NONE", "NONE", "NONE"}[flags&addressing>>1]
	name := p.ordinary.take("oclcc_sampler")
	p.declare(func() {
		p.write("constant sampler_t ", name, " = CLK_NORMALIZED_COORDS_", coordinates,
			" | CLK_ADDRESS_", mode, " | CLK_FILTER_", filter, ";\n")
	})
	p.samplers[flags] = name
	return name
}

// fenceFlags writes the argument of a barrier or a fence, by name where it is constant.
func (p *printer) fenceFlags(flags ast.Expr) {
	const local, global, image = 1, 2, 4
	c, ok := flags.(*ast.Const)
	switch {
	case !ok || c.Bits&(local|global|image) == 0:
		p.assigned(flags)
	case c.Bits&image != 0 && p.target.Driver.Std >= target.CL20:
		if c.Bits != image {
			p.fenceFlags(intConstant(c.Bits &^ image))
			p.write(" | ")
		}
		p.write("CLK_IMAGE_MEM_FENCE")
	case c.Bits&local == 0:
		p.write("CLK_GLOBAL_MEM_FENCE")
	case c.Bits&(global|image) == 0:
		p.write("CLK_LOCAL_MEM_FENCE")
	default:
		p.write("CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE")
	}
}
