package quirks

import (
	"strings"

	"github.com/oclcc/oclcc/device"
)

// Drivers is a set of those whose faults are known.
type Drivers uint8

// The drivers.
const (
	IntelCPU Drivers = 1 << iota
	IntelGPU
	PoCL
	Mesa
	// LLVM is all of them, since each optimises with it.
	LLVM = IntelCPU | IntelGPU | PoCL | Mesa
)

// DriverOf returns the driver of a device, or none if it has no known fault.
func DriverOf(d *device.Description) Drivers {
	switch isIntel := strings.Contains(d.Platform, "Intel"); {
	case d.IsPoCL():
		return PoCL
	case d.Platform == "rusticl":
		return Mesa
	case isIntel && d.Type == device.GPU:
		return IntelGPU
	case isIntel:
		return IntelCPU // the FPGA emulator is the same runtime
	}
	return 0
}
