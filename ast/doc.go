// Package ast is the typed tree of an OpenCL C program.
//
// Sema builds it and leaves nothing implicit, so later stages need no C rules:
//
//   - Every expression has its type. An lvalue's type has its qualifiers and
//     address space; any other expression's type has neither. Reading an lvalue
//     has no node: it happens wherever a value is needed. An aggregate that is
//     not an lvalue (a call's result) may still be the operand of Member, and a
//     member array of it may be indexed or decay, in private memory.
//   - Every conversion is a Convert. Operands, arguments, initialisers and
//     results have the type that their use needs, by [types.Same].
//   - A condition (of If, Loop, Conditional, Not, LogicalAnd, LogicalOr) is any
//     scalar, and holds when it is not zero.
//   - Operations on scalar constants are folded to Const; sizeof, enumerators
//     and parentheses leave no node.
//   - A block literal is a function and a struct of captures, and calling a
//     block is a Call.
//
// A tree for which errors were reported may be incomplete, and is not passed on.
//
// It is a stage of the compiler, and its API can change in any release.
package ast
