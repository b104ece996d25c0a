package printer

import (
	"slices"
	"strings"

	"github.com/oclcc/oclcc/builtins"
)

// isReserved reports whether a driver may have its own meaning for the name of a variable, function or typedef.
func isReserved(name string) bool {
	switch name {
	case "main", "memcpy", "memmove", "memset", "memcmp", "abort":
		// A driver's code generator calls these by name.
		return true
	}
	return isKeywordOrMacro(name) || builtins.Lookup(name) != nil
}

// isKeywordOrMacro reports whether a name is unsafe even for a member, a tag or a label.
// Drivers keep some words of later versions, and of C++, in their 1.2 mode too.
func isKeywordOrMacro(name string) bool {
	switch name {
	case "auto", "break", "case", "const", "continue", "default", "do", "else", "enum", "extern", "for", "goto", "if",
		"inline", "register", "restrict", "return", "signed", "sizeof", "static", "struct", "switch", "typedef",
		"union", "unsigned", "void", "volatile", "while", "asm", "typeof", "true", "false", "defined",
		"global", "local", "constant", "private", "generic", "kernel", "kernel_exec", "read_only", "write_only",
		"read_write", "pipe", "uniform", "vec_step", "complex", "imaginary", "addrspace_cast",
		"size_t", "ptrdiff_t", "intptr_t", "uintptr_t", "sampler_t", "event_t", "queue_t", "clk_event_t",
		"ndrange_t", "reserve_id_t", "kernel_enqueue_flags_t", "clk_profiling_info", "dev_image_t", "dev_sampler_t",
		"atomic_int", "atomic_uint", "atomic_long", "atomic_ulong", "atomic_half", "atomic_float", "atomic_double",
		"atomic_flag", "atomic_size_t", "atomic_ptrdiff_t", "atomic_intptr_t", "atomic_uintptr_t",
		"NULL", "NAN", "INFINITY", "MAXFLOAT", "HUGE_VAL", "HUGE_VALF", "CHAR_BIT", "MAX_WORK_DIM", "linux", "unix", "i386",
		"ALIGN4", "ALIGN8", "INTTYPE", "MAX_EXTENDED_ALIGNMENT", "MAX_KERNEL_ARGS", "MAX_KERNEL_NAME_LENGTH": // from PoCL's headers
		return true
	}
	if limited, ok := strings.CutSuffix(name, "_MAX"); ok && isLimitedType(limited) {
		return true
	}
	if limited, ok := strings.CutSuffix(name, "_MIN"); ok && isLimitedType(limited) {
		return true
	}
	return isNumberType(name) || hasReservedPrefix(name) ||
		strings.HasPrefix(name, "image") && strings.HasSuffix(name, "_t")
}

func isLimitedType(name string) bool {
	switch name {
	case "CHAR", "SCHAR", "UCHAR", "SHRT", "USHRT", "INT", "UINT", "LONG", "ULONG":
		return true
	}
	return false
}

func isNumberType(name string) bool {
	lane := strings.TrimRight(name, "0123456789")
	switch lane {
	case "bool", "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double", "quad":
		return slices.Contains([]string{"", "2", "3", "4", "8", "16"}, name[len(lane):])
	}
	return false
}

// reservedPrefixes start the macros and enumerators of the language and of known drivers.
var reservedPrefixes = [...]string{
	"_", "cl_", "cles_", "CL_", "CLK_", "M_", "FP_", "FLT_", "DBL_", "HALF_", "ATOMIC_", "memory_order", "memory_scope",
	"POCL_", "LLVM_", "CLANG_", "IMG_", "NV_", "SPIR_", "OCLCC_",
}

func hasReservedPrefix(name string) bool {
	for _, prefix := range &reservedPrefixes {
		if name[0] == prefix[0] && strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}
