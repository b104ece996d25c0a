// Package writes finds the pointer parameters that a kernel writes through, so
// that a host can refuse to give it read-only memory for them.
//
// A refusal must never be wrong, so a write counts only if its pointer can have
// come from no other place. The pointer is followed through arithmetic, casts,
// variables, the members of structs, and calls. Order within a function is ignored.
package writes
