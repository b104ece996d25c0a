package cl

import (
	"bytes"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/internal/builds"
	"github.com/oclcc/oclcc/spirv"
)

// A stored binary is a title line, a line with the SHA-256 of the rest, the kernels'
// description as comment lines, a zero byte and the driver's binary. Drivers keep
// no description themselves. Format 1 has no SHA-256.
const (
	binaryPrefix = "oclcc binary "
	binaryTitle1 = binaryPrefix + "1\n"
	binaryTitle  = binaryPrefix + "2\n"
)

// Binary builds the whole program, and returns it to store and later give to
// [Context.NewProgramFromBinary].
func (p *Program) Binary() (stored []byte, err error) {
	err = with(p, func(parts *parts) error {
		whole, err := parts.Whole()
		if err != nil {
			return asBuildError(err)
		}
		binary, err := whole.Binary()
		if err != nil {
			return err
		}
		if len(binary) == 0 {
			return p.ctx.device.unsupported("binary for this program")
		}
		if !p.opaque {
			stored = p.desc.AppendComments(nil)
		}
		stored = builds.Seal(binaryTitle, append(append(stored, 0), binary...))
		return nil
	})
	return stored, err
}

// NewProgramFromBinary builds what [Program.Binary] returned for the same device
// and driver, or a driver's binary from elsewhere. One of the first kind that is
// cut short or damaged gives [ErrInvalidBinary], and never reaches the driver.
func (c *Context) NewProgramFromBinary(stored []byte, options string) (*Program, error) {
	desc, binary, err := openBinary(stored)
	switch {
	case err != nil:
		return nil, err
	case len(binary) == 0:
		return nil, refuse(ErrInvalidBinary, "the binary is empty")
	case spirv.IsModule(binary):
		return c.NewProgramFromIL(binary, options)
	}
	return c.newProgram(desc, Auto, func() (*driverParts, error) {
		return atOnce(c.driver().NewProgramFromBinary, binary, options)
	})
}

// openBinary returns the driver's binary, and its description if it has one.
func openBinary(stored []byte) (desc *descriptor.Module, binary []byte, err error) {
	switch {
	case len(stored) == 0:
		return nil, nil, nil
	case bytes.HasPrefix(stored, []byte(binaryTitle1+"//")), bytes.HasPrefix(stored, []byte(binaryTitle1+"\x00")):
		stored = stored[len(binaryTitle1):]
	case isOurs(stored):
		var whole bool
		if stored, whole = builds.Unseal(binaryTitle, stored); !whole {
			return nil, nil, refuse(ErrInvalidBinary, "the binary is cut short or damaged, or is from a later release of oclcc")
		}
	default:
		return nil, stored, nil
	}
	comments, binary, _ := bytes.Cut(stored, []byte{0})
	if desc, err = descriptor.DecodeSource(string(comments)); err != nil {
		return nil, nil, refuse(ErrInvalidBinary, "the binary is cut short or damaged: %v", err)
	}
	return desc, binary, nil
}

// isOurs reports whether most of the prefix is there, since the damage may be in it.
func isOurs(stored []byte) bool {
	start, same := stored[:min(len(stored), len(binaryPrefix))], 0
	for i, c := range start {
		if c == binaryPrefix[i] {
			same++
		}
	}
	return 2*same > len(start)
}
