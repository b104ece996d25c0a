package descriptor

import (
	"cmp"
	"strconv"
	"strings"
)

// String returns the kernel's signature, such as "scale(global float* data, float by)".
func (k *Kernel) String() string {
	args := make([]string, len(k.Args))
	for i := range k.Args {
		args[i] = strings.TrimSpace(k.Args[i].Declaration() + " " + k.Args[i].Name)
	}
	return k.Name + "(" + strings.Join(args, ", ") + ")"
}

// Declaration returns the parameter's type with its address space or access,
// such as "global const float*" or "read_only pipe int".
func (a *Arg) Declaration() string {
	switch a.Kind {
	case Pointer:
		if a.Const && a.Space != Constant {
			return a.Space.String() + " const " + a.TypeName
		}
		return a.Space.String() + " " + a.TypeName
	case Pipe:
		return a.Access.String() + " pipe " + a.TypeName
	case Image:
		return a.Access.String() + " " + a.TypeName
	}
	return a.TypeName
}

// String returns the type's name in OpenCL C.
func (t *Type) String() string {
	switch {
	case t.Kind == Array:
		return t.Elem.String() + "[" + strconv.Itoa(t.Len) + "]"
	case t.Lanes > 0:
		return t.Kind.String() + strconv.Itoa(t.Lanes)
	}
	return cmp.Or(t.Name, t.Kind.String())
}

// IsScalar reports whether k is a number: a scalar or the element of a vector.
func (k TypeKind) IsScalar() bool { return k >= Bool && k <= Double }

// IsFloat reports whether k is half, float or double.
func (k TypeKind) IsFloat() bool { return k >= Half && k <= Double }

// IsSigned reports whether k is a signed integer.
func (k TypeKind) IsSigned() bool { return k == Char || k == Short || k == Int || k == Long }

// Size returns the bytes in a scalar of kind k, or 0 for other kinds.
func (k TypeKind) Size() int {
	if !k.IsScalar() {
		return 0
	}
	return [...]int{Bool: 1, Char: 1, UChar: 1, Short: 2, UShort: 2, Int: 4, UInt: 4, Long: 8, ULong: 8, Half: 2, Float: 4, Double: 8}[k]
}

// Builtin returns the scalar or vector type with a name such as "uint" or
// "float4", or nil.
func Builtin(name string) *Type {
	for k := Bool; k <= Double; k++ {
		suffix, ok := strings.CutPrefix(name, k.String())
		if !ok {
			continue
		}
		switch suffix {
		case "":
			return &Type{Kind: k, Size: k.Size(), Align: k.Size()}
		case "2", "3", "4", "8", "16":
			lanes, _ := strconv.Atoi(suffix)
			size := k.Size() * (lanes + lanes%2)
			return &Type{Kind: k, Size: size, Align: size, Lanes: lanes}
		}
	}
	return nil
}
