package cl

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/oclcc/oclcc/device"
)

// DeviceVariable is the environment variable from which [DefaultDevice] reads a
// selector for [FindDevice].
const DeviceVariable = "OCLCC_DEVICE"

// A Platform is one vendor's driver. Its fields are shared and must not be changed.
type Platform struct {
	Name, Vendor, Version string
	Extensions            []string
	Devices               []*Device
}

// A Device runs kernels. Its description is shared and must not be changed.
type Device struct {
	device.Description
	// Index is the device's place in [Devices].
	Index int `json:"-"`

	id, platformID uintptr
}

func (d *Device) String() string { return d.Name }

// Platforms returns the installed drivers in the loader's order.
func Platforms() ([]*Platform, error) {
	platforms, err := discover()
	return slices.Clone(platforms), err
}

// Devices returns the devices of all platforms. With none, it returns an error
// that says what to install.
func Devices() ([]*Device, error) {
	platforms, err := discover()
	if err != nil {
		return nil, err
	}
	var devices []*Device
	for _, p := range platforms {
		devices = append(devices, p.Devices...)
	}
	if len(devices) == 0 {
		return nil, fmt.Errorf("%w: install your GPU's OpenCL driver, or a CPU runtime such as PoCL "+
			"(pocl-opencl-icd on Debian and Ubuntu; pocl-cpu or intel-opencl-rt on conda-forge)", ErrNoDevice)
	}
	return devices, nil
}

// DefaultDevice returns the device that OCLCC_DEVICE selects, or else the first
// GPU, or else the first device.
func DefaultDevice() (*Device, error) {
	if selector := os.Getenv(DeviceVariable); selector != "" {
		d, err := FindDevice(selector)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", DeviceVariable, err)
		}
		return d, nil
	}
	devices, err := Devices()
	if err != nil {
		return nil, err
	}
	return devices[max(0, slices.IndexFunc(devices, func(d *Device) bool { return d.Type == device.GPU }))], nil
}

// FindDevice returns the first device that a selector matches: an index into
// [Devices], a type ("cpu", "gpu", "accelerator"), or part of the name of the
// device or its platform, in any case. The empty selector is [DefaultDevice].
func FindDevice(selector string) (*Device, error) {
	if selector == "" {
		return DefaultDevice()
	}
	devices, err := Devices()
	if err != nil {
		return nil, err
	}
	var known []string
	for _, d := range devices {
		if d.matches(strings.ToLower(selector), len(devices)) {
			return d, nil
		}
		known = append(known, fmt.Sprintf("%d: %s (%s)", d.Index, d.Name, d.Platform))
	}
	return nil, fmt.Errorf("%w matches %q; the devices are %s", ErrNoDevice, selector, strings.Join(known, ", "))
}

func (d *Device) matches(selector string, deviceCount int) bool {
	// A long number is a model, as in "4090".
	if index, err := strconv.Atoi(selector); err == nil && index < max(deviceCount, 100) {
		return index == d.Index
	}
	switch t := device.Type(selector); t {
	case device.CPU, device.GPU, device.Accelerator, device.Custom:
		return d.Type == t
	}
	return strings.Contains(strings.ToLower(d.Name+"\n"+d.Platform), selector) || selector == "pocl" && d.IsPoCL()
}

const (
	errPlatformNotFound Code = -1001 // from cl_khr_icd

	platformVersion    = 0x0901
	platformName       = 0x0902
	platformVendor     = 0x0903
	platformExtensions = 0x0904

	allDeviceTypes = 0xFFFFFFFF
)

var discover = sync.OnceValues(func() ([]*Platform, error) {
	defer guardSignals()()
	if err := load(); err != nil {
		return nil, err
	}
	ids, err := fetchAll[uintptr](clGetPlatformIDs, 1)
	if err != nil && !errors.Is(err, errPlatformNotFound) {
		return nil, err
	}
	var platforms []*Platform
	count := 0
	for _, id := range ids {
		p := describePlatform(id)
		// A driver whose hardware is absent or broken must not hide the others.
		deviceIDs, _ := fetchAll[uintptr](clGetDeviceIDs, 1, id, allDeviceTypes)
		for _, deviceID := range deviceIDs {
			d := &Device{Description: describeDevice(deviceID), Index: count, id: deviceID, platformID: id}
			d.Platform = p.Name
			p.Devices = append(p.Devices, d)
			count++
		}
		platforms = append(platforms, p)
	}
	return platforms, nil
})

func describePlatform(id uintptr) *Platform {
	text := func(name uintptr) string {
		s, _ := queryString(clGetPlatformInfo, id, name)
		return s
	}
	return &Platform{
		Name:       text(platformName),
		Vendor:     text(platformVendor),
		Version:    text(platformVersion),
		Extensions: strings.Fields(text(platformExtensions)),
	}
}

func describeDevice(id uintptr) device.Description {
	return device.Describe(func(name uint32) []byte {
		value, err := queryList[byte](clGetDeviceInfo, id, uintptr(name))
		if err != nil {
			return nil
		}
		return value
	})
}

func (d *Device) unsupported(what string) error {
	return fmt.Errorf("%s has no %s: %w", d.Name, what, ErrUnsupported)
}
