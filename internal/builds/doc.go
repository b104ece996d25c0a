// Package builds decides what a driver is given to build, and when. Package cl and the layer share it, and it does not
// import the compiler. docs/builds.md is its manual.
//
// The driver's build is nearly all of the wait for a first result, so a [Program] hands over a part at a time: a kernel
// when it is first needed, with what it reaches and perhaps some light kernels. Each part gets the driver's
// workarounds, and its binary is kept in a [Cache] for the next process. Nothing runs in the background: every build
// ends before the call that needs it returns.
package builds
