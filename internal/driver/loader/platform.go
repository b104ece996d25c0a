package loader

import (
	"errors"
	"strings"
	"sync"
	"unsafe"

	description "github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/internal/driver/order"
)

const (
	errPlatformNotFound driver.Code = -1001 // from cl_khr_icd

	platformVersion    = 0x0901
	platformName       = 0x0902
	platformVendor     = 0x0903
	platformExtensions = 0x0904

	allDeviceTypes  = 0xFFFFFFFF
	contextPlatform = 0x1084
)

// Platforms opens the loader, and returns the installed drivers in its order.
func Platforms() ([]driver.Platform, error) {
	defer guardSignals()()
	if err := load(); err != nil {
		return nil, err
	}
	ids, err := fetchAll[uintptr](clGetPlatformIDs, 1)
	if err != nil && !errors.Is(err, errPlatformNotFound) {
		return nil, err
	}
	platforms := make([]driver.Platform, len(ids))
	for i, id := range ids {
		platforms[i] = describePlatform(id)
	}
	return platforms, nil
}

func describePlatform(id uintptr) driver.Platform {
	text := func(name uintptr) string {
		s, _ := queryString(clGetPlatformInfo, id, name)
		return s
	}
	p := driver.Platform{
		Name:       text(platformName),
		Vendor:     text(platformVendor),
		Version:    text(platformVersion),
		Extensions: strings.Fields(text(platformExtensions)),
	}
	// A driver whose hardware is absent or broken must not hide the others.
	devices, _ := fetchAll[uintptr](clGetDeviceIDs, 1, id, allDeviceTypes)
	for _, deviceID := range devices {
		p.Devices = append(p.Devices, newDevice(deviceID, id, p.Name))
	}
	return p
}

type device struct {
	id, platform                 uintptr
	isPoCL, isIntelCPU, isNVIDIA bool
	// allocating keeps calls for shared memory apart. NVIDIA's driver fails one that overlaps a release.
	allocating sync.Mutex
	// threads has an element for each that waits inside the driver.
	threads chan struct{}
}

// A wait inside the driver is the quickest, but holds a thread, so only some are made at a time.
const mostWaitingThreads = 16

func newDevice(id, platform uintptr, platformName string) *device {
	d := &device{id: id, platform: platform}
	described := description.Describe(d.Info)
	described.Platform = platformName
	d.isPoCL, d.isIntelCPU, d.isNVIDIA = described.IsPoCL(), described.IsIntelCPU(), described.IsNVIDIA()
	if d.threads = make(chan struct{}, mostWaitingThreads); d.isIntelCPU {
		// A second wait is handed to a worker thread, which may be in the midst of the very command that it is for.
		d.threads = make(chan struct{}, 1)
	}
	return d
}

// takeThread reports whether the caller may wait inside the driver, until its returnThread.
func (d *device) takeThread() bool {
	select {
	case d.threads <- struct{}{}:
		return true
	default:
		return false
	}
}

func (d *device) returnThread() { <-d.threads }

func (d *device) Info(name uint32) []byte {
	value, err := queryList[byte](clGetDeviceInfo, d.id, uintptr(name))
	if err != nil {
		return nil
	}
	return value
}

func (d *device) NewContext(driver.ContextOptions) (driver.Context, error) {
	defer guardSignals()()
	properties := [...]uintptr{contextPlatform, d.platform, 0}
	id, err := clCreateContext.create(uintptr(unsafe.Pointer(&properties)), 1, uintptr(unsafe.Pointer(&d.id)), 0, 0)
	if err != nil {
		return nil, err
	}
	c := &context{handle: handle{id: id}, device: d}
	c.isNeeded = d.isPoCL || d.isNVIDIA
	c.isExclusive.Store(d.isPoCL)
	return c, nil
}

type context struct {
	handle
	device *device
	graph  order.Graph
	commandLock
}

func (c *context) Release() { clReleaseContext.release(c.id) }
