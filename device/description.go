package device

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// FormatVersion is the JSON format that this package writes. It reads every
// earlier one.
const FormatVersion = 1

// A Description says what a device supports.
type Description struct {
	Format   int    `json:"format"`
	Name     string `json:"name"`
	Vendor   string `json:"vendor"`
	Platform string `json:"platform"`
	Driver   string `json:"driver"`
	Type     Type   `json:"type"`

	OpenCL Version `json:"opencl"`
	// OpenCLC and SPIRV list the accepted versions in rising order.
	OpenCLC    []Version `json:"openclC"`
	SPIRV      []Version `json:"spirv"`
	Extensions []string  `json:"extensions"`
	// SPIRVExtensions is nil if the driver does not say which it takes.
	SPIRVExtensions []string `json:"spirvExtensions,omitzero"`
	// Features are OpenCL C feature macros such as "__opencl_c_fp64". For a device
	// older than OpenCL 3.0 they are derived from its other properties.
	Features []string `json:"features"`

	AddressBits int `json:"addressBits"`
	// Embedded marks the embedded profile.
	Embedded  bool `json:"embedded,omitempty"`
	BigEndian bool `json:"bigEndian,omitempty"`
	// Pipes means native pipes. Software pipes work on every device.
	Pipes                bool `json:"pipes"`
	SubGroups            bool `json:"subGroups"`
	GenericAddressSpace  bool `json:"genericAddressSpace"`
	Images               bool `json:"images"`
	NonUniformWorkGroups bool `json:"nonUniformWorkGroups"`
	CoarseSVM            bool `json:"coarseSVM"`
	FineSVM              bool `json:"fineSVM"`
	OutOfOrderQueues     bool `json:"outOfOrderQueues"`

	Limits Limits `json:"limits"`
}

// Limits are a device's sizes. Memory is in bytes.
type Limits struct {
	ComputeUnits       int    `json:"computeUnits"`
	WorkGroupSize      int    `json:"workGroupSize"`
	WorkItemSizes      [3]int `json:"workItemSizes"`
	SubGroups          int    `json:"subGroups"`
	GlobalMemory       int64  `json:"globalMemory"`
	LocalMemory        int64  `json:"localMemory"`
	BufferSize         int64  `json:"bufferSize"`
	ConstantBufferSize int64  `json:"constantBufferSize"`
	GlobalVariableSize int64  `json:"globalVariableSize"`
	ParameterSize      int    `json:"parameterSize"`
	// SubBufferAlign is the multiple of bytes at which a sub-buffer may start.
	SubBufferAlign int `json:"subBufferAlign"`
	// The pipe limits are those of native pipes.
	PipeArgs         int `json:"pipeArgs"`
	PipePacketSize   int `json:"pipePacketSize"`
	PipeReservations int `json:"pipeReservations"`
}

// Type is a sort of device.
type Type string

// The types of device.
const (
	CPU         Type = "cpu"
	GPU         Type = "gpu"
	Accelerator Type = "accelerator"
	Custom      Type = "custom"
)

// HasExtension reports whether the device lists an extension such as "cl_khr_fp16".
func (d *Description) HasExtension(name string) bool { return slices.Contains(d.Extensions, name) }

// HasFeature reports whether the device has a feature such as "__opencl_c_fp64".
func (d *Description) HasFeature(name string) bool { return slices.Contains(d.Features, name) }

// HasInt64 reports whether the device has 64-bit integers, which 64-bit addresses and doubles imply.
func (d *Description) HasInt64() bool {
	return d.AddressBits == 64 || d.HasFeature("__opencl_c_int64") || d.HasExtension("cles_khr_int64") || d.HasExtension("cl_khr_fp64")
}

// TakesSPIRVExtension reports whether the device lists an extension such as
// "SPV_KHR_bit_instructions", or has no such list.
func (d *Description) TakesSPIRVExtension(name string) bool {
	return d.SPIRVExtensions == nil || slices.Contains(d.SPIRVExtensions, name)
}

// Parse reads one device's JSON: an object, or a list that holds only it.
func Parse(data []byte) (*Description, error) {
	if !strings.HasPrefix(strings.TrimSpace(string(data)), "[") {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	var list []Description
	if err := json.Unmarshal(data, &list); err != nil {
		return nil, fmt.Errorf("not a device description: %w", err)
	}
	if len(list) != 1 {
		return nil, fmt.Errorf("describes %d devices; write one with `oclrun devices --json --device NAME`", len(list))
	}
	switch d := &list[0]; {
	case d.Format < 1:
		return nil, errors.New(`not a device description: it has no "format"; write one with ` + "`oclrun devices --json`")
	case d.Format > FormatVersion:
		return nil, fmt.Errorf("the device description has format %d and this release reads up to %d; update oclcc", d.Format, FormatVersion)
	case d.AddressBits != 32 && d.AddressBits != 64:
		return nil, fmt.Errorf(`the device description has "addressBits" %d, which must be 32 or 64`, d.AddressBits)
	default:
		return d, nil
	}
}

// A Version is a major and a minor number. In JSON it is a string such as "1.2".
type Version struct{ Major, Minor int }

// Compare returns -1, 0 or 1 as v is older than, equal to or newer than w.
func (v Version) Compare(w Version) int {
	return cmp.Or(cmp.Compare(v.Major, w.Major), cmp.Compare(v.Minor, w.Minor))
}

// AtLeast reports whether v is major.minor or newer.
func (v Version) AtLeast(major, minor int) bool { return v.Compare(Version{major, minor}) >= 0 }

func (v Version) String() string { return strconv.Itoa(v.Major) + "." + strconv.Itoa(v.Minor) }

// MarshalText implements [encoding.TextMarshaler].
func (v Version) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (v *Version) UnmarshalText(text []byte) error {
	if _, err := fmt.Sscanf(string(text), "%d.%d", &v.Major, &v.Minor); err != nil {
		return fmt.Errorf("%q is not a version such as 1.2", text)
	}
	return nil
}
