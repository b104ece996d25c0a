package quirks

import (
	"strings"

	"github.com/oclcc/oclcc/device"
)

// A Driver is one of those whose faults are known.
type Driver string

// The drivers.
const (
	IntelCPU Driver = "Intel CPU"
	IntelGPU Driver = "Intel GPU"
	PoCL     Driver = "PoCL"
	Mesa     Driver = "Mesa"
	// LLVM stands for all of them, since each optimises with it.
	LLVM Driver = "LLVM"
)

// DriverOf returns the driver of a device, or "" if it has no known fault.
func DriverOf(d *device.Description) Driver {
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
	return ""
}
