// Package cltest gives tests of kernels a device, on any machine.
//
//	func TestBlur(t *testing.T) {
//		ctx := cltest.Context(t)
//		q := cltest.Queue(t, ctx)
//		blur := cltest.Own(LoadBlur(ctx))(t)
//		...
//	}
//
// The device is the simulator, with all its checks, so a kernel's mistake is an error that gives its line. To test on
// another, select it with OCLCC_DEVICE, or name its driver in OCL_ICD_VENDORS.
package cltest
