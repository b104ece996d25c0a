package builtins

import "github.com/oclcc/oclcc/types"

// Overload is one form of a builtin function, matched to a call.
type Overload struct {
	Name   string
	Params []*types.Type
	Result *types.Type
}
