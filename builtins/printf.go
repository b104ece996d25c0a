package builtins

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// promotePrinted gives types to the arguments after the format. Vectors are not promoted.
func (r *Resolver) promotePrinted(o *Overload, args []Arg) *Mismatch {
	for i := 1; i < len(args); i++ {
		switch t := args[i].Type; {
		case t.IsInteger() && t.Kind < types.Int:
			o.Params[i] = types.Basic(types.Int)
		case t.IsFloat() && r.target.Has(target.FP64):
			o.Params[i] = types.Basic(types.Double)
		case t.IsFloat():
			o.Params[i] = types.Basic(types.Float)
		case t.IsScalar() || t.Kind == types.Vector:
			o.Params[i] = t.Bare()
		default:
			return faultf(i, "'%s' cannot print a value of type '%s'", o.Name, t.Unqualified())
		}
	}
	return nil
}

// FormatProblem is a likely mistake in a call of printf.
type FormatProblem struct {
	Message string
	// Arg is the index in args of the value at fault, or -1 for the format itself.
	Arg int
}

// CheckFormat compares a printf format with the types of the values that follow it, promoted or not.
func CheckFormat(format string, args []*types.Type, t *target.Target) []FormatProblem {
	var problems []FormatProblem
	report := func(arg int, text string, values ...any) {
		problems = append(problems, FormatProblem{fmt.Sprintf(text, values...), arg})
	}
	used := 0
	for rest := format; ; {
		start := strings.IndexByte(rest, '%')
		if start < 0 {
			break
		}
		spec := parseSpecification(rest[start:])
		rest = rest[start+len(spec.text):]
		if spec.text == "%%" {
			continue
		}
		if flaw := spec.flaw(t); flaw != "" {
			// What follows can no longer be paired with its arguments.
			report(-1, "%q %s", spec.text, flaw)
			return problems
		}
		if used == len(args) {
			report(-1, "%q has no value to print", spec.text)
			return problems
		}
		if wanted := spec.wants(args[used], t); wanted != "" {
			report(used, "%q expects %s, but the value has type '%s'", spec.text, wanted, args[used].Unqualified())
		}
		used++
	}
	if used < len(args) {
		report(used, "the format does not print this value")
	}
	return problems
}

// specification is %[flags][width][.precision][vN][length]conversion.
type specification struct {
	text, vector, length string
	conversion           byte
}

func parseSpecification(s string) specification {
	const digits = "0123456789"
	var spec specification
	rest := strings.TrimLeft(strings.TrimLeft(s[1:], "-+ #0"), digits)
	if after, found := strings.CutPrefix(rest, "."); found {
		rest = strings.TrimLeft(after, digits)
	}
	if strings.HasPrefix(rest, "v") {
		after := strings.TrimLeft(rest[1:], digits)
		spec.vector, rest = rest[:len(rest)-len(after)], after
	}
	after := strings.TrimLeft(rest, "hlLjzt")
	spec.length, rest = rest[:len(rest)-len(after)], after
	if rest != "" {
		spec.conversion, rest = rest[0], rest[1:]
	}
	spec.text = s[:len(s)-len(rest)]
	return spec
}

func (s *specification) isInteger() bool { return strings.IndexByte("diouxX", s.conversion) >= 0 }

func (s *specification) isFloat() bool { return strings.IndexByte("fFeEgGaA", s.conversion) >= 0 }

func (s *specification) lanes() int {
	n, _ := strconv.Atoi(strings.TrimPrefix(s.vector, "v")) // 0 is no vector's length
	return n
}

// size gives the bytes that the length modifier stands for, or 0 if OpenCL C has no such modifier.
func (s *specification) size(t *target.Target) int64 {
	switch s.length {
	case "hh":
		return 1
	case "h":
		return 2
	case "", "hl":
		return 4
	case "l":
		return 8
	case "z", "t":
		return int64(t.AddressBits / 8)
	}
	return 0
}

func (s *specification) flaw(t *target.Target) string {
	numeric, sized := s.isInteger() || s.isFloat(), s.length == "z" || s.length == "t"
	switch {
	case s.conversion == 0:
		return "is incomplete"
	case !numeric && strings.IndexByte("csp", s.conversion) < 0:
		return "is not a conversion of OpenCL C"
	case !numeric && s.vector+s.length != "":
		return "cannot have a vector or length modifier"
	case s.size(t) == 0, s.isFloat() && (sized || s.length == "hh"), sized && s.vector != "":
		return "has a length modifier that OpenCL C does not allow here"
	case sized && t.Std < target.CL31:
		return "needs OpenCL C 3.1 (use -cl-std=CL3.1)"
	case s.vector == "" && (s.length == "hl" || s.isFloat() && s.length == "h"):
		return "has a length modifier that is only for vectors"
	case s.vector != "" && !types.IsVectorLength(int64(s.lanes())):
		return "needs a vector length of 2, 3, 4, 8 or 16"
	case s.vector != "" && s.length == "":
		return "needs a length modifier for its vector: hh, h, hl or l"
	}
	return ""
}

// wants describes what the specification prints, or gives "" if arg is such a value.
func (s *specification) wants(arg *types.Type, t *target.Target) string {
	size, lane := s.size(t), arg.Lane()
	var suits bool
	var wanted string
	switch {
	case s.vector != "":
		element := types.Integer(size, s.conversion == 'd' || s.conversion == 'i')
		if s.isFloat() {
			element = types.Basic(types.Half + types.Kind(size/4))
		}
		wanted = fmt.Sprintf("'%s%d'", element, s.lanes())
		suits = arg.Lanes() == s.lanes() && lane.Size() == size && lane.IsFloat() == s.isFloat()
	case s.isFloat():
		wanted, suits = "a floating-point scalar", arg.IsFloat()
	case s.conversion == 's':
		wanted = "a string literal"
		suits = arg.Kind == types.Pointer && arg.Elem.Space == types.Constant && arg.Elem.IsInteger() && arg.Elem.Size() == 1
	case s.conversion == 'p':
		wanted, suits = "a pointer", arg.Kind == types.Pointer
	default:
		wanted = fmt.Sprintf("a %d-bit integer", 8*max(size, 4))
		suits = arg.IsInteger() && max(arg.Size(), 4) == max(size, 4)
	}
	if suits || arg.Kind == types.Invalid {
		return ""
	}
	return wanted
}
