// Package race finds accesses that OpenCL's memory model does not order.
//
// Each cell of memory has a [Shadow] of stamps, which say who last wrote it, and who has read it since. Each group has
// an [Order], which says whose stamps happen before what one of its work-items does next. Barriers settle that with one
// comparison. Only releases and acquires need vector clocks, and those are sparse and share their parts.
//
// A cell keeps two of its readers, those least likely to be ordered before a later write. So a race can be missed
// where three or more readers are ordered differently by atomics, but one that is reported is real.
package race
