package loader

import (
	"cmp"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/oclcc/oclcc/internal/driver"
)

const (
	deviceVersion = 0x102F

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
	if version := string(c.device.Info(deviceVersion)); version >= "OpenCL 2.1" {
		return c.newProgram(clCreateProgramWithIL, uintptr(unsafe.Pointer(unsafe.SliceData(il))), uintptr(len(il)))
	}
	// Before OpenCL 2.1 the function is that of cl_khr_il_program, which the loader does not have.
	create, err := clGetExtensionFunctionAddressForPlatform.invoke(nil, c.device.platform, uintptr(unsafe.Pointer(cString("clCreateProgramWithILKHR"))))
	if create == 0 {
		return nil, cmp.Or(err, clCreateProgramWithIL.missing())
	}
	defer guardSignals()()
	var status int32
	id, _, _ := purego.SyscallN(create, c.id, uintptr(unsafe.Pointer(unsafe.SliceData(il))), uintptr(len(il)), uintptr(unsafe.Pointer(&status)))
	if err := clCreateProgramWithIL.check(status, nil); err != nil {
		return nil, err
	}
	return &program{handle{id: id}, c}, nil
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

// Compile makes an object, for the cache of package builds.
func (p *program) Compile(options string) error {
	defer guardSignals()()
	return clCompileProgram.call(p.id, 1, uintptr(unsafe.Pointer(&p.ctx.device.id)), uintptr(unsafe.Pointer(cString(options))), 0, 0, 0, 0, 0)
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
