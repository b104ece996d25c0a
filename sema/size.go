package sema

import "github.com/oclcc/oclcc/diag"

// These limits keep the memory that a file takes, in every stage, under 1 GiB.
const (
	// MaxTokens bounds the tokens of a file after preprocessing. A constant in an initialiser and its comma are not
	// counted, and an operation that the checker spells out counts as what it stands for.
	MaxTokens = 3 << 20
	// MaxInitializers bounds the values in all of a file's initialisers.
	MaxInitializers = 1 << 22
	// MaxStringBytes bounds the bytes in all of a file's string literals.
	MaxStringBytes = 1 << 24
)

// size is what a file has used of its limits.
type size struct {
	tokens, initializers, stringBytes int
	rangeValues                       uint64
}

// CountTokens counts so many more tokens, the last of them at a place.
func (c *Checker) CountTokens(at diag.Pos, n int) {
	if c.tokens += n; c.tokens > MaxTokens {
		c.reporter.Fatalf(at, "the program has more tokens than the limit of %d", MaxTokens)
	}
}

// countInitializer counts one value, and reports whether it is within the limit.
func (c *Checker) countInitializer(at diag.Pos) bool {
	if c.initializers++; c.initializers > MaxInitializers {
		c.reporter.Fatalf(at, "initialisers have more values than the limit of %d", MaxInitializers)
	}
	return c.initializers <= MaxInitializers
}

func (c *Checker) countString(at diag.Pos, value string) {
	if c.stringBytes += len(value); c.stringBytes > MaxStringBytes {
		c.reporter.Fatalf(at, "string literals have more bytes than the limit of %d", MaxStringBytes)
	}
}
