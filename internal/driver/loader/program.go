package loader

import (
	"unsafe"

	"github.com/oclcc/oclcc/internal/driver"
)

const (
	programBinarySizes = 0x1165
	programBinaries    = 0x1166
	programKernelNames = 0x1168
	programBuildLog    = 0x1183
)

type program struct {
	handle
	ctx *context
}

//go:uintptrescapes
func (c *context) newProgram(f function, args ...uintptr) (driver.Program, error) {
	defer guardSignals()()
	id, err := f.create(append([]uintptr{c.id}, args...)...)
	if err != nil {
		return nil, err
	}
	return &program{handle{id: id}, c}, nil
}

func (c *context) NewProgramFromIL(il []byte) (driver.Program, error) {
	return c.newProgram(clCreateProgramWithIL, uintptr(unsafe.Pointer(unsafe.SliceData(il))), uintptr(len(il)))
}

func (c *context) NewProgramFromSource(source string) (driver.Program, error) {
	text := cString(source)
	return c.newProgram(clCreateProgramWithSource, 1, uintptr(unsafe.Pointer(&text)), 0)
}

func (c *context) NewProgramFromBinary(binary []byte) (driver.Program, error) {
	size, data := len(binary), unsafe.SliceData(binary)
	return c.newProgram(clCreateProgramWithBinary, 1, uintptr(unsafe.Pointer(&c.device.id)), uintptr(unsafe.Pointer(&size)), uintptr(unsafe.Pointer(&data)), 0)
}

func (p *program) Build(options string) error {
	defer guardSignals()()
	return clBuildProgram.call(p.id, 1, uintptr(unsafe.Pointer(&p.ctx.device.id)), uintptr(unsafe.Pointer(cString(options))), 0, 0)
}

func (p *program) Log() string {
	log, _ := queryString(clGetProgramBuildInfo, p.id, p.ctx.device.id, programBuildLog)
	return log
}

func (p *program) Binary() ([]byte, error) {
	defer guardSignals()()
	size, err := query[int](clGetProgramInfo, p.id, programBinarySizes)
	if err != nil || size == 0 {
		return nil, err
	}
	binary := make([]byte, size)
	place := &binary[0]
	if _, err := fetch(clGetProgramInfo, []uintptr{p.id, programBinaries}, unsafe.Sizeof(place), &place); err != nil {
		return nil, err
	}
	return binary, nil
}

func (p *program) Release() { clReleaseProgram.release(p.id) }
