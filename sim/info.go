package sim

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/capi"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/sim/internal/machine"
	"github.com/oclcc/oclcc/sim/internal/memory"
)

const (
	vendor  = "oclcc"
	version = "OpenCL 3.0 oclcc"

	largestBuffer = 1 << 30
	localMemory   = 64 << 10
	largestPacket = 16 << 10

	largestImage2D, largestImage3D = 16384, 2048
	largestLineImage, mostLayers   = 1 << 24, 2048
)

func (simulator) Info(name uint32) []byte { return slices.Clone(answers()[name]) }

var description = sync.OnceValue(func() *device.Description {
	d := device.Describe(simulator{}.Info)
	d.Platform = device.SimulatorPlatform
	return &d
})

// language returns the macros of all that oclcc compiles and the machine runs.
func language() (extensions, features []string) {
	lacks := []target.Feature{target.DeviceEnqueue, target.EnqueueLocalArgTypes, target.MSAAImages, target.MipmapImages, target.MipmapImageWrites}
	extensions = []string{"cl_khr_icd", "cl_khr_il_program", "cl_khr_image2d_from_buffer"}
	for name := range target.FeatureNames() {
		switch feature, _ := target.LookupFeature(name); {
		case slices.Contains(lacks, feature):
		case strings.HasPrefix(name, "cl_"):
			extensions = append(extensions, name)
		case strings.HasPrefix(name, "__opencl_c_"):
			features = append(features, name)
		}
	}
	return extensions, features
}

// answers holds those of clGetDeviceInfo, but for the ones that are handles.
var answers = sync.OnceValue(func() map[uint32][]byte {
	const (
		// Denormals, infinities and NaNs, all rounding modes, and fma.
		floats, correctlyRounded = 0x3F, 0x80
		// Every order, and the scopes of a work-group, the device and all devices.
		atomics, workItemScope = 0x77, 0x08
		// Load and store, add, and min and max, in global and local memory.
		floatAtomics = 0x7_0007
	)
	word, bits, size := capi.Values[uint32], capi.Values[uint64], capi.Values[uintptr]
	text, yes, no := capi.Text, capi.Bool(true), capi.Bool(false)
	extensions, features := language()
	var ils []string
	var namedILs, languages []byte
	for minor := range 7 {
		ils = append(ils, fmt.Sprintf("SPIR-V_1.%d", minor))
		namedILs = append(namedILs, capi.Named(capi.Version(1, minor), "SPIR-V")...)
	}
	for _, v := range [][2]int{{1, 0}, {1, 1}, {1, 2}, {3, 0}} {
		languages = append(languages, capi.Named(capi.Version(v[0], v[1]), "OpenCL C")...)
	}
	all := map[uint32][]byte{
		0x102B: text("simulator"),              // CL_DEVICE_NAME
		0x102C: text(vendor),                   // VENDOR
		0x1001: word(0),                        // VENDOR_ID
		0x102D: text("1.0"),                    // CL_DRIVER_VERSION
		0x102E: text("FULL_PROFILE"),           // PROFILE
		0x102F: text(version),                  // VERSION
		0x105E: word(capi.Version(3, 0)),       // NUMERIC_VERSION
		0x1072: text("v0000-01-01-00"),         // LATEST_CONFORMANCE_VERSION_PASSED
		0x1000: bits(1 << 1),                   // TYPE: a CPU
		0x1027: yes,                            // AVAILABLE
		0x1002: word(uint32(runtime.NumCPU())), // MAX_COMPUTE_UNITS
		0x100C: word(1000),                     // MAX_CLOCK_FREQUENCY
		0x1025: size(1),                        // PROFILING_TIMER_RESOLUTION
		0x100D: word(64),                       // ADDRESS_BITS
		0x1026: yes,                            // ENDIAN_LITTLE

		0x1028: yes,                                           // COMPILER_AVAILABLE
		0x103E: yes,                                           // LINKER_AVAILABLE
		0x103D: text("OpenCL C 1.2 oclcc"),                    // OPENCL_C_VERSION
		0x1066: languages,                                     // OPENCL_C_ALL_VERSIONS
		0x106F: capi.Named(capi.Version(3, 0), features...),   // OPENCL_C_FEATURES
		0x1030: text(strings.Join(extensions, " ")),           // EXTENSIONS
		0x1060: capi.Named(capi.Version(1, 0), extensions...), // EXTENSIONS_WITH_VERSION
		0x105B: text(strings.Join(ils, " ")),                  // IL_VERSION
		0x1061: namedILs,                                      // ILS_WITH_VERSION

		0x1003: word(3),                                                                // MAX_WORK_ITEM_DIMENSIONS
		0x1004: size(machine.MaxGroupSize),                                             // MAX_WORK_GROUP_SIZE
		0x1005: size(machine.MaxGroupSize, machine.MaxGroupSize, machine.MaxGroupSize), // MAX_WORK_ITEM_SIZES
		0x1067: size(machine.SubGroupSize),                                             // PREFERRED_WORK_GROUP_SIZE_MULTIPLE
		0x105C: word(machine.MaxGroupSize / machine.SubGroupSize),                      // MAX_NUM_SUB_GROUPS
		0x4108: size(8, 16, machine.SubGroupSize),                                      // SUB_GROUP_SIZES_INTEL
		0x105D: yes,                                                                    // SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS
		0x1065: yes,                                                                    // NON_UNIFORM_WORK_GROUP_SUPPORT
		0x1068: yes,                                                                    // WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT
		0x1029: bits(1),                                                                // EXECUTION_CAPABILITIES: kernels
		0x102A: bits(3),                                                                // QUEUE_ON_HOST_PROPERTIES: out of order, and profiling

		0x101F: bits(4 * largestBuffer),    // GLOBAL_MEM_SIZE
		0x1010: bits(largestBuffer),        // MAX_MEM_ALLOC_SIZE
		0x1020: bits(1 << 20),              // MAX_CONSTANT_BUFFER_SIZE
		0x1021: word(64),                   // MAX_CONSTANT_ARGS
		0x1017: size(4096),                 // MAX_PARAMETER_SIZE
		0x104D: size(1 << 20),              // MAX_GLOBAL_VARIABLE_SIZE
		0x1054: size(1 << 20),              // GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE
		0x1049: size(1 << 20),              // PRINTF_BUFFER_SIZE
		0x1023: bits(localMemory),          // LOCAL_MEM_SIZE
		0x1022: word(1),                    // LOCAL_MEM_TYPE: dedicated
		0x1019: word(8 * memory.Alignment), // MEM_BASE_ADDR_ALIGN
		0x101A: word(memory.Alignment),     // MIN_DATA_TYPE_ALIGN_SIZE
		0x101C: word(0),                    // GLOBAL_MEM_CACHE_TYPE: none
		0x101D: word(64),                   // GLOBAL_MEM_CACHELINE_SIZE
		0x101E: bits(0),                    // GLOBAL_MEM_CACHE_SIZE
		0x1024: no,                         // ERROR_CORRECTION_SUPPORT
		0x1035: yes,                        // HOST_UNIFIED_MEMORY
		0x1069: yes,                        // GENERIC_ADDRESS_SPACE_SUPPORT
		0x1053: bits(0xB),                  // SVM_CAPABILITIES: coarse and fine buffers, and atomics

		0x101B: bits(floats | correctlyRounded), // SINGLE_FP_CONFIG
		0x1032: bits(floats),                    // DOUBLE_FP_CONFIG
		0x1033: bits(floats),                    // HALF_FP_CONFIG
		0x1063: bits(atomics),                   // ATOMIC_MEMORY_CAPABILITIES
		0x1064: bits(atomics | workItemScope),   // ATOMIC_FENCE_CAPABILITIES
		0x4231: bits(floatAtomics),              // SINGLE_FP_ATOMIC_CAPABILITIES_EXT
		0x4232: bits(floatAtomics),              // DOUBLE_FP_ATOMIC_CAPABILITIES_EXT
		0x4233: bits(floatAtomics),              // HALF_FP_ATOMIC_CAPABILITIES_EXT
		0x1073: bits(3),                         // INTEGER_DOT_PRODUCT_CAPABILITIES_KHR: packed and not
		0x1076: bits(7),                         // KERNEL_CLOCK_CAPABILITIES_KHR: every scope

		0x1016: yes,                    // IMAGE_SUPPORT
		0x100E: word(128),              // MAX_READ_IMAGE_ARGS
		0x100F: word(64),               // MAX_WRITE_IMAGE_ARGS
		0x104C: word(64),               // MAX_READ_WRITE_IMAGE_ARGS
		0x1018: word(16),               // MAX_SAMPLERS
		0x1011: size(largestImage2D),   // IMAGE2D_MAX_WIDTH
		0x1012: size(largestImage2D),   // IMAGE2D_MAX_HEIGHT
		0x1013: size(largestImage3D),   // IMAGE3D_MAX_WIDTH
		0x1014: size(largestImage3D),   // IMAGE3D_MAX_HEIGHT
		0x1015: size(largestImage3D),   // IMAGE3D_MAX_DEPTH
		0x1040: size(largestLineImage), // IMAGE_MAX_BUFFER_SIZE
		0x1041: size(mostLayers),       // IMAGE_MAX_ARRAY_SIZE
		0x104A: word(1),                // IMAGE_PITCH_ALIGNMENT
		0x104B: word(1),                // IMAGE_BASE_ADDRESS_ALIGNMENT

		0x1071: yes,                 // PIPE_SUPPORT
		0x1055: word(16),            // MAX_PIPE_ARGS
		0x1056: word(16),            // PIPE_MAX_ACTIVE_RESERVATIONS
		0x1057: word(largestPacket), // PIPE_MAX_PACKET_SIZE

		0x103F: text(""),      // BUILT_IN_KERNELS
		0x1062: capi.Named(0), // BUILT_IN_KERNELS_WITH_VERSION
		0x1047: word(1),       // REFERENCE_COUNT
		0x1043: word(0),       // PARTITION_MAX_SUB_DEVICES
		0x1044: size(0),       // PARTITION_PROPERTIES
		0x1045: bits(0),       // PARTITION_AFFINITY_DOMAIN
		0x1046: size(),        // PARTITION_TYPE
		0x1048: yes,           // PREFERRED_INTEROP_USER_SYNC
		0x1070: bits(0),       // DEVICE_ENQUEUE_CAPABILITIES
		0x104E: bits(0),       // QUEUE_ON_DEVICE_PROPERTIES
	}
	fill := func(first, last uint32, answer []byte) {
		for name := first; name <= last; name++ {
			all[name] = answer
		}
	}
	fill(0x104F, 0x1052, word(0))                // the sizes of queues on the device
	fill(0x1058, 0x105A, word(0))                // the alignments of atomics: natural
	fill(0x1006, 0x100B, word(1))                // the preferred widths of vectors
	fill(0x1034, 0x1034, word(1))                // that for half
	fill(0x1036, 0x103C, word(1))                // the native widths
	fill(0x1074, 0x1075, word(0, 0, 0, 0, 0, 0)) // no dot product is accelerated
	return all
})
