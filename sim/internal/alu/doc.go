// Package alu has the simulator's arithmetic. An operation works on columns, which hold one scalar for each
// work-item: its bits, with zeros above them.
//
// The common operations are each spelled as a call of each1, each2 or each3 with a literal, which the compiler turns
// into one tight loop. The others are made by unary, binary and ternary, and pay a call for each scalar.
package alu
