package builds

import (
	"strings"

	"github.com/oclcc/oclcc/spirv"
)

// A Context makes a driver's programs, for one device.
type Context[P Handle] interface {
	NewProgramFromIL(il []byte) (P, error)
	NewProgramFromSource(source string) (P, error)
	NewProgramFromBinary(binary []byte) (P, error)
}

// A Handle is one of the driver's programs.
type Handle interface {
	// Build takes the options of clBuildProgram.
	Build(options string) error
	Log() string
	// Binary returns nothing if the driver has none to give.
	Binary() ([]byte, error)
	Release()
}

// An Error is a build that the driver refused.
type Error struct {
	Err error
	// Log is what the driver's compiler said.
	Log string
}

func (e *Error) Error() string { return strings.TrimSpace(e.Err.Error() + "\n" + e.Log) }
func (e *Error) Unwrap() error { return e.Err }

// Now has the driver build a program that create makes from code.
func Now[P Handle, Code any](create func(Code) (P, error), code Code, options string) (none P, _ error) {
	handle, err := create(code)
	if err != nil {
		return none, err
	}
	if err := handle.Build(options); err != nil {
		defer handle.Release()
		return none, &Error{err, handle.Log()}
	}
	return handle, nil
}

func fromCode[P Handle](c Context[P], code []byte, options string) (P, error) {
	if spirv.IsModule(code) {
		return Now(c.NewProgramFromIL, code, options)
	}
	return Now(c.NewProgramFromSource, string(code), options)
}
