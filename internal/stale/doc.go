// Package stale tells whether bindings are older than their sources. The generator records each source's [Digest],
// and package cl asks whether it has [Changed] as the bindings load.
package stale
