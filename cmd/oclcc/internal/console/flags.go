package console

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclcc/oclcc/internal/quirks"
)

// Stdio is the file name that stands for standard input or output.
const Stdio = "-"

// SetText returns the setter of an option that takes any text.
func SetText(field *string) func(string) error {
	return func(value string) error { *field = value; return nil }
}

// SetTrue returns the setter of an option that takes no value.
func SetTrue(field *bool) func(string) error {
	return func(string) error { *field = true; return nil }
}

// oneOf returns a setter that takes only the choices of flag.
func oneOf(field *string, flag string) func(string) error {
	return func(value string) error {
		allowed := strings.Fields(Choices(flag))
		if !slices.Contains(allowed, value) {
			return fmt.Errorf("%q is not one of %s", value, strings.Join(allowed, ", "))
		}
		*field = value
		return nil
	}
}

// Choices returns the values that flag takes, with spaces between, if there are few.
func Choices(flag string) string {
	switch flag {
	case "-cl-std":
		return "CL1.0 CL1.1 CL1.2 CL2.0 CL3.0 CL3.1"
	case "--emit":
		return "spirv text opencl-c"
	case "--pipes":
		return "native software"
	case "--spirv-version":
		return "1.0 1.1 1.2 1.3 1.4 1.5 1.6"
	case "--workarounds":
		return "all none " + strings.Join(quirks.All.Names(), " ")
	case "--color":
		return "auto always never"
	case "--diagnostics":
		return "text json"
	}
	return ""
}
