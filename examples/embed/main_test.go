package main

import (
	"testing"

	"github.com/oclcc/oclcc/internal/cltest"
)

// The example checks its own results.
func TestRun(t *testing.T) {
	cltest.Device(t)
	cltest.Check(t, run())
}
