package main

import (
	"testing"

	"github.com/oclcc/oclcc/cl/cltest"
)

// The example checks its own results.
func TestRun(t *testing.T) {
	cltest.Check(t, run())
}
