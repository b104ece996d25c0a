// Package sim is an OpenCL 3.0 device in pure Go, which checks kernels as it runs
// them. It is for testing, not for speed.
//
// Importing it adds the device to those of package cl:
//
//	import _ "github.com/oclcc/oclcc/sim"
//
// OCLCC_DEVICE=sim then picks it, and so does having no driver.
//
// # Faults
//
// A kernel's mistake ends its launch with a [*Fault], which [errors.As] finds in
// the error of the wait. It also fails the commands that wait on the launch, and
// those that its queue was given before a wait reported it. The queue then works again.
//
// Checks are turned off by name, with cl.WithoutChecks or [UncheckedVariable]. A
// kernel that never ends is stopped by its event's Cancel, or by [TimeoutVariable].
package sim
