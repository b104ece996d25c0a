package sema_test

import (
	"testing"

	"github.com/oclcc/oclcc/internal/expect"
)

// The files check values with _Static_assert, and messages with comments.
func TestFiles(t *testing.T) { expect.Files(t, "testdata/*.cl") }
