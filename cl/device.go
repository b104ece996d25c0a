package cl

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/internal/driver/loader"
)

// DeviceVariable is the environment variable from which [DefaultDevice] reads a
// selector for [FindDevice].
const DeviceVariable = "OCLCC_DEVICE"

// LoaderVariable is the environment variable that names the OpenCL loader's
// file, for one that is not on the system's library path.
const LoaderVariable = loader.Variable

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

	impl driver.Device
}

func (d *Device) String() string { return d.Name }

// Platforms returns the installed drivers in the loader's order, and then the
// simulator if package sim is imported.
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

const simulatorSelector = "sim"

// FindDevice returns the first device that a selector matches: an index into
// [Devices], a type ("cpu", "gpu", "accelerator"), "sim" for the simulator, or part
// of the name of the device or its platform, in any case. The empty selector is [DefaultDevice].
func FindDevice(selector string) (*Device, error) {
	if selector == "" {
		return DefaultDevice()
	}
	devices, err := Devices()
	if strings.EqualFold(selector, simulatorSelector) && !slices.ContainsFunc(devices, (*Device).IsSimulator) && driver.Simulator == nil {
		return nil, fmt.Errorf(`%w matches %q: a program has the simulator only if it imports _ "github.com/oclcc/oclcc/sim"`, ErrNoDevice, selector)
	}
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
	if selector == simulatorSelector {
		return d.IsSimulator()
	}
	return strings.Contains(strings.ToLower(d.Name+"\n"+d.Platform), selector) || selector == "pocl" && d.IsPoCL()
}

var discover = sync.OnceValues(func() ([]*Platform, error) {
	found, err := loader.Platforms()
	if driver.Simulator != nil && (err == nil || os.Getenv(LoaderVariable) == "") {
		// The simulator needs no loader, but must not hide that the user's own is broken.
		found, err = append(found, driver.Simulator()), nil
	}
	if err != nil {
		return nil, err
	}
	var platforms []*Platform
	count := 0
	for _, f := range found {
		p := &Platform{Name: f.Name, Vendor: f.Vendor, Version: f.Version, Extensions: f.Extensions}
		for _, impl := range f.Devices {
			d := &Device{Description: device.Describe(impl.Info), Index: count, impl: impl}
			d.Platform = p.Name
			p.Devices = append(p.Devices, d)
			count++
		}
		platforms = append(platforms, p)
	}
	return platforms, nil
})

func (d *Device) unsupported(what string) error {
	return fmt.Errorf("%s has no %s: %w", d.Name, what, ErrUnsupported)
}
